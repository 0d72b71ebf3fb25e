package check

import (
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var (
	attackFrom = builds.MustMessage("AttackFrom")
	// pathGroups have a packed path for each of some units.
	pathGroups = []*builds.Message{builds.WaypointGroup, builds.MustMessage("WaypointGroupAtSpeed")}
	// singleMoves are about the unit in their header.
	singleMoves = []*builds.Message{builds.MustMessage("Path"), builds.MustMessage("PathWithSpeed"), builds.MustMessage("UnitStopped")}
)

var pathOrder = &Rule{
	Name: "path-order", Severity: Error,
	When:     "In the order of sending, a path's syncId is below that of the unit's last path.",
	Effect:   "The client drops the path, so the unit goes on as before and jumps at a later one.",
	Fix:      "Take the syncIds of all movement from one counter that never goes back.",
	messages: these(slices.Concat(pathGroups, singleMoves)...), byCommand: true,
	start: func(w *watch) hooks {
		// A unit has a stamp for the events channel and one for the rest, since channels have no order between them.
		var units perUnit[[2]stamp]
		judge := func(e *match.Event, u *dissect.Unit, syncID dissect.Value) {
			if u == nil || u.Index < 0 {
				return
			}
			last := &units.of(u)[0]
			if onEvents(e) {
				last = &units.of(u)[1]
			}
			now := stamp{sent: e.Sent, syncID: uint32(syncID.Bits), frame: uint32(e.Frame), channel: e.Channel, delivery: e.Delivery}
			switch ordered := last.frame != 0 && last.channel == now.channel && last.delivery == now.delivery; {
			case ordered && now.sent < last.sent:
			case ordered && int32(now.syncID-last.syncID) < 0:
				at := placeOf(e).of(syncID.Field)
				at.Unit = u
				w.report(Error, at, func() string {
					return fmt.Sprintf("syncId %d comes after the %d of frame %d", now.syncID, last.syncID, last.frame)
				})
			default:
				*last = now
			}
		}
		return hooks{message: func(e *match.Event) {
			if e.Err != nil || e.KeyFrame || w.guessed() {
				return
			}
			syncID := e.Field("syncId")
			judge(e, e.Unit, syncID)
			for move := range e.Find("movements").Items() {
				judge(e, move.EntryUnit(), syncID)
			}
		}}
	},
}

var pathOrigin = &Rule{
	Name: "path-origin", Severity: Error,
	When:     "The server packs its paths from another origin than the map's. The origin is measured where a unit stops to attack, since AttackFrom has the same spot unpacked.",
	Effect:   "The client puts every path and particle off by the difference, so units jump as they attack and walk through walls.",
	Fix:      "Pack a point as (position - origin) / 2, where the origin is the middle of the client's own navigation grid.",
	messages: these(attackFrom, builds.WaypointGroup), byCommand: true,
	start: func(w *watch) hooks {
		o := &originJudge{watch: w}
		return hooks{message: o.take, close: o.judge}
	},
}

// An originJudge collects spots that a server has given both in game units and packed.
type originJudge struct {
	*watch
	attacks perUnit[attack]
	meter   match.OriginMeter
	first   Place
	judged  bool
}

type attack struct {
	from     dissect.Position
	unixNano int64
}

// fewestSpots are needed to judge, and enoughSpots end the measuring.
const fewestSpots, enoughSpots = 6, 64

func (o *originJudge) take(e *match.Event) {
	if o.judged || e.Err != nil {
		return
	}
	if e.Type == attackFrom {
		*o.attacks.of(e.Unit) = attack{e.Field("from").Position(), e.UnixNano}
		return
	}
	for move := range e.Field("movements").Items() {
		u := move.EntryUnit()
		if u == nil || o.attacks.peek(u).unixNano == 0 {
			continue
		}
		last, points := o.attacks.of(u), move.Member("points")
		if points.Bits == 1 && seconds(e.UnixNano-last.unixNano) <= 1 {
			if o.meter.Spots() == 0 {
				o.first = Place{e.Frame, e.Clock, e.Type, u, points.Field}
			}
			for x, z := range e.Waypoints(points.Node) {
				o.meter.Add(tables.Point{X: last.from.X, Z: last.from.Z}, tables.Point{X: 2 * float32(x), Z: 2 * float32(z)})
			}
		}
		*last = attack{}
	}
	if o.meter.Spots() >= enoughSpots {
		o.judge()
	}
}

func (o *originJudge) judge() {
	if o.judged {
		return
	}
	o.judged = true
	ground := tables.MapByNumber(o.Map)
	origin, agreeing, settled := o.meter.Measure(fewestSpots)
	if ground == nil || !settled || match.SameOrigin(origin, ground.Origin) {
		return
	}
	o.report(Error, o.first, func() string {
		return fmt.Sprintf("paths are packed from (%.0f, %.0f), and map %d has (%v, %v), so the client puts them off by (%+.0f, %+.0f); %d of %d spots agree",
			origin.X, origin.Z, o.Map, ground.Origin.X, ground.Origin.Z, ground.Origin.X-origin.X, ground.Origin.Z-origin.Z, agreeing, o.meter.Spots())
	})
}
