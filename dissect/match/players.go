package match

import (
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// A Presence is of the Kind "disconnect", "reconnect" or "revive".
type Presence struct{ Occasion }

// A Pause is of the Kind "pause" or "resume".
type Pause struct{ Occasion }

// Players emits [Presence] and [Pause].
var Players = NewPart(func(m *Model) {
	m.Use(champions, Outcome)
	list := championList.Of(m)
	// told has the last word of each champion's player, as a server says it in several messages.
	told := map[uint32]string{}
	tell := func(kind string, champion *dissect.Unit) {
		o := m.occasion(kind, champion)
		if m.Ended() || o.Unit != nil && told[o.Unit.ID] == kind {
			return
		}
		if o.Unit != nil {
			told[o.Unit.ID] = kind
		}
		m.Emit(&Presence{o})
	}
	clientID := m.On("Reconnected", "Paused", "Resumed").Field("clientId")
	m.On("PlayerDisconnected").Do(func(e *Event) { tell("disconnect", e.Unit) })
	m.On("Reconnected").Do(func(e *Event) { tell("reconnect", list.seated(e.Field(clientID))) })

	announced := m.On("WorldEvent")
	event, source := announced.Field("event"), announced.Field("source")
	announced.Do(func(e *Event) {
		if kind := presenceEvents[e.Field(event).Label()]; kind != "" {
			tell(kind, e.Field(source).Unit())
		}
	})

	m.On("Paused").Do(func(e *Event) { m.Emit(&Pause{m.occasion("pause", list.seated(e.Field(clientID)))}) })
	m.On("Resumed").Do(func(e *Event) { m.Emit(&Pause{m.occasion("resume", list.seated(e.Field(clientID)))}) })

	revived := m.On("Revived", "Respawned")
	at := revived.Field("at")
	revived.Do(func(e *Event) {
		back := &Presence{m.occasion("revive", e.Unit)}
		if back.At = positionIn(e.Field(at)); !e.KeyFrame {
			m.Emit(back)
		}
	})
})

var presenceEvents = map[string]string{"playerQuit": "disconnect", "playerLeft": "disconnect", "playerReconnected": "reconnect"}

// champions lists the match's champions, whether the model keeps them or not.
var champions = NewPart(func(m *Model) {
	list := championList.Of(m)
	list.bySeat = map[uint64]*dissect.Unit{}
	created := m.On("CreateChampion").FromAnyClient()
	clientID, listed := created.Field("clientId"), map[uint32]bool{}
	created.Do(func(e *Event) {
		if !e.Creates() || e.Unit.Kind != tables.Champion || listed[e.Unit.ID] || len(listed) >= maxChampions {
			return
		}
		list.all, listed[e.Unit.ID] = append(list.all, e.Unit), true
		// A bot may be given a player's seat, and is created after the players.
		if seat := e.Field(clientID); seat.Exists() && list.bySeat[seat.Bits] == nil {
			list.bySeat[seat.Bits] = e.Unit
		}
	})
})

// maxChampions is far above the 12 of the largest mode.
const maxChampions = 256

type roster struct {
	all    []*dissect.Unit
	bySeat map[uint64]*dissect.Unit
}

var championList = NewPerMatch[roster]()

// seated is the champion of the player with a clientId, or nil.
func (r *roster) seated(clientID dissect.Value) *dissect.Unit {
	if !clientID.Exists() {
		return nil
	}
	return r.bySeat[clientID.Bits]
}
