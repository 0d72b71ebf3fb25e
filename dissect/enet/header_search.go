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
	// forms are those under which every datagram so far reads well. Their sender is that of the first.
	forms     []form
	datagrams []capture.Datagram
	bytes     int
	since     time.Time // by the wall clock
}

// A form is what datagrams say when they are read under one header.
type form struct {
	header *builds.Header
	sighting
}

const maxTrialDatagrams, maxTrialBytes = 64, 16 << 10

// formsOf lists the headers under which a datagram reads well.
func formsOf(datagram []byte) (forms []form) {
	for _, h := range builds.Headers {
		if s, ok := sight(h, datagram); ok {
			forms = append(forms, form{h, s})
		}
	}
	return forms
}

// try adds a datagram to the trial if it agrees with those before it.
func (c *Conn) try(d *capture.Datagram) bool {
	t := c.trial
	var agreeing []form
	for _, f := range t.forms {
		s, ok := sight(f.header, d.Payload)
		if !ok || s.session != f.session {
			continue
		}
		if !f.senderKnown {
			if f.sighting = s; d.Src != c.flow.src {
				f.sender = opposite(s.sender)
			}
		}
		agreeing = append(agreeing, f)
	}
	if len(agreeing) == 0 {
		return false
	}
	t.forms = agreeing
	for t.full() {
		t.bytes -= len(t.datagrams[0].Payload)
		t.datagrams = slices.Delete(t.datagrams, 0, 1)
	}
	t.datagrams, t.bytes = append(t.datagrams, kept(d)), t.bytes+len(d.Payload)
	if len(t.forms) == 1 || t.full() {
		c.admit()
	}
	return true
}

func (t *trial) full() bool { return len(t.datagrams) >= maxTrialDatagrams || t.bytes >= maxTrialBytes }

// admit ends the trial under the first form that tells the direction, if one does.
func (c *Conn) admit() {
	t := c.trial
	if t == nil {
		return
	}
	chosen := slices.IndexFunc(t.forms, func(f form) bool { return f.senderKnown })
	if chosen < 0 {
		return
	}
	f := t.forms[chosen]
	c.trial, c.Header, c.session = nil, f.header, f.session
	c.Client, c.Server = c.flow.src, c.flow.dst
	if f.sender == builds.Server {
		c.Client, c.Server = c.Server, c.Client
	}
	c.partials = map[fragmentKey]*partial{}
	c.Stats.First = t.datagrams[0].Time
	a := c.assembler
	a.beginBacklog(c)
	for i := range t.datagrams {
		d := &t.datagrams[i]
		_, commands, _ := cutHeader(c.Header, d.Payload)
		c.remember(d, c.senderOf(d), commands)
		c.backlog.add(d, false, noSign)
	}
	c.backlog.originals = a.possibleOriginals(c)
	a.compareWithOriginals(c)
}

func (c *Conn) senderOf(d *capture.Datagram) builds.Sender {
	if d.Src == c.Client {
		return builds.Client
	}
	return builds.Server
}
