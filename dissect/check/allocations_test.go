package check_test

import (
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	. "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
)

func TestMessagesCostNoAllocation(t *testing.T) {
	const perRound = 8
	allocations := func(rounds uint32) float64 {
		s := spawned("4.20.0.315", "CLASSIC")
		s.start()
		s.showMinion()
		for i := range rounds {
			s.Wait(10 * time.Millisecond)
			s.firstValues(i+1, minion, enet.Unreliable)
			s.ack(i + 1)
			s.move(i+1, minion)
			s.Say(cameraLine("Camera", byte(i)), cameraLine("CameraAck", byte(i)), Line{Message: "FaceDirection", NetID: minion})
			// These two are faults.
			s.move(0, minion)
			s.Send(builds.LevelUp, ezreal, []byte{2, 1, 0})
		}
		input := s.Pcap()
		return testing.AllocsPerRun(1, func() { findingsIn(t, input) })
	}
	if each := (allocations(3000) - allocations(1000)) / (2000 * perRound); each > 0.05 {
		t.Errorf("%.2f allocations a message", each)
	}
}
