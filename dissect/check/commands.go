package check

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"sync"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

var commandMap = &Rule{
	Name: "command-map", Severity: Error,
	When:     "A message that is unmistakable by its body or channel comes under the number that another build gives it.",
	Effect:   "The client takes it for a different message. Most numbers are off by one between 4.10 and 4.11.",
	Fix:      "Number commands as the client's build does; `riftcap tables -b BUILD` lists them.",
	messages: mistakenFor,
	start: func(w *watch) hooks {
		return hooks{message: func(e *match.Event) {
			if e.Sender != builds.Server || e.Family != builds.Game || e.Broken || w.guessed() {
				return
			}
			for _, other := range commandMaps() {
				meant := other.Lookup(builds.Game, builds.Server, e.Command)
				own, numbered := w.Build.Number(meant)
				if is := recognisers[meant]; is == nil || meant == e.Type || !numbered || !is(e, other) {
					continue
				}
				w.misnumbered = true
				w.report(Error, Place{Frame: e.Frame, Clock: e.Clock, Message: meant}, func() string {
					return fmt.Sprintf("sent as %d, its number in %s; build %s wants %d, and reads %d as %s", e.Command, other, w.Build, own, e.Command, e.Type)
				})
				return
			}
		}}
	},
}

// commandMaps has a build for each numbering of the commands.
var commandMaps = sync.OnceValue(func() []*builds.Build { return builds.Candidates(builds.Everything) })

// recognisers know a message, as a build would send it, whatever its number.
var recognisers = map[*builds.Message]func(*match.Event, *builds.Build) bool{
	builds.Replication:   func(e *match.Event, b *builds.Build) bool { return wrongOnTransient(e, b) || isBatch(e, b) },
	builds.WaypointGroup: wrongOnTransient,
	builds.ChampionStats: func(e *match.Event, _ *builds.Build) bool {
		const shortestList = 200
		return len(e.Body) > shortestList && int(binary.LittleEndian.Uint32(e.Body)) == len(e.Body)
	},
	builds.VersionSync: func(e *match.Event, _ *builds.Build) bool {
		return slices.ContainsFunc(builds.VersionOffsets(builds.VersionSync), func(at int) bool {
			return len(e.Body) > at && bytes.HasPrefix(e.Body[at:], []byte("Version "))
		})
	},
}

// wrongOnTransient says that a message is on the transient channel, where the client's build has another.
func wrongOnTransient(e *match.Event, b *builds.Build) bool {
	return e.Channel == builds.TransientChannel && e.Type != builds.Unknown && e.Type.Channel != b.Channel(e.Channel).Name
}

// isBatch says that a body reads to its last byte as a batch with values.
func isBatch(e *match.Event, b *builds.Build) (is bool) {
	d := dissect.Decoder{Build: b, OnMessage: func(m *dissect.Message) error {
		is = m.Surplus() == 0 && slices.ContainsFunc(m.Entries, func(unit dissect.Entry) bool { return len(unit.Values) > 0 })
		return nil
	}}
	return e.NetID == 0 && d.Decode(e.AppendBytes(nil)) == nil && is
}

// mistakenFor lists what any build takes a recognisable message for, if it is numbered for another.
func mistakenFor() (taken []*builds.Message) {
	for meant := range recognisers {
		for _, server := range commandMaps() {
			command, numbered := server.Number(meant)
			for _, client := range commandMaps() {
				if own, _ := client.Number(meant); numbered && own != command {
					taken = append(taken, client.Lookup(builds.Game, builds.Server, uint16(command)))
				}
			}
		}
	}
	return taken
}

// numberedAlike says that a message has one number in every build since the first.
func numberedAlike(m *builds.Message) bool {
	newest, _ := commandMaps()[0].Number(m)
	return !slices.ContainsFunc(commandMaps(), func(b *builds.Build) bool {
		command, numbered := b.Number(m)
		return numbered && b.WideCommands && command != newest
	})
}
