package cmd

import (
	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/replay"
)

// shortReplay is a .rofl in which a player has some gold and gains a level.
func shortReplay(player string, gold float32) []byte {
	c := dt.New().Client("4.13.0.265", 1)
	return dt.Rofl("4.13.0.265", replay.Segment{ID: 1, Data: dt.Records(1,
		c.Message(builds.ClockSync, 0, dt.F32(1)),
		c.Message(builds.CreateChampion, firstChampion, c.Body(builds.CreateChampion, dt.Fields{
			"champion": dt.U32(firstChampion), "blue": []byte{1}, "name": []byte(player), "asset": []byte("Annie"),
		})),
		c.Message(builds.Replication, 0, dt.Batch(1, dt.Entry(firstChampion, dt.Run(0, 1, dt.Measured(gold))))),
		c.Message(builds.LevelUp, firstChampion, []byte{2, 1}))})
}

// commandsOverFiles all print something of a shortReplay.
var commandsOverFiles = [][]string{
	{"--all"}, {"--all", "--bytes"}, {"--around", "LevelUp"}, {"summary"}, {"events"}, {"state"}, {"scoreboard"}, {"timeline", "-F", "gold"},
}
