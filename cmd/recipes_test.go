package cmd

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

// TestStuckCaptureIsCurrent makes the capture for the recipe about a client that is stuck loading.
// Its server gives the champion the wrong seat.
func TestStuckCaptureIsCurrent(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000)
	lines := dt.Before(c.Joining("CLASSIC", 0x40000001), "ClientReady")
	lines[len(dt.Before(lines, "CreateChampion"))].Fields["clientId"] = dt.U32(1)
	c.Handshake()
	c.Say(lines...)
	c.Idle(30 * time.Second)
	keepCurrent(t, filepath.Join(dt.Root(), "testdata", "stuck.pcap"), string(c.Pcap()))
}

func TestCheckBlamesAServerThatOnlyAcknowledges(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000)
	c.Handshake()
	c.Say(dt.Before(c.Joining("CLASSIC", 0x40000001), "Registered")...)
	c.Idle(40 * time.Second)
	if r := run(t, "check", c.File(t)); r.status != exitFindings || !strings.Contains(r.stdout, "still waiting for a Registered") {
		t.Errorf("exit status %d\n%s%s", r.status, r.stdout, r.stderr)
	}
}
