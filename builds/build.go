// Package builds says what each build of the game uses: its datagram header,
// command numbers, message layouts, unit tables, tally lists and clock rules.
// Every difference between builds is a row with a range of patches.
package builds

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// A Build is all that is needed to read one patch's messages. Where the patch
// is known only to lie in a range, it holds every reading that the range allows.
type Build struct {
	Span
	Clock ClockRules
	// Encodings are the forms of Replication, in the order to try them.
	Encodings []*Encoding
	// Tables are the unit tables. A TableSet has a bit for each.
	Tables []*tables.Table
	// ChampionTables are the champion's tables to use until its runs say otherwise.
	ChampionTables TableSet
	// LaneMinions names SpawnFromBarracks' kinds, where they are recorded.
	LaneMinions *[4]string
	// ActionStates names the bits of actionState, where they are recorded.
	ActionStates *[32]string
	// WideCommands says that command 254 stands for a 16-bit command.
	WideCommands bool
	// Evidence says what the unit tables rest on.
	Evidence string

	name     string
	channels *[MaxChannels]Channel
	commands [families][senders][]*Message
	layouts  []atomic.Pointer[layout.Layouts]
	byKind   [tables.Prop + 1]TableSet
}

// Named is the build for a version such as 4.20 or 4.20.0.315.
func Named(version string) (*Build, error) {
	p, err := ParsePatch(version)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(Patches(), p) {
		return nil, fmt.Errorf("build %s has no tables; riftcap knows %s, %s and %s", p, patch126, season3, season4)
	}
	return Of(p), nil
}

// Of is the build for a patch. For a patch that is not known, it knows no message.
func Of(p Patch) *Build { return over(Span{p, p}) }

// Newest is the last build that is known.
func Newest() *Build { return Of(Everything.To) }

// Patches lists the known patches, oldest first.
func Patches() []Patch {
	var all []Patch
	for _, known := range []Span{patch126, season3, season4} {
		for p := known.From; p <= known.To; p++ {
			all = append(all, p)
		}
	}
	return all
}

// made has the builds by their Span, since every connection asks for some.
var made sync.Map

// over is the build for a range of patches that share one command map.
func over(s Span) *Build {
	b, known := made.Load(s)
	if !known {
		b, _ = made.LoadOrStore(s, newBuild(s))
	}
	return b.(*Build)
}

func newBuild(s Span) *Build {
	b := &Build{
		Span:         s,
		name:         s.String(),
		layouts:      make([]atomic.Pointer[layout.Layouts], len(messages)),
		Clock:        certain(clockRules, s),
		Encodings:    possible(encodings, s),
		LaneMinions:  certain(laneMinions, s),
		ActionStates: certain(actionStates, s),
		WideCommands: s.overlaps(wideCommands),
		channels:     certain(channelMaps, Span{s.To, s.To}),
	}
	b.takeTables()
	b.takeCommands()
	return b
}

func (b *Build) String() string { return b.name }

// Exact says whether the build is one patch and not a range.
func (b *Build) Exact() bool { return b.From == b.To }

// Readable says whether anything is known of the build's messages.
func (b *Build) Readable() bool { return len(b.Tables) > 0 }

// Or is the build for traffic that may as well be another build's. It keeps
// its own commands, and has the other's whole unit tables besides its own.
func (b *Build) Or(other *Build) *Build {
	either := newBuild(b.Span)
	either.name += " or " + other.name
	either.ActionStates = nil
	for _, t := range other.Tables {
		if t.Whole() {
			either.addTable(t, "")
		}
	}
	return either
}

// Candidates lists a build for each command map that traffic in a range of
// patches may follow, newest first.
func Candidates(within Span) []*Build {
	var all []*Build
	for _, s := range slices.Backward(commandMaps) {
		if s.overlaps(within) {
			all = append(all, over(Span{max(s.From, within.From), min(s.To, within.To)}))
		}
	}
	return all
}
