package framing

import (
	"encoding/binary"
	"errors"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/wire"
)

var errShortHeader = errors.New("the payload ends inside the message's header")

// A Header is what comes before a message's body.
type Header struct {
	Family builds.Family
	// Contained says that the message is an entry of a container, which packs its header.
	Contained bool
	Command   uint16
	NetID     uint32
	// Wide says that the command is the 16-bit one behind command 254.
	Wide bool
	// Broken says that there is no header to be had, and Body is what was left of the payload.
	Broken bool
	// carrier is one more than the Index of the message that this one came inside, or 0.
	carrier uint16
}

// Carrier is the kind of message that this one came inside, or nil.
func (h *Header) Carrier() *builds.Message {
	if h.carrier == 0 {
		return nil
	}
	return builds.Messages()[h.carrier-1]
}

// GameHeaderSize is that of a command and a net id.
const GameHeaderSize = 5

// size is how many bytes the header takes when the message is sent alone.
func (h *Header) size() int {
	switch {
	case h.Broken || h.Family == builds.Bare:
		return 0
	case h.Family != builds.Game:
		return 1
	case h.Wide:
		return GameHeaderSize + 2
	}
	return GameHeaderSize
}

// AppendHeader appends a header as it is when its message is sent alone.
func AppendHeader(b []byte, h *Header) []byte {
	switch {
	case h.Broken || h.Family == builds.Bare:
		return b
	case h.Family != builds.Game:
		return append(b, byte(h.Command))
	case h.Wide:
		b = binary.LittleEndian.AppendUint32(append(b, builds.WideCommand), h.NetID)
		return binary.LittleEndian.AppendUint16(b, h.Command)
	}
	return binary.LittleEndian.AppendUint32(append(b, byte(h.Command)), h.NetID)
}

// Cut divides a message that stands alone into its header, which lies within the first cipher block, and its body.
func (m *Message) Cut(b *builds.Build, family builds.Family, message []byte) {
	in := wire.Cursor{Rest: message}
	m.Header, m.Err = Header{Family: family}, nil
	if family != builds.Bare {
		m.Command = uint16(in.U8())
	}
	if family == builds.Game {
		m.NetID = in.U32()
	}
	m.Body = in.Rest
	if in.Short || !m.widen(b) {
		m.broken(message, errShortHeader)
	}
}

// widen takes the real command of a wide message from the start of its body.
func (m *Message) widen(b *builds.Build) (whole bool) {
	if m.Command != builds.WideCommand || m.Family != builds.Game || !b.WideCommands {
		return true
	}
	in := wire.Cursor{Rest: m.Body}
	command := in.U16()
	if !in.Short {
		m.Command, m.Wide, m.Body = command, true, in.Rest
	}
	return !in.Short
}

func (m *Message) broken(rest []byte, err error) {
	m.Header, m.Body, m.Err = Header{Family: m.Family, Broken: true}, rest, err
}
