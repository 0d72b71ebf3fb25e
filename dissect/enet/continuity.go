package enet

import (
	"bytes"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
)

// This file tells whether a datagram on a connection's ports goes on with that
// connection or belongs to a new one. Nearly every datagram has the next sequence
// number, and is not weighed at all. After one that could be either, the
// connection's datagrams wait until the old connection goes on or a new one shows.

// A sign is what one datagram says to that question.
type sign uint8

const (
	noSign sign = iota
	// goesOn has the next number, or comes after a loss with the same clock.
	goesOn
	// newConnection cannot be the old one's.
	newConnection
	// farNumber is far from the next number, or not the next after a silence, with no clock to tell why.
	farNumber
	// otherClock is out of sequence, and from another clock too.
	otherClock
	// sameClock has the old clock and a number that does not go on. The clocks of two matches can agree.
	sameClock
	// repeatedOpening is a handshake or Register that has come before, byte for byte.
	repeatedOpening
	// freshOpening is a second handshake, soon enough to be a retransmission.
	freshOpening
	// repeatedStart is one of the first payloads of a game channel again.
	repeatedStart
	signs
)

// A backlog holds a connection's datagrams while it is not known whose they are.
type backlog struct {
	datagrams []keptDatagram
	bytes     int
	// signs counts the different datagrams that gave each sign.
	signs [signs]int
	// numbers counts, for each end, the commands by where their numbers lie.
	numbers [2][places]int
	// originals are the connections that these datagrams may be forwarded copies of.
	originals []*Conn
	began     int64
	since     time.Time // by the wall clock
}

type keptDatagram struct {
	capture.Datagram
	cut bool
}

const (
	maxBacklog, maxBacklogBytes = 256, 64 << 10
	// nearby is how far loss and reordering commonly take a number from the next.
	nearby = 32
	// longAgo is further back than a retransmission goes after a silence.
	longAgo = 1024
	// longHole is long enough for a busy channel's numbers to come nearly all the way round.
	longHole = 30 * time.Second
)

func kept(d *capture.Datagram) capture.Datagram {
	copied := *d
	copied.Payload = slices.Clone(d.Payload)
	return copied
}

// step is how far a command's number is past the newest of its kind: 1 for the next.
func (from *direction) step(data command) (step int, known bool) {
	var w *window
	number := data.sequence()
	switch data.number() {
	case sendUnreliable:
		log, stream := &from.unreliable[data.channel()], from.reliable[data.channel()]
		if step, known = log.step(number, data.u16(4)); step > 1 && stream != nil && number == uint16(stream.window.newest) {
			// The count restarts after each reliable command.
			step = min(step, int(data.u16(4)))
		}
		return step, known
	case sendUnsequenced:
		w, number = from.unsequenced, data.u16(4)
	default:
		if stream := from.reliable[data.channel()]; stream != nil {
			w = stream.window
		}
	}
	if w == nil {
		return 0, false
	}
	return int(unwrap(number, w.newest) - w.newest), true
}

// inSequence says that a datagram needs no weighing. data is its first command with a payload, or nil.
func (c *Conn) inSequence(from builds.Sender, commands []byte, data command) bool {
	if c.backlog != nil || shakesHands(commands) {
		return false
	}
	if data == nil {
		return true
	}
	step, _ := c.directions[from].step(data)
	return step == 1
}

func (c *Conn) weigh(d *capture.Datagram, from builds.Sender, commands []byte, data command) sign {
	switch {
	case opens(c.Header, d.Payload, commands):
		return c.weighHandshake(from, c.beganWith(d))
	case data == nil:
		return noSign
	case from == builds.Client && registers(data):
		if s := c.weighRegister(c.beganWith(d)); s != noSign {
			return s
		}
	}
	reopened := c.backlog != nil && c.backlog.reopens()
	switch same, remembered := c.directions[from].repeats(data); {
	case !remembered:
		return c.weighNumber(d, from, data, reopened)
	case !same && (reopened || time.Duration(c.assembler.now-c.began) > handshakeGrace):
		return newConnection
	case same && builds.IsGameChannel(data.channel()):
		return repeatedStart
	}
	return noSign
}

func (c *Conn) weighNumber(d *capture.Datagram, from builds.Sender, data command, reopened bool) sign {
	now, end := c.assembler.now, &c.directions[from]
	silence := time.Duration(now - c.progressed)
	step, known := end.step(data)
	clock := clockOf(c.Header, d.Payload, now).Since(end.clock, silence)
	switch {
	case !known && silence > GapWait && c.Stats.Payloads > longAgo:
		// The first of its kind so late has to wait for the others, or it would vouch for those that follow it.
		return farNumber
	case !known:
		return noSign
	case step < -longAgo && silence > linger && (silence < longHole || clock != Ran):
		return otherClock
	case step == 1 && clock != Differs && (clock != Untold || c.backlog == nil || c.backlog.signs[otherClock] == 0):
		return goesOn
	case clock == Ran && !reopened && c.questions(from, data):
		return sameClock
	case clock == Ran && !reopened:
		return goesOn
	case step != 1 && clock == Differs:
		return otherClock
	case clock == Stood && silence > unseen && (step < -nearby || step > reach(from, unseen)):
		// Counters stand still with their host, so the clocks agree by chance.
		return otherClock
	case step < -nearby || step > nearby || step > 1 && silence > linger:
		return farNumber
	}
	return noSign
}

// consider takes a datagram that is not simply the connection's next.
func (a *Assembler) consider(c *Conn, d *capture.Datagram, from builds.Sender, commands []byte, data command, cut bool) {
	if c.backlog != nil && c.backlog.originals != nil {
		c.backlog.add(d, cut, noSign)
		a.compareWithOriginals(c)
		return
	}
	s := c.weigh(d, from, commands, data)
	if c.backlog == nil {
		if s == goesOn || (s == noSign || s == repeatedStart) && !c.questions(from, data) {
			c.receive(d, from, commands, cut)
			return
		}
		a.beginBacklog(c)
	}
	c.backlog.numbers[from][c.placeOf(from, data)]++
	switch c.backlog.add(d, cut, s); {
	case s == goesOn && !a.disowned(c):
		a.goOn(c)
	case s == goesOn || s == newConnection || c.backlog.signs[freshOpening] > 1 && c.backlog.hasBothEnds():
		a.restart(c)
	case c.backlog.full():
		a.decide(c)
	}
}

func (b *backlog) add(d *capture.Datagram, cut bool, s sign) {
	if s != noSign && !slices.ContainsFunc(b.datagrams, func(k keptDatagram) bool { return bytes.Equal(k.Payload, d.Payload) }) {
		b.signs[s]++
	}
	b.datagrams = append(b.datagrams, keptDatagram{kept(d), cut})
	b.bytes += len(d.Payload)
}

func (b *backlog) full() bool { return len(b.datagrams) >= maxBacklog || b.bytes > maxBacklogBytes }

func (b *backlog) reopens() bool { return b.signs[repeatedOpening]+b.signs[freshOpening] > 0 }

func (b *backlog) hasBothEnds() bool {
	return slices.ContainsFunc(b.datagrams, func(k keptDatagram) bool { return k.Src != b.datagrams[0].Src })
}

func (a *Assembler) beginBacklog(c *Conn) {
	c.backlog = &backlog{began: a.now, since: time.Now()}
	a.undecided = append(a.undecided, c)
}

func (a *Assembler) endBacklog(c *Conn) []keptDatagram {
	datagrams := c.backlog.datagrams
	c.backlog = nil
	a.undecided = slices.DeleteFunc(a.undecided, func(other *Conn) bool { return other == c })
	return datagrams
}

// decideOverdue stops waiting for more signs.
func (a *Assembler) decideOverdue(overdue func(*backlog) bool) {
	for len(a.undecided) > 0 && overdue(a.undecided[0].backlog) {
		a.decide(a.undecided[0])
	}
}

// decide settles for the signs so far, none of which showed the old connection going on.
func (a *Assembler) decide(c *Conn) {
	// A scripted client and server can begin with the very same bytes each time. A double does not get this far.
	const fullStart = 4
	b := c.backlog
	switch started := b.signs[repeatedStart]; {
	case b.originals != nil:
		a.decideOnCopy(c)
	case b.signs[sameClock] > 0 && b.numbersAreAnothers(),
		b.signs[sameClock] == 0 && b.signs[otherClock] > 1,
		b.reopens() && (started >= fullStart || started > 0 && c.disconnected),
		a.disowned(c):
		a.restart(c)
	default:
		a.goOn(c)
	}
}

// disowned asks the handler about the payloads that wait.
func (a *Assembler) disowned(c *Conn) bool {
	witness, can := a.Handler.(Witness)
	return can && witness.Disowns(c, func(yield func(*Envelope, []byte) bool) {
		for _, k := range c.backlog.datagrams {
			_, commands, _ := cutHeader(c.Header, k.Payload)
			if data, _ := firstData(commands); data != nil && data.number() != sendFragment {
				e := Envelope{Sender: c.senderOf(&k.Datagram), Channel: data.channel()}
				if data.describe(&e); !yield(&e, data.data()) {
					return
				}
			}
		}
	})
}

// goOn gives a connection the datagrams that waited.
func (a *Assembler) goOn(c *Conn) {
	for _, k := range a.endBacklog(c) {
		_, commands, _ := cutHeader(c.Header, k.Payload)
		c.receive(&k.Datagram, c.senderOf(&k.Datagram), commands, k.cut)
	}
}

// restart ends a connection, and gives the datagrams that waited to a new one.
func (a *Assembler) restart(old *Conn) {
	datagrams := a.endBacklog(old)
	old.end()
	now := a.now
	defer func() { a.now = now }()
	var c *Conn
	for _, k := range datagrams {
		a.now = k.Time.UnixNano()
		if c != nil {
			a.offer(c, &k.Datagram, k.cut)
		} else if forms := formsOf(k.Payload); len(forms) > 0 && !k.cut {
			c = a.begin(forms, &k.Datagram)
		} else {
			old.Stats.Malformed++
		}
	}
}
