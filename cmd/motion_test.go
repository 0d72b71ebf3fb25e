package cmd

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

func TestSumIsNullWhileAChampionIsMissing(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000).Join("CLASSIC")
	for i, side := range []int{tables.Blue, tables.Blue, tables.Purple, tables.Purple} {
		c.Champion(firstChampion+uint32(i), fmt.Sprint("Champion", i), "Player", side, 0)
	}
	c.Sync(0)
	for i := range uint32(3) {
		c.Replicate(i+1, dt.Entry(firstChampion+i, dt.Run(0, 1, dt.Measured(100))))
	}
	c.Wait(time.Second)
	c.Send(builds.LeaveSight, firstChampion+1)
	var got []string
	for _, row := range csvRows(t, succeed(t, "timeline", c.File(t), "-u", "blue,purple", "-F", "gold", "-o", "csv")) {
		got = append(got, row["name"]+"="+row["value"])
	}
	if want := "blue=200 blue="; strings.Join(got, " ") != want {
		t.Errorf("the sums are %q, want %q", got, want)
	}
}

func TestTimelineAndStateAgreeOnAPosition(t *testing.T) {
	sample := csvRows(t, succeed(t, "timeline", dt.Duel(), "-u", "Ezreal", "-F", "position", "--every", "60", "--from", "60", "-o", "csv"))[0]
	state := csvRows(t, succeed(t, "state", dt.Duel(), "-u", "Ezreal", "-F", "position", "--at", "60.000", "-o", "csv"))
	if sample["value.x"] == "" || sample["value.x"] != state[0]["value"] || sample["value.z"] != state[1]["value"] {
		t.Errorf("timeline has %v and state %v", sample, state)
	}
}

func TestWatchNeedsLiveInputAndATerminal(t *testing.T) {
	for input, want := range map[string]string{dt.Duel(): "needs live input", "-": "on a terminal"} {
		if got := fmt.Sprint(run(t, "state", input, "--watch")); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", input, got)
		}
	}
}

func TestScreenNeitherWrapsNorScrolls(t *testing.T) {
	frame := fitScreen(strings.Repeat(strings.Repeat("x", 100)+"\n", 30), 80, 10)
	if strings.Count(frame, "\n") != 9 || strings.Contains(frame, strings.Repeat("x", 80)) || !strings.Contains(frame, "21 more lines") {
		t.Errorf("the frame is %q", frame)
	}
}

func TestMapIsGivenForACaptureThatDoesNotTellIt(t *testing.T) {
	capture := dt.New()
	late := scene{capture.Client("4.20.0.315", 50000)}
	late.Connect()
	late.Champion(annieID, "Annie", "Two", tables.Purple, 1)
	late.Sync(60)
	late.walk()
	file := capture.File(t)
	says(t, run(t, "state", file).stderr, "no positions", "--map")
	says(t, succeed(t, "state", file, "--json", "--map", "1"), `"position":{"x":5001,"z":6001}`)
	says(t, succeed(t, file, "--json", "-m", "WaypointGroup", "--map", "1"), `{"x":5001,"z":6001}`)
	says(t, run(t, "state", file, "--map", "5").stderr, "map 5 is not known", "8, 10")

	stated := newScene("4.20.0.315")
	stated.walk()
	says(t, succeed(t, stated.File(t), "--json", "-m", "WaypointGroup", "--map", "8"), `{"x":5001,"z":6001}`)
}
