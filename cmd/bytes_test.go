package cmd

import (
	"bytes"
	"encoding/csv"
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/replay"
	"github.com/riftcap/riftcap/tables"
)

type wireLine struct {
	Message, Hex, Error string
	Surplus             int
	Units               []struct{ Raw []object }
	Wire                struct {
		Delivery, Carrier, Record    string
		Sequence, Follows, Fragments int
		Container                    bool
		Parts                        []struct {
			Offset           int
			Hex, Role, Field string
		}
	}
}

// checkParts checks that the parts hold each byte once, and that only what the line itself reports is unread.
func checkParts(t *testing.T, out string) {
	t.Helper()
	lines := dt.ParseLines[wireLine](t, out)
	if len(lines) == 0 {
		t.Fatal("no messages")
	}
	for _, line := range lines {
		var all strings.Builder
		unread := 0
		for _, p := range line.Wire.Parts {
			if p.Hex != "" && 2*p.Offset != all.Len() {
				t.Fatalf("%s %s: %s is at %d", line.Message, line.Hex, p.Field, p.Offset)
			}
			if all.WriteString(p.Hex); p.Role == "unread" {
				unread += len(p.Hex) / 2
			}
		}
		if all.String() != line.Hex {
			t.Fatalf("%s %s: the parts give %s", line.Message, line.Hex, all.String())
		}
		hasRaw := slices.ContainsFunc(line.Units, func(u struct{ Raw []object }) bool { return len(u.Raw) > 0 })
		if line.Error == "" && !hasRaw && unread != line.Surplus {
			t.Fatalf("%s %s: %d bytes are unread, not %d", line.Message, line.Hex, unread, line.Surplus)
		}
	}
}

func TestPartsHoldEveryByteOnce(t *testing.T) {
	checkParts(t, succeed(t, dt.Duel(), "--all", "--bytes", "-x", "--json"))
}

func TestPartsHoldEveryByteOfRandomBodies(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, version := range []string{"1.0.0.126", "3.8", "4.20"} {
		var input strings.Builder
		for i := range 5000 {
			body := make([]byte, random.IntN(1<<random.IntN(9)))
			for j := range body {
				// Small numbers make counts that fit.
				body[j] = byte(random.IntN(1 << random.IntN(9)))
			}
			input.WriteString(hex.EncodeToString(slices.Concat([]byte{byte(i)}, dt.U32(firstChampion), body)) + "\n")
		}
		decode := func(format string) string {
			return runWithInput(t, input.String(), "decode", "-b", version, "--channel", "events", "--bytes", "-x", "-o", format).stdout
		}
		checkParts(t, decode("json"))
		if _, err := csv.NewReader(strings.NewReader(decode("csv"))).ReadAll(); err != nil {
			t.Error(err)
		}
		if table := decode("table"); strings.Contains(table, " \n") {
			t.Error("a line of the table ends in a space")
		}
	}
}

func TestBytesSayHowAMessageTravelled(t *testing.T) {
	c := withPlayers("Ada")
	levelUp := c.Message(builds.LevelUp, firstChampion, []byte{2, 1})
	c.Payload(builds.Server, builds.EventsChannel, enet.Unreliable, levelUp)
	c.Payload(builds.Server, builds.EventsChannel, enet.Reliable, dt.Container(levelUp))
	c.Send(builds.EnterLocalSight, firstChampion, dt.Carrying(levelUp))
	c.MTU = 3
	c.Payload(builds.Server, builds.EventsChannel, enet.Reliable, levelUp)
	lines := dt.ParseLines[wireLine](t, succeed(t, c.File(t), "-m", "LevelUp", "--bytes", "--json"))
	if len(lines) != 4 {
		t.Fatalf("%d lines", len(lines))
	}
	alone, contained, carried, joined := lines[0].Wire, lines[1].Wire, lines[2].Wire, lines[3].Wire
	if alone.Delivery != "unreliable" || alone.Sequence != 1 || alone.Container || alone.Carrier != "" ||
		contained.Sequence != alone.Follows+1 || !contained.Container ||
		carried.Sequence != alone.Follows+2 || carried.Carrier != "EnterLocalSight" || carried.Container ||
		joined.Sequence != alone.Follows+3 || joined.Fragments != 3 || joined.Carrier != "" {
		t.Errorf("%+v", lines)
	}

	folder := dt.SpectatorFolder(replay.Segment{ID: 1, Data: dt.Records(1, levelUp)}).Folder(t)
	recorded := dt.ParseLines[wireLine](t, succeed(t, folder, "-b", "4.20", "--bytes", "--json"))[0].Wire
	if recorded.Record != "chunk" || recorded.Delivery != "" {
		t.Errorf("a replay has %+v", recorded)
	}
}

func TestBytesNameTheLengthOfATally(t *testing.T) {
	c := withPlayers()
	c.Send(builds.ChampionStats, firstChampion, dt.Tallies(tables.ClassicTallies, dt.Fields{"name": []byte("Ada")}))
	if out := succeed(t, c.File(t), "-m", "ChampionStats", "--bytes", "-o", "csv"); !strings.Contains(out, ",03 00,,framing,name.length,3\n") {
		t.Error(out)
	}
}

func TestBytesHideSecrets(t *testing.T) {
	c := withPlayers("Ada")
	secret := bytes.Repeat([]byte("Z"), 40)
	c.Send(builds.MustMessage("StreamMetadata"), 0, dt.U32(0), secret)
	for _, format := range []string{"table", "json", "csv", "pcapng"} {
		out := succeed(t, c.File(t), "-m", "StreamMetadata", "--bytes", "-o", format)
		if !strings.Contains(out, "secret") || strings.Contains(out, "ZZ") || strings.Contains(out, "5a5a") || strings.Contains(out, "5a 5a") {
			t.Errorf("%s: %s", format, out)
		}
	}
}
