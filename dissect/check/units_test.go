package check_test

import (
	"time"

	"github.com/riftcap/riftcap/builds"
	. "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

func saying(lines ...Line) func(server) {
	return func(s server) { s.Say(lines...); s.pass(5) }
}

// stop sends a path of one point.
func (s server) stop(syncID, id uint32, at tables.Point) {
	s.SendFields(builds.WaypointGroup, 0, Fields{
		"syncId": U32(syncID), "_count": U16(1), "movements[0]._pointCount": {1}, "movements[0].unit": U32(id), "movements[0].points": Path(1, at),
	})
}

func (s server) move(syncID, id uint32) { s.stop(syncID, id, tables.Point{X: 500, Z: 500}) }

// attacking has the champion stop to attack, from a server whose origin is some way from the map's.
func attacking(times int, offX, offZ func(i int) float32) func(server) {
	return func(s server) {
		for i := range times {
			x, z := 3000+1311*float32(i%8), 11000-977*float32(i%9)
			s.Say(Line{Message: "AttackFrom", NetID: ezreal, Fields: Fields{"from": Vector(x+0.5, z+0.5)}, After: 100 * time.Millisecond})
			s.stop(uint32(100+i), ezreal, tables.Point{X: x + 0.5 - offX(i), Z: z + 0.5 - offZ(i)})
		}
	}
}

func always(off float32) func(int) float32 { return func(int) float32 { return off } }

func cameraLine(message string, syncID byte) Line {
	return Line{Message: message, Fields: Fields{"syncId": {syncID}}}
}

func (s server) showMinion() {
	s.Minion(minion)
	s.Say(Line{Message: "EnterSight", NetID: minion})
}

// firstValues is a batch that any build reads.
func (s server) firstValues(syncID, id uint32, how enet.Delivery) {
	s.replicateOn(builds.TransientChannel, how, syncID, Entry(id))
}

// playWell does all that the rules for units look at, without a fault.
func (s server) playWell() {
	s.firstValues(1, ezreal, enet.Reliable)
	s.showMinion()
	s.firstValues(2, minion, enet.Unreliable)
	s.ack(1)
	s.ack(2)
	for i := range uint32(4) {
		s.move(i+1, minion)
		s.firstValues(2*i+3, ezreal, enet.Unreliable)
		s.firstValues(2*i+4, minion, enet.Unreliable)
		s.ack(2*i + 3)
		s.ack(2*i + 4)
		s.Say(cameraLine("Camera", byte(i)), cameraLine("CameraAck", byte(i)), Line{Message: "FaceDirection", NetID: minion})
		s.pass(4)
	}
	s.Say(Line{Message: "SpawnPet", NetID: minion + 1, Fields: Fields{"owner": U32(minion)}})
	attacking(8, always(0), always(0))(s)
}

func ward(asset string) Line {
	return Line{Message: "SpawnUnit", NetID: minion, Fields: Fields{"unit": U32(minion), "asset": []byte(asset)}}
}

var unitScenes = map[string][]scene{
	"unit-not-held": {
		{name: "O1", version: everyAge, play: saying(Line{Message: "EffectAdded", NetID: minion}), want: "note unit-not-held", detail: "0x40000002"},
		{name: "O1, in sight", version: everyAge, play: saying(Line{Message: "EnterSight", NetID: minion}), want: "warning unit-not-held"},
		{name: "O1, carried", play: func(s server) {
			s.Send(builds.EnterSight, minion, Carrying(s.Message(builds.SpawnUnit, minion, s.Body(builds.SpawnUnit, ward("Ward").Fields))), []byte{0})
		}},
		{name: "O1, a missile", play: saying(Line{Message: "MissileState", NetID: minion}, Line{Message: "LeaveSight", NetID: minion})},
		{name: "O1, a building", play: saying(Line{Message: "EnterSight", NetID: nexus})},
		{name: "O3", play: func(s server) { s.move(1, minion); s.pass(5) }, want: "warning unit-not-held"},
		{name: "O3, the rest is misread", version: "1.0.0.126", play: func(s server) { s.move(1, minion); s.pass(5) }, want: "error unit-not-held"},
		{name: "O3, just ahead", play: func(s server) { s.move(1, minion); s.Minion(minion); s.pass(5) }},
		{name: "O3, created long after", play: func(s server) { s.move(1, minion); s.pass(35); s.Minion(minion) }, want: "warning unit-not-held"},
		{name: "O3, behind a retransmission", play: func(s server) {
			late := s.Missed(func() { s.Minion(minion) })
			s.move(1, minion)
			s.Wait(5 * time.Second)
			s.Arrive(late)
			s.pass(5)
		}},
		{name: "O5, a pet", version: everyAge, play: saying(Line{Message: "SpawnPet", NetID: minion + 1, Fields: Fields{"owner": U32(minion)}}), want: "error unit-not-held"},
		{name: "O5, a follower", play: saying(Line{Message: "CreateFollower", NetID: minion, Fields: Fields{"unit": U32(minion + 1)}}), want: "error unit-not-held"},
	},
	"id-reused": {
		{name: "O4, zero", version: everyAge, play: func(s server) { s.Minion(0) }, want: "error id-reused"},
		{name: "O4, another kind", version: everyAge, play: func(s server) { s.Minion(ezreal) }, want: "error id-reused", detail: "CreateChampion"},
		{name: "O4, another character", play: saying(ward("SightWard"), ward("VisionWard")), want: "error id-reused"},
		{name: "O4, twice", play: saying(ward("SightWard"), ward("SightWard")), want: "warning id-reused"},
		{name: "O4, a soft reconnect", play: saying(ward("SightWard"), Line{Message: "SoftReconnect"}, ward("SightWard"))},
		{name: "O4, again in EnterSight", play: func(s server) {
			s.Say(ward("Ward"))
			s.Send(builds.EnterSight, minion, Carrying(s.Message(builds.SpawnUnit, minion, s.Body(builds.SpawnUnit, ward("Ward").Fields))), []byte{0})
		}},
	},
	"values-missing": {
		{name: "O2, none", version: everyAge, play: func(s server) { s.pass(11) }, want: "warning values-missing"},
		{name: "O2, not repeated", play: func(s server) { s.firstValues(1, ezreal, enet.Unreliable); s.ack(0); s.pass(11) }, want: "note values-missing"},
		{name: "O2, acknowledged", play: func(s server) { s.firstValues(1, ezreal, enet.Unreliable); s.ack(1); s.pass(11) }},
		{name: "O2, reliable", version: everyAge, play: func(s server) { s.firstValues(1, ezreal, enet.Reliable); s.pass(11) }},
		{name: "O2, out of sight again", play: func(s server) { s.Say(Line{Message: "LeaveSight", NetID: ezreal}); s.pass(11) }},
		{name: "O2, lost", play: func(s server) {
			s.Missed(func() { s.firstValues(1, ezreal, enet.Unreliable) })
			s.move(1, ezreal)
			s.pass(11)
		}},
	},
	"path-order": {
		{name: "O7", version: everyAge, play: func(s server) { s.move(5, ezreal); s.move(4, ezreal) }, want: "error path-order", detail: "4 comes after the 5"},
		{name: "O7, repeated", play: func(s server) { s.move(5, ezreal); s.move(5, ezreal) }},
		{name: "O7, another unit", play: func(s server) { s.Minion(minion); s.move(5, ezreal); s.move(4, minion) }},
		{name: "O7, swapped by the network", version: everyAge, play: func(s server) {
			late := s.Missed(func() { s.move(4, ezreal) })
			s.move(5, ezreal)
			s.Arrive(late)
		}},
	},
	"path-origin": {
		{name: "another grid", version: everyAge, play: attacking(10, always(109), always(2)), want: "error path-origin", detail: "packed from (7100, 7225)"},
		{name: "the map's", version: everyAge, play: attacking(10, always(0), always(0))},
		{name: "too few to tell", play: attacking(3, always(109), always(2))},
		{name: "units that were pushed", play: attacking(10, func(i int) float32 { return 40 * float32(i) }, always(0))},
	},
	"camera-unanswered": {
		{name: "O8", version: everyAge, play: saying(cameraLine("Camera", 1), cameraLine("CameraAck", 2)), want: "warning camera-unanswered", detail: "syncId 1"},
		{name: "O8, answered", version: everyAge, play: saying(cameraLine("Camera", 1), cameraLine("CameraAck", 1))},
		{name: "O8, the answer is captured first", play: saying(cameraLine("CameraAck", 1), cameraLine("Camera", 1))},
		{name: "O8, the capture ends first", play: func(s server) { s.Wait(time.Minute); s.Say(cameraLine("Camera", 1)) }},
	},
}
