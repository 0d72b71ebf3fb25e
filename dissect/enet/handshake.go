package enet

import (
	"github.com/riftcap/riftcap/builds"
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

// supersededBy says whether a handshake starts a new connection on the same
// ports. Its session id is no help, as clients pick the same one every time.
func (c *Conn) supersededBy(from builds.Sender, datagram []byte, now int64) bool {
	// A handshake is retransmitted until it is answered, and the network may double it or delay it past the answer.
	const grace = 2 * int64(GapWait)
	if c.disconnected || c.Stats.Payloads == 0 {
		return c.disconnected
	}
	fromTheTop := c.Handshake || c.directions[builds.Client].reliable[builds.RegistrationChannel] != nil
	return !fromTheTop || now-c.began > grace || c.renews(from, datagram) && c.openings[opposite(from)].renewed
}
