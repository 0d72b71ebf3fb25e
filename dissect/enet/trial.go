package enet

import (
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
)

// A trial holds a new flow's datagrams until they show which header it uses
// and which end is the client. The first datagram nearly always does.
type trial struct {
	forms       []form
	openerKnown bool
	datagrams   []capture.Datagram
	since       time.Time // by the wall clock
}

// A form is a header under which every datagram so far reads well.
type form struct {
	header  *builds.Header
	session uint32
}

const maxTrialDatagrams = 64

// formsOf lists the headers under which a datagram reads well.
func formsOf(datagram []byte) (forms []form) {
	for _, h := range builds.Headers {
		if s, ok := sight(h, datagram); ok {
			forms = append(forms, form{h, s.session})
		}
	}
	return forms
}

// try adds a datagram to the trial if it agrees with those before it.
func (c *Conn) try(d *capture.Datagram) bool {
	t := c.trial
	agreeing := slices.DeleteFunc(formsOf(d.Payload), func(f form) bool { return !slices.Contains(t.forms, f) })
	if len(agreeing) == 0 {
		return false
	}
	t.forms = agreeing
	if s, _ := sight(t.forms[0].header, d.Payload); s.senderKnown && !t.openerKnown {
		c.opener, t.openerKnown = s.sender, true
		if d.Src != c.flow.src {
			c.opener = opposite(s.sender)
		}
	}
	if len(t.datagrams) == maxTrialDatagrams {
		t.datagrams = slices.Delete(t.datagrams, 0, 1)
	}
	held := *d
	held.Payload = slices.Clone(d.Payload)
	t.datagrams = append(t.datagrams, held)
	if len(t.forms) == 1 || len(t.datagrams) == maxTrialDatagrams {
		c.admit()
	}
	return true
}

// admit ends the trial under the likeliest header, if the direction is known.
func (c *Conn) admit() {
	t := c.trial
	if t == nil || !t.openerKnown {
		return
	}
	c.trial = nil
	c.Header, c.session = t.forms[0].header, t.forms[0].session
	c.Client, c.Server = c.flow.src, c.flow.dst
	if c.opener == builds.Server {
		c.Client, c.Server = c.Server, c.Client
	}
	c.partials = map[fragmentKey]*partial{}
	c.Stats.First = t.datagrams[0].Time
	for i := range t.datagrams {
		d := &t.datagrams[i]
		_, commands, _ := cutHeader(c.Header, d.Payload)
		c.receive(d, c.senderOf(d), commands, false)
	}
}

func (c *Conn) senderOf(d *capture.Datagram) builds.Sender {
	if d.Src == c.Client {
		return builds.Client
	}
	return builds.Server
}
