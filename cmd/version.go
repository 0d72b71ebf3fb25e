package cmd

import (
	"runtime/debug"
	"strings"
)

// version is what the Go toolchain recorded: a release's tag, or else a
// pseudo-version that ends in the revision, with +dirty for uncommitted changes.
func version(info *debug.BuildInfo, ok bool) string {
	if !ok || !strings.HasPrefix(info.Main.Version, "v") {
		return "unknown (built without version information)"
	}
	return strings.TrimPrefix(info.Main.Version, "v")
}
