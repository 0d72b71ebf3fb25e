package cmd

import (
	"bytes"
	"fmt"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/gopacket/pcapgo"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/dissect/replay"
)

// tshark gives some fields of each packet that a display filter lets through.
func tshark(t *testing.T, pcapng, filter string, fields ...string) string {
	t.Helper()
	if _, err := exec.LookPath("tshark"); err != nil {
		t.Skip("tshark is not installed")
	}
	args := []string{"-r", "-", "-n", "-Y", filter, "-T", "fields", "-E", "separator=/s"}
	for _, field := range fields {
		args = append(args, "-e", field)
	}
	command := exec.CommandContext(t.Context(), "tshark", args...)
	command.Stdin = strings.NewReader(pcapng)
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(out), "\r", "")
}

func TestWiresharkShowsEachMessageAsItCame(t *testing.T) {
	type line struct {
		Frame                   int
		Time                    time.Time
		Client, Sender, Message string
	}
	var want strings.Builder
	for _, l := range dt.ParseLines[line](t, succeed(t, dt.Duel(), "--all", "-c", "3000", "--json")) {
		ports := []uint16{5119, netip.MustParseAddrPort(l.Client).Port()}
		if l.Sender == "client" {
			ports[0], ports[1] = ports[1], ports[0]
		}
		fmt.Fprintf(&want, "%d %d.%09d 127.0.0.1 %d %d %s/JSON\n", l.Frame, l.Time.Unix(), l.Time.Nanosecond(), ports[0], ports[1], l.Message)
	}
	got := tshark(t, succeed(t, dt.Duel(), "--all", "-c", "3000", "-o", "pcapng"), `json.path == "/netId" && !_ws.malformed`,
		"exported_pdu.orig_fno", "frame.time_epoch", "exported_pdu.ipv4_src", "exported_pdu.src_port", "exported_pdu.dst_port", "_ws.col.Protocol")
	if got != want.String() {
		t.Errorf("tshark shows\n%.400s\nand not\n%.400s", got, want.String())
	}
}

func TestWiresharkReadsIPv6ReplaysAndHugeMessages(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000)
	c.Address, c.Server = netip.MustParseAddrPort("[2001:db8::1]:50000"), netip.MustParseAddrPort("[2001:db8::2]:5119")
	c.Join("CLASSIC")
	c.Send(builds.LevelUp, firstChampion, make([]byte, 200_000))
	c.Send(builds.LevelUp, firstChampion, []byte{7, 1})
	const level7 = `json.path_with_value == "/level:7"`
	got := tshark(t, succeed(t, c.File(t), "-m", "LevelUp", "-o", "pcapng"), level7+` || json.path == "/error"`, "frame.number", "exported_pdu.ipv6_dst")
	if got != "1 2001:db8::1\n2 2001:db8::1\n" {
		t.Errorf("the capture gives %q", got)
	}
	folder := dt.SpectatorFolder(replay.Segment{ID: 1, Data: dt.Records(1, c.Message(builds.LevelUp, firstChampion, []byte{7, 1}))}).Folder(t)
	if got := tshark(t, succeed(t, folder, "-b", "4.20", "-o", "pcapng"), level7, "_ws.col.Protocol"); got != "LevelUp/JSON\n" {
		t.Errorf("the replay gives %q", got)
	}
}

func TestPcapngFlowsThroughAPipe(t *testing.T) {
	stdin, feed := io.Pipe()
	shown, stdout := io.Pipe()
	done := make(chan int)
	go func() {
		done <- execute(t.Context(), []string{"-", "-m", "Replication", "-o", "pcapng"}, stdin, stdout, io.Discard)
	}()
	// Each read would wait for ever if what it reads were held back until the input ends.
	packets, err := pcapgo.NewNgReader(shown, pcapgo.DefaultNgReaderOptions)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := feed.Write(withPlayers("Ada").Pcap()); err != nil {
		t.Fatal(err)
	}
	if data, _, err := packets.ReadPacketData(); err != nil || !bytes.Contains(data, []byte(`"gold":475`)) {
		t.Errorf("%q, %v", data, err)
	}
	if _ = feed.Close(); <-done != 0 {
		t.Error("it failed")
	}
}

func TestPcapngIsToldFromACapture(t *testing.T) {
	input, out := withPlayers("Ada").File(t), filepath.Join(t.TempDir(), "clear.pcapng")
	succeed(t, input, "-o", "pcapng", "--out", out)
	succeed(t, input, "-o", "pcapng", "--out", out, "--from", "99:00")
	if r := run(t, out); r.status != exitTrouble || !strings.Contains(r.stderr, "written by riftcap -o pcapng") {
		t.Error(r.stderr)
	}

	var recorded bytes.Buffer
	w, err := pcapgo.NewNgWriter(&recorded, 1)
	if err != nil || w.Flush() != nil || os.WriteFile(out, recorded.Bytes(), 0o600) != nil {
		t.Fatal("no capture was made")
	}
	if r := run(t, input, "-o", "pcapng", "--out", out); r.status != exitTrouble || !strings.Contains(r.stderr, "does not overwrite") {
		t.Errorf("a capture was overwritten: %s", r.stderr)
	}
}

func TestOtherCommandsRefusePcapng(t *testing.T) {
	for _, args := range [][]string{{"summary", dt.Duel()}, {"check", dt.Duel()}, {"tables"}, {"decode", "3f190000400601"}} {
		if r := run(t, append(args, "-o", "pcapng")...); r.status != exitTrouble || r.stdout != "" || !strings.Contains(r.stderr, "cannot write pcapng") {
			t.Errorf("%s: %s", args[0], r.stderr)
		}
	}
}

func TestPcapngAndBytesDoNotAllocate(t *testing.T) {
	c := withPlayers("Ada")
	c.Send(builds.LevelUp, firstChampion, []byte{2, 1})
	for _, options := range []render.Options{
		{Format: render.Pcapng}, {Format: render.Table, Bytes: true}, {Format: render.JSON, Bytes: true}, {Format: render.CSV, Bytes: true},
	} {
		out, events := render.NewStream(io.Discard, options), 0
		d := dissect.Dissector{Messages: builds.SetOf(builds.Replication, builds.LevelUp)}
		match.Follow(&d, func(e *match.Event) error {
			if events++; testing.AllocsPerRun(500, func() { _ = out.Write(e) }) > 0 {
				t.Errorf("%+v allocates for %s", options, e.Type)
			}
			return nil
		})
		if _, err := d.Read(t.Context(), dissect.File(c.File(t))); err != nil || events != 2 {
			t.Fatal(events, err)
		}
	}
}
