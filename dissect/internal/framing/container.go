package framing

import (
	"errors"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/internal/wire"
)

var errContainer = errors.New("the container's entries do not end on its length")

// IsContainer says whether a payload packs several messages together.
func IsContainer(family builds.Family, message []byte) bool {
	return family == builds.Game && len(message) > 0 && message[0] == builds.ContainerCommand
}

// A container yields the messages that command 255 packs together.
type container struct {
	in      wire.Cursor
	left    int
	begun   bool
	command uint8
	netID   uint32
}

// The flags that open each entry after the first. The bits above them are the body's size.
const (
	sameCommand = 1 << iota
	relativeNetID
	sizeFollows = 63
)

func openContainer(message []byte) container {
	c := container{in: wire.Cursor{Rest: message[1:]}}
	c.left = int(c.in.U8())
	if c.in.Short {
		c.in, c.left = wire.Cursor{Rest: message}, 0
	}
	return c
}

// next reads an entry into m. What cannot be read comes as one last, broken message.
func (c *container) next(b *builds.Build, m *Message) bool {
	in := &c.in
	rest := in.Rest
	if c.left == 0 && len(rest) == 0 {
		return false
	}
	var size uint32
	if !c.begun {
		size, c.command, c.netID = uint32(in.U8())-GameHeaderSize, in.U8(), in.U32()
	} else {
		flags := in.U8()
		if flags&sameCommand == 0 {
			c.command = in.U8()
		}
		if flags&relativeNetID != 0 {
			c.netID += uint32(int8(in.U8()))
		} else {
			c.netID = in.U32()
		}
		if size = uint32(flags >> 2); size == sizeFollows {
			size = uint32(in.U8())
		}
	}
	m.Header, m.Body, m.Err = Header{Contained: true, Command: uint16(c.command), NetID: c.netID}, in.Take(size), nil
	c.begun = true
	if c.left--; c.left < 0 || in.Short {
		*c = container{}
		m.broken(rest, errContainer)
		m.Contained = true
	} else if !m.widen(b) {
		m.Err = errShortHeader
	}
	return true
}
