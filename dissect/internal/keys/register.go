package keys

import (
	"bytes"
	"encoding/binary"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
)

// A Register is a client's Register, read before the build is known.
type Register struct {
	payload []byte
	fields  *layout.Tree
}

// ReadRegister says whether a payload is a Register, which is clear but for its proof.
func ReadRegister(e *enet.Envelope, payload []byte) (Register, bool) {
	if e.Channel != builds.RegistrationChannel || e.Sender != builds.Client || len(payload) == 0 || payload[0] != 0 {
		return Register{}, false
	}
	for _, l := range builds.Register.Forms() {
		if fields := new(layout.Tree); l.Size == len(payload)-1 && l.Decode(fields, payload[1:]) == nil {
			return Register{payload, fields}, true
		}
	}
	return Register{}, false
}

func (r Register) part(name string) []byte {
	place, found := r.fields.Find(layout.Root, name)
	if !found {
		return nil
	}
	n := &r.fields.Nodes[place]
	return r.payload[1+n.Start : 1+n.End]
}

// Version is the build number that it states, if it states one.
func (r Register) Version() (string, bool) {
	number := r.part("version")
	if number == nil {
		return "", false
	}
	return builds.RegisteredVersion(binary.LittleEndian.Uint32(number))
}

// WithProofDeciphered is a copy of the payload that is clear throughout.
func (r Register) WithProofDeciphered(cipher *ecb.Cipher) []byte {
	r.payload = bytes.Clone(r.payload)
	if proof := r.part("proof"); cipher != nil && !bytes.Equal(proof, r.part("playerId")) {
		cipher.Decipher(proof)
	}
	return r.payload
}
