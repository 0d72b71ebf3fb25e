package cmd

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

// FuzzCommands gives every command any input. The seeds are not enciphered, so that a change reaches the values.
func FuzzCommands(f *testing.F) {
	commands := []string{
		"--all -x", "--all --json", "--all -o csv", "summary", "summary --json", "state --kind champion,minion,unknown", "state --json --at 5", "state -o csv",
		"events", "events --json", "events -o csv", "scoreboard --all", "scoreboard --json", "timeline -F gold,level,deaths", "timeline -F health --every 2s --json", "check", "check --json", "report",
	}
	capture := dt.New()
	for i, version := range []string{"4.20.0.315", "3.10.0.237"} {
		c, id := capture.Client(version, uint16(1+i)), uint32(firstChampion+i)
		c.Key = ""
		c.Connect()
		c.SendFields(builds.ClientVersion, 0, dt.Fields{"text": []byte("Version " + version)})
		c.Champion(id, "Ezreal", "Ada", tables.Blue*(1+i), c.PlayerID)
		c.Minion(id + 9)
		for second := range uint32(2) {
			c.Sync(float32(10 * second))
			c.Replicate(1+second, dt.Entry(id, dt.Run(0, 3, dt.Measured(475), dt.Measured(500)), dt.Run(3, 1|1<<13, dt.Measured(9), dt.Counted(2))))
			c.Send(builds.GoldGained, 0, dt.U32(id), dt.U32(id+9), dt.F32(20))
			c.Send(builds.LeaveSight, id)
			c.Wait(10 * time.Second)
		}
		c.Send(builds.ChampionStats, id, dt.Tallies(tables.ClassicTallies, nil))
	}
	for i := range commands {
		f.Add(uint8(i), capture.Pcap())
	}
	f.Fuzz(func(t *testing.T, command uint8, input []byte) {
		args := commands[int(command)%len(commands)]
		r := runWithInput(t, string(input), append(strings.Fields(args), "-")...)
		if strings.Contains(r.stdout+r.stderr, "\x1b") || r.status == exitTrouble && r.stderr == "" {
			t.Errorf("riftcap %s: an escape, or a silent failure with status %d", args, r.status)
		}
		for line := range strings.Lines(r.stdout) {
			if strings.Contains(args, "--json") && !json.Valid([]byte(line)) {
				t.Errorf("riftcap %s: %s", args, line)
			}
		}
	})
}
