package enet

import (
	"net/netip"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
)

// Silence alone does not end a connection, because its server may be at a breakpoint
// or the capture may have a hole. So this file counts only time in which traffic flowed.

const (
	sweepEvery = time.Second
	// longestStep is how much of a silence in the whole capture counts.
	longestStep = 2 * sweepEvery
	// minLasting is how many payloads make traffic without a handshake worth waiting for.
	minLasting = 16
)

// A lull is how long a connection has been quiet.
type lull struct {
	// whileAny is the time in which there was other traffic, and whileServer that in which its own server talked to others.
	whileAny, whileServer time.Duration
}

// sweep closes the connections that have ended.
func (a *Assembler) sweep() {
	step := min(apart(a.now, a.swept), longestStep)
	a.swept = a.now
	a.talking = a.talking[:0]
	for _, c := range a.open {
		if c.directions[builds.Server].active && !slices.Contains(a.talking, c.Server) {
			a.talking = append(a.talking, c.Server)
		}
	}
	dormant := 0
	for _, c := range a.open {
		if c.age(step, a.talking); c.dormant() {
			dormant++
		}
	}
	a.closeWhere(func(c *Conn) bool {
		if c.dormant() {
			if dormant--; dormant >= MaxDormant {
				return true
			}
		}
		return c.backlog == nil && a.ended(c)
	})
}

func (c *Conn) age(step time.Duration, talking []netip.AddrPort) {
	client, server := &c.directions[builds.Client], &c.directions[builds.Server]
	c.agePartials(step)
	if client.active || server.active {
		c.lull = lull{}
	} else if c.lull.whileAny += step; slices.Contains(talking, c.Server) {
		c.lull.whileServer += step
	}
	client.active, server.active = false, false
}

func (c *Conn) dormant() bool {
	return c.lull.whileAny > Silence && c.original == nil && c.backlog == nil
}

func (a *Assembler) ended(c *Conn) bool {
	// The capture's time can step back.
	quiet := time.Duration(a.now - c.heard)
	switch {
	case c.original != nil:
		// A copy lasts while there is a connection to copy, and while that has the datagrams too.
		originals := a.flows[c.original.flow.either()]
		return len(originals) == 0 || time.Duration(c.heard-originals[0].heard) > linger && originals[0].lull.whileAny > linger
	case c.disconnected || c.trial != nil:
		return quiet.Abs() > linger
	case !c.Handshake && c.Stats.Payloads < minLasting:
		return quiet.Abs() > Silence
	}
	return c.lull.whileServer > Silence || quiet > MaxSilence || -quiet > Silence
}
