// Package grouping puts connections into matches. A server's address hosts one
// match after another, so a new connection either belongs to that server's latest
// match or begins the next. The evidence for which is weighed in evidence.go.
package grouping

import (
	"net/netip"
	"slices"
	"time"
)

// keptFor is how long a match without connections waits for a reconnect, once other servers are in use.
const keptFor = 5 * time.Minute

// A Member is a connection, with what it has shown. Owner is the caller's own record of it.
type Member[T any] struct {
	Owner T
	Evidence
	// Recorded members are a replay's. The matches of earlier inputs end before a replay's begins.
	Recorded bool
	match    *Match[T]
}

// Placed says that the member's match is final.
func (m *Member[T]) Placed() bool { return m.match != nil }

// A Match is the connections that saw one game.
type Match[T any] struct {
	// Number counts from 1.
	Number int
	// Members has the open connections, and each player's last closed one for a reconnect to take up.
	Members []*Member[T]

	server netip.AddrPort
	// over says that no connection can join any more.
	over bool
}

// A Grouper holds the matches that have not ended. The zero value is ready.
type Grouper[T any] struct {
	// OnEnd is called for each match once all its members have left and no other can join.
	OnEnd func(*Match[T])
	// Numbered is the number of the latest match.
	Numbered int

	open []*Match[T]
}

// Latest is the match that a connection may belong to, or nil. A recording has no server, and is a match of its own.
func (g *Grouper[T]) Latest(m *Member[T]) *Match[T] {
	for _, match := range g.open {
		if match.server == m.Server && !match.over {
			return match
		}
	}
	return nil
}

// Judge says whether a connection belongs to its server's latest match. It is Open while more evidence is worth waiting for.
func (g *Grouper[T]) Judge(m *Member[T], now int64) Verdict {
	return m.judge(g.others(m), time.Duration(now-m.Began).Abs(), time.Duration(now-m.playingSince).Abs())
}

// Guess is the verdict on the evidence so far. It is never Open.
func (g *Grouper[T]) Guess(m *Member[T]) Verdict { return m.guess(g.others(m)) }

func (g *Grouper[T]) others(m *Member[T]) (others []*Evidence) {
	if match := g.Latest(m); match != nil {
		for _, member := range match.Members {
			others = append(others, &member.Evidence)
		}
	}
	return others
}

// Place puts a connection into a match by a verdict. It also gives the members that the match had before.
func (g *Grouper[T]) Place(m *Member[T], v Verdict) (match *Match[T], earlier []*Member[T]) {
	match = g.Latest(m)
	if match == nil || v != Same {
		if match != nil {
			match.over = true
		}
		g.Numbered++
		match = &Match[T]{Number: g.Numbered, server: m.Server, over: !m.Server.IsValid()}
		g.open = append(g.open, match)
	}
	earlier, m.match = slices.Clone(match.Members), match
	match.Members = append(slices.DeleteFunc(match.Members, func(old *Member[T]) bool { return old.closed && old.player == m.player }), m)
	g.end(func(match *Match[T]) bool {
		return match.over || m.Recorded || !slices.ContainsFunc(match.Members, func(old *Member[T]) bool { return time.Duration(m.Began-old.lastHeard()).Abs() < keptFor })
	})
	return match, earlier
}

// Leave takes note that a connection has closed.
func (g *Grouper[T]) Leave(m *Member[T]) {
	m.closed = true
	g.end(func(match *Match[T]) bool { return match.over })
}

// Finish ends every match whose members have left, at the end of the input.
func (g *Grouper[T]) Finish() { g.end(func(*Match[T]) bool { return true }) }

// end ends the chosen matches whose members have all left. One server's matches end in order.
func (g *Grouper[T]) end(chosen func(*Match[T]) bool) {
	var busy []netip.AddrPort
	g.open = slices.DeleteFunc(g.open, func(match *Match[T]) bool {
		if !chosen(match) || slices.Contains(busy, match.server) || slices.ContainsFunc(match.Members, func(m *Member[T]) bool { return !m.closed }) {
			busy = append(busy, match.server)
			return false
		}
		if g.OnEnd != nil {
			g.OnEnd(match)
		}
		match.Members = nil
		return true
	})
}
