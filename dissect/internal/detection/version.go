package detection

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/keys"
)

var dottedVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d{1,2}\.\d{1,2}\.\d{1,2}\.\d{1,5}`) })

// statedVersion finds a version in a payload without knowing its command, which depends on the build.
func (d *Detector) statedVersion(e *enet.Envelope, p *ecb.Payload) (string, Evidence) {
	if r, isRegister := keys.ReadRegister(e, p.Bytes); isRegister {
		if version, ok := r.Version(); ok {
			return version, FromRegister
		}
	}
	message, from := builds.ClientVersion, FromClientVersion
	if e.Sender == builds.Server {
		message, from = builds.VersionSync, FromVersionSync
	}
	// Versions are stated while joining. A text that comes later is something else.
	const shortest = 20
	if from <= d.From || d.InPlay || len(p.Bytes) < shortest || framing.IsContainer(builds.Game, p.Bytes) ||
		e.Channel != builds.RequestsChannel && e.Channel != builds.EventsChannel {
		return "", NoEvidence
	}
	p.Decipher()
	var places []int
	for _, offset := range builds.VersionOffsets(message) {
		places = append(places, framing.GameHeaderSize+offset)
	}
	if d.Build == nil || !d.Build.Exact() {
		// The text lies elsewhere in builds that have no tables, and in a spectator stream.
		if at := bytes.Index(p.Bytes, []byte("Version ")); at >= 0 && (len(p.Bytes) > minVersionSync || e.Sender == builds.Client) {
			places = append(places, at)
		}
	}
	for _, at := range places {
		text, _, _ := bytes.Cut(p.Bytes[min(at, len(p.Bytes)):], []byte{0})
		if len(text) < len("3.8.0.1") {
			continue
		}
		if version := dottedVersion().Find(text); version != nil {
			return string(version), from
		}
	}
	return "", NoEvidence
}

// minVersionSync keeps a server's greeting from passing for its build.
const minVersionSync = 700
