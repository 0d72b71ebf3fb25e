package enet

import (
	"time"

	"github.com/riftcap/riftcap/builds"
)

// This file tells whether a connection's counters can have got to a command's number
// while nothing was captured. It decides where the clocks in the headers agree.

// A place is where a command's number lies, seen from the connection's newest of its kind.
type place uint8

const (
	unnumbered place = iota
	withinReach
	// behind may be a retransmission.
	behind
	// outOfReach is too far ahead for the time that has passed, or behind and of a kind that is sent only once.
	outOfReach
	places
)

// These are more payloads a second than an end keeps up on one channel.
const mostFromClient, mostFromServer = 100, 1000

// reach is the furthest step that an end's counter can make in a time.
func reach(from builds.Sender, in time.Duration) int {
	rate := mostFromServer
	if from == builds.Client {
		rate = mostFromClient
	}
	return nearby + int(in.Seconds()*float64(rate))
}

func (c *Conn) silence() time.Duration { return apart(c.assembler.now, c.progressed) }

func (c *Conn) placeOf(from builds.Sender, data command) place {
	if data == nil {
		return unnumbered
	}
	step, known := c.directions[from].step(data)
	sentOnce := data.number() == sendUnreliable || data.number() == sendUnsequenced
	switch {
	case !known:
		return unnumbered
	case step > 0 && step <= reach(from, c.silence()):
		return withinReach
	case step > 0 || step < -longAgo || sentOnce && (step < -nearby || c.silence() > GapWait):
		return outOfReach
	}
	return behind
}

// questions says that a command's number is a reason to wait for more.
func (c *Conn) questions(from builds.Sender, data command) bool {
	p := c.placeOf(from, data)
	return p == outOfReach || p == behind && (c.silence() > GapWait || c.backlog != nil && c.backlog.signs[sameClock] > 0)
}

// numbersAreAnothers asks for signs from both ends, because a server's counter can come all the way round in a long hole.
func (b *backlog) numbersAreAnothers() bool {
	client, server := &b.numbers[builds.Client], &b.numbers[builds.Server]
	return client[withinReach] == 0 && client[behind]+client[outOfReach] > 0 && server[behind]+server[outOfReach] > 0 &&
		client[outOfReach]+server[outOfReach] > 1
}
