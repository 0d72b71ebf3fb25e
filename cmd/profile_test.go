package cmd

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

// BenchmarkCommands runs the usual commands in this process. Its CPU profile is default.pgo, as docs/performance.md describes.
func BenchmarkCommands(b *testing.B) {
	for _, name := range []string{"emulator-two-keys", "riot-4.13-5v5"} {
		reference := dt.CaseNamed(b, name)
		reference.File = unzipped(b, reference.File)
		for _, line := range []string{"--json", "-o csv", "-o table", "--all --json", "--all", "scoreboard", "state", "events", "check", "report"} {
			b.Run(name+" "+line, func(b *testing.B) { repeat(b, slices.Concat(strings.Fields(line), reference.Args())...) })
		}
	}
	b.Run("diff", func(b *testing.B) { repeat(b, "diff", dt.Duel(), dt.Shared(b, "captures/riot-3.8.rofl")) })
	b.Run("replay", func(b *testing.B) { repeat(b, "scoreboard", dt.Shared(b, "captures/riot-3.8.rofl")) })
}

func repeat(b *testing.B, args ...string) {
	for b.Loop() {
		var stderr strings.Builder
		if execute(b.Context(), args, nil, io.Discard, &stderr) == exitTrouble {
			b.Fatal(stderr.String())
		}
	}
}

// unzipped gives a plain copy of a file, so that unpacking does not crowd the profile.
func unzipped(b *testing.B, path string) string {
	copied := filepath.Join(b.TempDir(), "plain.pcap")
	if err := os.WriteFile(copied, gunzip(b, path), 0o600); err != nil {
		b.Fatal(err)
	}
	return copied
}
