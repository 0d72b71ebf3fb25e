// Package dissecttest makes game traffic for tests: a server and its clients,
// in any build, enciphered and framed as ENet does it.
package dissecttest

import (
	"bytes"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/riftcap/riftcap/dissect/capture"
)

// A Capture collects datagrams. A test may drop, double or reorder them.
type Capture struct {
	Datagrams []capture.Datagram
	// Now stamps the next datagram.
	Now time.Time
}

// New begins an empty capture.
func New() *Capture { return &Capture{Now: time.Date(2014, 7, 20, 18, 0, 0, 0, time.UTC)} }

// Wait lets time pass. It does not pass otherwise.
func (c *Capture) Wait(d time.Duration) { c.Now = c.Now.Add(d) }

// Add records a datagram.
func (c *Capture) Add(from, to netip.AddrPort, payload []byte) {
	c.Datagrams = append(c.Datagrams, capture.Datagram{Frame: len(c.Datagrams) + 1, Time: c.Now, Src: from, Dst: to, Payload: payload})
}

// Missed runs send and leaves out what it sends, as a capture that missed it would.
func (c *Capture) Missed(send func()) (missed []capture.Datagram) {
	before := len(c.Datagrams)
	send()
	missed = append(missed, c.Datagrams[before:]...)
	c.Datagrams = c.Datagrams[:before]
	return missed
}

// Arrive records datagrams that were sent earlier as coming now.
func (c *Capture) Arrive(late []capture.Datagram) {
	for _, d := range late {
		c.Add(d.Src, d.Dst, d.Payload)
	}
}

// Pcap is the capture as a file's bytes.
func (c *Capture) Pcap() []byte {
	var file bytes.Buffer
	w := capture.NewWriter(&file)
	for i := range c.Datagrams {
		w.Write(&c.Datagrams[i])
	}
	must(w.Flush())
	return file.Bytes()
}

// File saves the capture for the length of a test, and gives its path.
func (c *Capture) File(t testing.TB) string {
	path := filepath.Join(t.TempDir(), "test.pcap")
	must(os.WriteFile(path, c.Pcap(), 0o600))
	return path
}

// Root is the top of the repository.
func Root() string { return root }

// root is found before any test can change the working directory, which begins as its package's.
var root = func() string {
	dir, err := os.Getwd()
	must(err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Duel is the path of the real capture that the repository holds.
func Duel() string { return filepath.Join(Root(), "testdata", "duel.pcap.gz") }

// Shared is the path of a file in ../shared, where other people's data stays. The test is skipped if it is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the reference data ../shared/%s is not here", name)
	}
	return path
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
