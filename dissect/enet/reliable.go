package enet

import (
	"cmp"
	"hash/crc32"
	"slices"
	"time"
)

// A reliableStream puts one direction of one channel's reliable commands in order.
type reliableStream struct {
	conn   *Conn
	window *window
	next   int64
	// firsts has a checksum of each of the first commands, to tell their repeats from a new connection's.
	firsts [64]uint32
	// held waits behind a gap, in order.
	held []heldCommand
}

type heldCommand struct {
	envelope Envelope
	command  command
	since    time.Time // by the wall clock
}

const (
	// maxHeldCommands keeps an insertion cheap.
	maxHeldCommands = 4096
	// heldOverhead is roughly what holding a piece costs besides its bytes.
	heldOverhead = 128
)

func (s *reliableStream) add(e *Envelope, c command) {
	gaps := &s.conn.directions[e.Sender].gaps
	*gaps -= s.window.missing
	position, fresh := s.window.add(c.sequence())
	*gaps += s.window.missing
	e.Sent = position
	if fresh && uint64(position) < uint64(len(s.firsts)) {
		s.firsts[position] = crc32.ChecksumIEEE(c.data())
	}
	switch {
	case !fresh:
		s.conn.Stats.Repeats++
	case position > s.next:
		s.hold(e, c)
	case position < s.next:
		s.conn.Stats.Late++
		s.deliver(e, c)
	default:
		s.next++
		s.deliver(e, c)
		if len(s.held) > 0 {
			s.conn.Stats.Late++
			s.release()
		}
	}
}

// repeats compares a command with the one that had its number, if that is among the first of a reliable stream.
func (from *direction) repeats(c command) (same, remembered bool) {
	s := from.reliable[c.channel()]
	if s == nil || c.number() != sendReliable && c.number() != sendFragment {
		return false, false
	}
	position := unwrap(c.sequence(), s.window.newest)
	if uint64(position) >= uint64(len(s.firsts)) || s.firsts[position] == 0 {
		return false, false
	}
	return s.firsts[position] == crc32.ChecksumIEEE(c.data()), true
}

func (s *reliableStream) deliver(e *Envelope, c command) {
	if c.number() == sendFragment {
		s.conn.addFragment(e, c)
	} else {
		s.conn.deliver(e, c.data())
	}
}

func (s *reliableStream) hold(e *Envelope, c command) {
	a := s.conn.assembler
	if len(s.held) == 0 && !slices.Contains(a.waiting, s) {
		a.waiting = append(a.waiting, s)
	}
	at, _ := slices.BinarySearchFunc(s.held, e.Sent, func(h heldCommand, sent int64) int { return cmp.Compare(h.envelope.Sent, sent) })
	s.held = slices.Insert(s.held, at, heldCommand{*e, slices.Clone(c), time.Now()})
	a.held += len(c) + heldOverhead
	s.skipGaps(func(*heldCommand) bool { return len(s.held) > maxHeldCommands || a.held > MaxHeld })
}

// skipGaps gives up on each gap for as long as the command behind it is overdue.
func (s *reliableStream) skipGaps(overdue func(*heldCommand) bool) {
	for len(s.held) > 0 && overdue(&s.held[0]) {
		s.next = s.held[0].envelope.Sent
		s.release()
	}
}

func (s *reliableStream) release() {
	for len(s.held) > 0 && s.held[0].envelope.Sent == s.next {
		h := s.held[0]
		s.held[0] = heldCommand{}
		s.held = s.held[1:]
		s.next++
		s.conn.assembler.held -= len(h.command) + heldOverhead
		s.deliver(&h.envelope, h.command)
	}
}
