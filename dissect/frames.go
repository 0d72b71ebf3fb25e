package dissect

import (
	"errors"
	"fmt"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/wire"
)

// MaxNesting is how deep messages may lie inside one another. Servers go two deep.
const MaxNesting = 8

var (
	errShortHeader = errors.New("the payload ends inside the message's header")
	errContainer   = errors.New("the container's entries do not end on its length")
	errCarried     = errors.New("the messages carried inside it do not end on their stated length")
	errNesting     = fmt.Errorf("messages lie inside one another deeper than the limit of %d", MaxNesting)
)

// A frame is a message whose header has been read and whose body has not.
type frame struct {
	Header
	body []byte
	err  error
}

// A framed is a frame with all that is needed to decode it.
type framed struct {
	frame
	envelope enet.Envelope
	conn     *Connection
	kind     *builds.Message
}

// gameHeaderSize is a command and a net id.
const gameHeaderSize = 5

// headerSize is how many bytes the header takes when the message is sent alone.
func (h *Header) headerSize() int {
	switch {
	case h.Broken || h.Family == builds.Bare:
		return 0
	case h.Family != builds.Game:
		return 1
	case h.Wide:
		return gameHeaderSize + 2
	}
	return gameHeaderSize
}

// cut reads a message's header, which lies within the first cipher block.
func (f *frame) cut(b *builds.Build, family builds.Family, message []byte) {
	in := wire.Cursor{Rest: message}
	f.Header, f.err = Header{Family: family}, nil
	if family != builds.Bare {
		f.Command = uint16(in.U8())
	}
	if family == builds.Game {
		f.NetID = in.U32()
	}
	f.body = in.Rest
	if in.Short || !f.widen(b) {
		f.broken(message, errShortHeader)
	}
}

// widen takes the real command of a wide message from the start of its body.
func (f *frame) widen(b *builds.Build) (whole bool) {
	if f.Command != builds.WideCommand || f.Family != builds.Game || !b.WideCommands {
		return true
	}
	in := wire.Cursor{Rest: f.body}
	command := in.U16()
	if !in.Short {
		f.Command, f.Wide, f.body = command, true, in.Rest
	}
	return !in.Short
}

func (f *frame) broken(rest []byte, err error) {
	*f = frame{Header{Family: f.Family, Broken: true}, rest, err}
}

func isContainer(family builds.Family, message []byte) bool {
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

// next reads an entry into f. What cannot be read comes as one last, broken frame.
func (c *container) next(b *builds.Build, f *frame) bool {
	in := &c.in
	rest := in.Rest
	if c.left == 0 && len(rest) == 0 {
		return false
	}
	var size uint32
	if !c.begun {
		size, c.command, c.netID = uint32(in.U8())-gameHeaderSize, in.U8(), in.U32()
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
	f.Header, f.body, f.err = Header{Command: uint16(c.command), NetID: c.netID}, in.Take(size), nil
	c.begun = true
	if c.left--; c.left < 0 || in.Short {
		*c = container{}
		f.broken(rest, errContainer)
	} else if !f.widen(b) {
		f.err = errShortHeader
	}
	return true
}
