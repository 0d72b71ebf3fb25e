package match

import (
	"strings"

	"github.com/riftcap/riftcap/dissect/replay"
	"github.com/riftcap/riftcap/tables"
)

// An End is the end of the match.
type End struct {
	Occasion
	// Winner is tables.Blue or tables.Purple.
	Winner      int
	Surrendered bool
}

// A Surrender is one player's vote, of the Kind "surrenderVote", or the outcome of the vote, of the Kind "surrender".
type Surrender struct {
	Occasion
	Side int
	// Agreed says that the player or the team is for surrendering.
	Agreed            bool
	InFavour, Against int
}

// Outcome follows [Model.Winner] and [Model.Ended], and emits [Surrender] and [End].
var Outcome = NewPart(func(m *Model) {
	o := outcomes.Of(m)
	voted, counted, both := m.On("SurrenderVoteCalled"), m.On("SurrenderStatus"), m.On("SurrenderVoteCalled", "SurrenderStatus")
	votedYes, result := voted.Field("votedYes"), counted.Field("result")
	side, inFavour, against := both.Field("side"), both.Field("inFavour"), both.Field("against")
	tell := func(kind string, e *Event, agreed bool) {
		m.Emit(&Surrender{m.occasion(kind, e.Unit), int(e.Field(side).Bits), agreed, int(e.Field(inFavour).Bits), int(e.Field(against).Bits)})
	}
	voted.Do(func(e *Event) { tell("surrenderVote", e, e.Field(votedYes).Bool()) })
	counted.Do(func(e *Event) {
		// The other results only refuse to call a vote.
		if outcome := e.Field(result).Label(); outcome == "agreed" || outcome == "failed" {
			o.surrendered = outcome == "agreed"
			tell("surrender", e, o.surrendered)
		}
	})

	m.On("BuildingDied").HeaderOnly().WithCopies().Do(func(e *Event) {
		if object, _ := tables.MapObjectByID(e.NetID); strings.HasSuffix(object.Name, "nexus") && o.winner == 0 {
			o.winner = tables.Blue + tables.Purple - object.Side
		}
	})
	ended := m.On("GameEnded").WithCopies()
	blueWon, surrendered := ended.Field("blueWon"), ended.Field("surrendered")
	ended.Do(func(e *Event) {
		if o.ended || !e.Field(blueWon).Exists() {
			return
		}
		if o.ended, o.endedAt, o.winner = true, m.now, tables.Purple; e.Field(blueWon).Bool() {
			o.winner = tables.Blue
		}
		m.Emit(&End{m.occasion("end", nil), o.winner, o.surrendered || e.Field(surrendered).Bool()})
		m.release(true)
	})
})

type outcome struct {
	winner             int
	surrendered, ended bool
	endedAt            Moment
}

var outcomes = NewPerMatch[outcome]()

// Ended says that GameEnded has come.
func (m *Model) Ended() bool { return outcomes.Of(m).ended }

// Winner is the side that GameEnded names or whose enemy's nexus has fallen, or 0. Where a replay breaks off
// before that, it is the winner that the file states, unless the model has stopped at Until.
func (m *Model) Winner() int {
	if result := m.result(); outcomes.Of(m).winner == 0 && result != nil && !m.passed {
		return result.Winner
	}
	return outcomes.Of(m).winner
}

// result is the replay's own account of the end, or nil.
func (m *Model) result() *replay.Result {
	if len(m.viewers.recent) == 0 {
		return nil
	}
	return m.viewers.recent[0].conn.Source.Result
}
