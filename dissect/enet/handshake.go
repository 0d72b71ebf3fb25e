package enet

import (
	"time"

	"github.com/riftcap/riftcap/builds"
)

const (
	// A handshake is retransmitted until it is answered, and the network may delay it past the answer.
	handshakeGrace = 2 * time.Second
	// A Register is retransmitted for as long as its acknowledgements are lost.
	registerGrace = 10 * time.Second
)

// shakesHands says whether commands begin with a Connect or VerifyConnect.
func shakesHands(commands []byte) bool {
	first := command(commands).number()
	return first == connect || first == verifyConnect
}

// opens says whether a datagram, whose commands are given too, is a well-formed Connect or VerifyConnect.
func opens(h *builds.Header, datagram, commands []byte) bool {
	if !shakesHands(commands) {
		return false
	}
	_, wellFormed := sight(h, datagram)
	return wellFormed
}

// registers says whether a command, which may be nil, is the first of the registration channel.
func registers(c command) bool {
	return c != nil && c.number() == sendReliable && c.channel() == builds.RegistrationChannel && c.sequence() == 1
}

// weighHandshake says what a Connect or VerifyConnect on a connection's ports means.
// Its session id is no help, as clients pick the same one every time.
func (c *Conn) weighHandshake(from builds.Sender, doubled bool) sign {
	fromTheTop := c.Handshake || c.directions[builds.Client].reliable[builds.RegistrationChannel] != nil
	switch {
	case c.Stats.Payloads == 0 && !c.disconnected:
		return noSign
	case doubled:
		return repeatedOpening
	case c.disconnected || !fromTheTop || from == builds.Client && c.answeredFor(handshakeGrace):
		return newConnection
	case c.directions[from].shookHands:
		return freshOpening
	}
	return noSign
}

// weighRegister says the same of a Register, whose handshake the capture may have missed.
// A client resends it until the server answers, however long that takes.
func (c *Conn) weighRegister(doubled bool) sign {
	registered := c.directions[builds.Client].reliable[builds.RegistrationChannel] != nil
	switch {
	case doubled:
		return repeatedOpening
	case registered && c.disconnected || c.answeredFor(registerGrace):
		return newConnection
	}
	return noSign
}

// answeredFor says that the server's first payload is longer ago than a time.
func (c *Conn) answeredFor(d time.Duration) bool {
	return c.answered != 0 && time.Duration(c.assembler.now-c.answered) > d
}
