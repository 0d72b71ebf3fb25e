package enet

import (
	"encoding/binary"

	"github.com/riftcap/riftcap/builds"
)

// The commands of ENet 1.2.5.
const (
	acknowledge = iota + 1
	connect
	verifyConnect
	disconnect
	ping
	sendReliable
	sendUnreliable
	sendFragment
	sendUnsequenced
	bandwidthLimit
	throttleConfigure
)

// commandShapes gives each command's size without data, and where it states the data's length.
var commandShapes = [16]struct{ size, lengthAt uint8 }{
	acknowledge: {8, 0}, connect: {40, 0}, verifyConnect: {36, 0}, disconnect: {8, 0}, ping: {4, 0},
	sendReliable: {6, 4}, sendUnreliable: {8, 6}, sendFragment: {24, 6}, sendUnsequenced: {8, 6},
	bandwidthLimit: {12, 0}, throttleConfigure: {16, 0},
}

const connectionChannel = 0xFF

// A command is one ENet command with its data. Its fields are big-endian.
type command []byte

func (c command) number() uint8     { return c[0] & 0x0F }
func (c command) channel() uint8    { return c[1] }
func (c command) sequence() uint16  { return c.u16(2) }
func (c command) data() []byte      { return c[commandShapes[c.number()].size:] }
func (c command) u16(at int) uint16 { return binary.BigEndian.Uint16(c[at:]) }
func (c command) u32(at int) uint32 { return binary.BigEndian.Uint32(c[at:]) }

// cutCommand splits off the first command, or gives nil if the bytes do not open with a whole one.
func cutCommand(b []byte) (c command, rest []byte) {
	shape := commandShapes[b[0]&0x0F]
	size := int(shape.size)
	if size == 0 || size > len(b) {
		return nil, nil
	}
	if shape.lengthAt != 0 {
		size += int(command(b).u16(int(shape.lengthAt)))
		if size > len(b) || b[1] >= builds.MaxChannels {
			return nil, nil
		}
	}
	return b[:size], b[size:]
}

// firstData finds the first command with a payload, or nil, and says whether the bytes are whole commands.
func firstData(commands []byte) (data command, whole bool) {
	var c command
	for len(commands) > 0 {
		if c, commands = cutCommand(commands); data == nil && c != nil && commandShapes[c.number()].lengthAt != 0 {
			data = c
		}
	}
	return data, c != nil
}

// cutHeader splits a datagram into its session id and its commands, of which there is at least a byte.
func cutHeader(h *builds.Header, datagram []byte) (session uint32, commands []byte, ok bool) {
	peerAt := h.Skip + h.SessionSize
	size := peerAt + h.PeerSize
	if len(datagram) > peerAt && datagram[peerAt]&0x80 != 0 {
		size += 2
	}
	if len(datagram) <= size {
		return 0, nil, false
	}
	return sessionAt(h, datagram[h.Skip:]), datagram[size:], true
}

func sessionAt(h *builds.Header, b []byte) (session uint32) {
	for _, digit := range b[:h.SessionSize] {
		session = session<<8 | uint32(digit)
	}
	return session
}

// A sighting is what one datagram, read on its own, says of its connection.
type sighting struct {
	session uint32
	// sender is meaningful only if senderKnown.
	sender      builds.Sender
	senderKnown bool
}

// sight reads a datagram strictly under one header. Other traffic almost never passes.
func sight(h *builds.Header, datagram []byte) (s sighting, ok bool) {
	session, rest, ok := cutHeader(h, datagram)
	if !ok || h.PeerSize > 1 && !plausibleWidePeer(datagram[h.Skip+h.SessionSize:]) {
		return s, false
	}
	s.session = session
	for len(rest) > 0 {
		var c command
		if c, rest = cutCommand(rest); c == nil || !c.plausible(h, session) {
			return s, false
		}
		if !s.senderKnown {
			s.sender, s.senderKnown = c.sender()
		}
	}
	return s, true
}

// A match has a few dozen peers at most, so the high byte is zero once a peer id is given.
func plausibleWidePeer(peer []byte) bool {
	return peer[0]&0x7F == 0 || peer[0]&0x7F == 0x7F && peer[1] == 0xFF
}

func (c command) plausible(h *builds.Header, session uint32) bool {
	switch c.number() {
	case connect:
		return c.channel() == connectionChannel && sessionAt(h, c[36:]) == session
	case verifyConnect:
		return c.channel() == connectionChannel && c.sequence() == 1
	case acknowledge:
		return c.channel() == connectionChannel || c.channel() < builds.MaxChannels
	case sendReliable, sendUnreliable, sendFragment, sendUnsequenced:
		return true
	}
	return c.channel() == connectionChannel
}

func (c command) sender() (sender builds.Sender, known bool) {
	switch c.number() {
	case connect:
		return builds.Client, true
	case verifyConnect:
		return builds.Server, true
	case acknowledge:
		sender, known = builds.SoleSender(c.channel())
		return opposite(sender), known
	}
	return builds.SoleSender(c.channel())
}

func opposite(s builds.Sender) builds.Sender { return builds.Server + builds.Client - s }
