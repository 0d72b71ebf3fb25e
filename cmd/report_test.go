package cmd

import (
	"context"
	"html"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

// browse opens a page in headless Chromium, and gives the document as the browser built it and a picture of it.
func browse(t *testing.T, page string) (document string, picture image.Image) {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("there is no chromium on PATH")
	}
	var others atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			others.Add(1)
		}
		_, _ = w.Write([]byte(page))
	}))
	defer server.Close()

	// Chromium's helpers may still be writing when it has ended, which t.TempDir would take for a failure.
	dir, err := os.MkdirTemp("", "riftcap-browser")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	shot := filepath.Join(dir, "report.png")
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + dir, "--window-size=1200,1500", "--screenshot=" + shot, "--dump-dom", server.URL,
	}
	if os.Geteuid() == 0 {
		args = append([]string{"--no-sandbox"}, args...)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	built, err := exec.CommandContext(ctx, chromium, args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	if others.Load() > 0 {
		t.Errorf("the page asked for %d other files", others.Load())
	}
	file, err := os.Open(shot)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if picture, err = png.Decode(file); err != nil {
		t.Fatal(err)
	}
	return string(built), picture
}

// columnsWith counts the picture's columns in which a colour occurs.
func columnsWith(picture image.Image, rgb uint32) (count int) {
	near := func(got, want uint32) bool { return max(got>>8, want&0xFF)-min(got>>8, want&0xFF) < 40 }
	for x := range picture.Bounds().Dx() {
		for y := range picture.Bounds().Dy() {
			if r, g, b, _ := picture.At(x, y).RGBA(); near(r, rgb>>16) && near(g, rgb>>8) && near(b, rgb) {
				count++
				break
			}
		}
	}
	return count
}

func TestReportInABrowser(t *testing.T) {
	document, picture := browse(t, succeed(t, "report", dt.Duel()))
	if charts := strings.Count(document, "<svg"); charts != 3 {
		t.Errorf("the page has %d charts, not 3", charts)
	}
	for _, text := range []string{"Zoë Þórsdóttir", "Gold earned, estimated", "Gold difference", "Gold by source", "127.0.0.1:49848"} {
		if !strings.Contains(document, text) {
			t.Errorf("the page lacks %q", text)
		}
	}
	// Only the curves take a side's colour across the page.
	for side, rgb := range map[string]uint32{"blue": 0x2563eb, "purple": 0xa21caf} {
		if columns := columnsWith(picture, rgb); columns < picture.Bounds().Dx()/2 {
			t.Errorf("%s shows in only %d columns", side, columns)
		}
	}
}

func TestBrowserShowsMarkupInANameAsText(t *testing.T) {
	document, _ := browse(t, succeed(t, "report", playGold(markupName, 1, 2).File(t)))
	if strings.Contains(document, "<script") || !strings.Contains(document, html.EscapeString(markupName)) {
		t.Errorf("the name is not shown as text:\n%s", document)
	}
}
