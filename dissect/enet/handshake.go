package enet

import (
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
)

const (
	// A handshake is retransmitted until it is answered, and the network may double it or delay it past the answer.
	handshakeGrace = int64(2 * time.Second)
	// A Register is retransmitted for as long as its acknowledgements are lost.
	registerGrace = int64(10 * time.Second)
	maxEchoBytes  = 64 << 10
)

// An opening is an end's Connect or VerifyConnect.
type opening struct {
	datagram string
	// renewed says that one with another time in its header came after payloads had flowed.
	renewed bool
}

// opens says whether a datagram, whose commands are given too, is a well-formed Connect or VerifyConnect.
func opens(h *builds.Header, datagram, commands []byte) bool {
	if first := command(commands).number(); first != connect && first != verifyConnect {
		return false
	}
	_, wellFormed := sight(h, datagram)
	return wellFormed
}

func (c *Conn) noteOpening(from builds.Sender, datagram []byte) {
	c.Handshake = true
	if o := &c.openings[from]; c.renews(from, datagram) {
		o.renewed = true
	} else {
		o.datagram = string(datagram)
	}
}

func (c *Conn) renews(from builds.Sender, datagram []byte) bool {
	earlier := c.openings[from].datagram
	return c.Stats.Payloads > 0 && earlier != "" && earlier != string(datagram)
}

// supersededBy says whether a datagram starts a new connection on the same
// ports. Its session id is no help, as clients pick the same one every time.
func (c *Conn) supersededBy(from builds.Sender, datagram, commands []byte, now int64) bool {
	registration := c.directions[builds.Client].reliable[builds.RegistrationChannel]
	switch {
	case from == builds.Client && registers(commands):
		// The capture may have missed the handshake.
		return (registration != nil && c.disconnected) || now-c.began > registerGrace && c.Stats.Payloads > 0
	case !opens(c.Header, datagram, commands):
		return false
	case c.disconnected || c.Stats.Payloads == 0:
		return c.disconnected
	}
	fromTheTop := c.Handshake || registration != nil
	return !fromTheTop || now-c.began > handshakeGrace || c.renews(from, datagram) && c.openings[opposite(from)].renewed
}

// registers says whether commands open with the first of the registration channel.
func registers(commands []byte) bool {
	if command(commands).number() != sendReliable {
		return false
	}
	first, _ := cutCommand(commands)
	return first != nil && first.channel() == builds.RegistrationChannel && first.sequence() == 1
}

// An echo is a handshake that was taken for a repeat, and the repeats that have followed it.
// If one of them turns out to differ from its original, they were a new connection's all along.
type echo struct {
	datagrams []capture.Datagram
	bytes     int
}

func (e *echo) add(d *capture.Datagram) {
	if e.bytes += len(d.Payload); e.bytes > maxEchoBytes {
		*e = echo{}
		return
	}
	e.datagrams = append(e.datagrams, kept(d))
}

func kept(d *capture.Datagram) capture.Datagram {
	copied := *d
	copied.Payload = slices.Clone(d.Payload)
	return copied
}

// restartsWith follows a datagram that has been received, and gives the datagrams of the new connection that it reveals, if any.
func (c *Conn) restartsWith(d *capture.Datagram, commands []byte, payloadsBefore int, now int64) (again []capture.Datagram) {
	switch {
	case c.contradicted && (len(c.echo.datagrams) > 0 || now-c.began > handshakeGrace):
		again, c.echo = append(c.echo.datagrams, kept(d)), echo{}
	case c.Stats.Payloads != payloadsBefore:
		if c.echo.bytes > 0 {
			c.echo = echo{}
		}
	case c.echo.bytes > 0 || payloadsBefore > 0 && opens(c.Header, d.Payload, commands):
		c.echo.add(d)
	}
	c.contradicted = false
	return again
}
