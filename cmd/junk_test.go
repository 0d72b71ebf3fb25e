package cmd

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

var junkSeed = flag.Uint64("junk-seed", 1, "the seed of the junk bodies")

// unsafeText begins as a formula does, and has what would steer a terminal, end a line or a cell, or open a tag.
const unsafeText = "=Q\x1b[m\n\"<i x>,\u202e\x9b"

var absurdNumbers = []float32{0, 1, -1, 50, 1e-40, 3e38, -3e38, float32(math.Inf(1)), float32(math.NaN())}

// junkBody fits a layout as far as it can, with values that no server should send.
func junkBody(random *rand.Rand, l *layout.Layout, units []uint32) []byte {
	body := make([]byte, l.Size+2048)
	var tree layout.Tree
	// A field may move those that follow it, so the body is read anew after each.
	for place := 0; l.Decode(&tree, body) == nil && place < min(len(tree.Nodes), 80); place++ {
		n, value := &tree.Nodes[place], dt.U64(uint64(random.IntN(4)))
		if n.Type.Holds() || n.Field == layout.Unread {
			continue
		}
		switch odd := random.IntN(3) == 0; {
		case n.Type == tables.Text:
			value = []byte(unsafeText)
		case n.Type == tables.UnitID || n.Type == tables.ObjectID:
			value = dt.U32(units[random.IntN(len(units))])
		case n.Type == tables.Float || n.Type == tables.Vec2 || n.Type == tables.Vec3:
			value = slices.Repeat(dt.F32(absurdNumbers[random.IntN(len(absurdNumbers))]), 3)
		case odd && n.Hidden:
			value = dt.U64(uint64(len(unsafeText)))
		case odd:
			value = dt.U64(math.MaxUint64)
		case !n.Hidden && random.IntN(2) == 0:
			value = dt.U64(random.Uint64() >> random.IntN(64))
		}
		copy(body[n.Start:n.End], value)
	}
	if l.Decode(&tree, body) != nil {
		return body[:l.Size+8]
	}
	return body[:len(body)-tree.Surplus()]
}

// junkMatch has every message of a build: empty, cut, of random bytes, and with absurd values.
// Both ends state a version, which need not be the build's.
func junkMatch(build, stated string) *dt.Client {
	random := rand.New(rand.NewPCG(*junkSeed, 0))
	c := dt.New().Client(build, 1)
	c.Version = stated
	c.Join("CLASSIC")
	units := []uint32{firstChampion, firstChampion, firstChampion + 1, firstChampion + 2, firstChampion + 3, firstChampion + 4, 0}
	c.Champion(firstChampion, "Ezreal", unsafeText, tables.Blue, c.PlayerID)
	c.Champion(firstChampion+1, unsafeText, "Ada", tables.Purple, 9)
	c.Minion(firstChampion + 2)
	c.Turret(firstChampion + 3)
	c.Sync(1)
	c.Replicate(1, dt.Entry(firstChampion, dt.Run(0, 3, dt.Measured(475), dt.Measured(500))))
	for i, number := range absurdNumbers {
		value := dt.Measured(number)
		c.Wait(time.Second)
		c.Replicate(uint32(2+i), dt.Entry(firstChampion, dt.Run(0, 3, value, value), dt.Run(3, 0xF, value, value, value, value)))
	}
	messages := slices.Clone(builds.Messages())
	random.Shuffle(len(messages), func(i, j int) { messages[i], messages[j] = messages[j], messages[i] })
	for _, m := range messages {
		command, numbered := c.Build.Number(m)
		if !numbered || m == builds.Register {
			continue
		}
		noise := make([]byte, random.IntN(48))
		for i := range noise {
			noise[i] = byte(random.Uint32())
		}
		bodies := [][]byte{nil, noise}
		for _, l := range c.Build.Layouts(m) {
			whole := junkBody(random, l, units)
			bodies = append(bodies, whole[:random.IntN(len(whole)+1)], whole, junkBody(random, l, units))
		}
		for _, body := range bodies {
			c.Wait(20 * time.Millisecond)
			if channel, _ := c.Build.ChannelOf(m); m.Family == builds.Game {
				c.Send(m, units[random.IntN(len(units))], body)
			} else {
				c.Payload(m.Senders[0], channel, enet.Reliable, append([]byte{byte(command)}, body...))
			}
		}
	}
	return c
}

func TestJunkBodiesHarmNoCommand(t *testing.T) {
	lines := []string{"--all --brief", "--all --bytes", "--all -o pcapng", "report", "--all --where unit.name", "diff OWN"}
	for _, command := range []string{"--all -x", "--all --changes", "summary", "state", "state --kind champion,minion,turret,unknown", "events", "scoreboard --all", "timeline -F gold,position,deaths", "timeline -F health --every 5s", "check"} {
		lines = append(lines, command, command+" -o json", command+" -o csv")
	}
	for name, match := range map[string]struct {
		build, stated string
		missed        int
		refused       bool
	}{
		"4.20": {build: "4.20.0.315"}, "4.12": {build: "4.12.0.356"}, "3.8": {build: "3.8.0.154"}, "1.0.0.126": {build: "1.0.0.126"},
		"begun late":   {build: "4.13.0.265", missed: 12},
		"wrong tables": {build: "4.10.0.100", stated: "4.20.0.315"},
		"no tables":    {build: "4.20.0.315", stated: "5.1.0.100", refused: true},
	} {
		t.Run(name, func(t *testing.T) {
			c := junkMatch(match.build, cmp.Or(match.stated, match.build))
			c.Datagrams = c.Datagrams[match.missed:]
			file := c.File(t)
			for _, line := range lines {
				r := run(t, append(strings.Fields(strings.ReplaceAll(line, "OWN", file)), file)...)
				if r.status == exitTrouble && !match.refused {
					t.Errorf("riftcap %s: %s", line, r.stderr)
				}
				if wantOnlyText(t, line, r.stderr); !strings.HasSuffix(line, "pcapng") {
					wantOnlyText(t, line, r.stdout)
					wantWellFormed(t, line, r.stdout)
				}
			}
		})
	}
}

func wantOnlyText(t *testing.T, command, output string) {
	t.Helper()
	for line := range strings.Lines(output) {
		if !utf8.ValidString(line) || strings.ContainsAny(line, "\x1b\x00\r\u202e") || strings.Contains(line, "%!") {
			t.Errorf("riftcap %s prints %.300q", command, line)
			return
		}
	}
}

func wantWellFormed(t *testing.T, command, output string) {
	t.Helper()
	switch {
	case strings.HasSuffix(command, "json"):
		for line := range strings.Lines(output) {
			if !json.Valid([]byte(line)) {
				t.Errorf("riftcap %s prints %.600s", command, line)
				return
			}
		}
	case strings.HasSuffix(command, "csv"):
		rows, err := csv.NewReader(strings.NewReader(output)).ReadAll()
		if err != nil || slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool { return strings.HasPrefix(cell, "=") }) {
			t.Errorf("riftcap %s prints a formula, or is not CSV: %v", command, err)
		}
	case command == "report" && strings.Contains(output, "<i x>"):
		t.Error("the report has a tag from the wire")
	}
}
