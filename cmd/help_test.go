package cmd

import (
	"runtime/debug"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestHelpListsEveryCommandAndFlagOnce(t *testing.T) {
	root := Root()
	overview := succeed(t, "--help")
	for _, cmd := range append(root.Commands(), root) {
		help := overview
		if cmd != root {
			if help = succeed(t, cmd.Name(), "--help"); strings.Count(overview, cmd.Short) != 1 {
				t.Errorf("%s is not listed once", cmd.Name())
			}
		}
		_, flags, _ := strings.Cut(help, "Usage:")
		cmd.Flags().AddFlagSet(root.PersistentFlags())
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			listed := strings.Count(flags, "\n      --"+flag.Name+" ") + strings.Count(flags, "\n  -"+flag.Shorthand+", --"+flag.Name+" ")
			if (listed == 1) == flag.Hidden {
				t.Errorf("%s lists --%s %d times", cmd.Name(), flag.Name, listed)
			}
		})
	}
}

func TestVersionIsTheToolchains(t *testing.T) {
	for recorded, want := range map[string]string{
		"v0.2.0": "0.2.0",
		"v0.0.0-20270102175300-2c80d79aaaaa+dirty": "0.0.0-20270102175300-2c80d79aaaaa+dirty",
		"(devel)": "unknown (built without version information)",
	} {
		if got := version(&debug.BuildInfo{Main: debug.Module{Version: recorded}}, true); got != want {
			t.Errorf("%s: got %q", recorded, got)
		}
	}
}
