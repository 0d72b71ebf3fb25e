package cmd

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/riftcap/riftcap/dissect/dissecttest"
)

var update = flag.Bool("update", false, "rewrite the expected output in the transcripts and the generated docs")

func TestMain(m *testing.M) {
	if len(os.Args) > 0 && !strings.HasSuffix(strings.TrimSuffix(os.Args[0], ".exe"), "riftcap") {
		// The user's own key must not reach the tests.
		_ = os.Unsetenv(keyVariable)
	}
	testscript.Main(m, map[string]func(){"riftcap": func() { os.Exit(Main()) }})
}

// TestTranscripts runs testdata/*.txtar, in which $DUEL is the repository's capture.
func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("DUEL", dissecttest.Duel())
			return nil
		},
	})
}

// A result is what a command line gave.
type result struct {
	stdout, stderr string
	status         int
}

// run runs riftcap in this process.
func run(t testing.TB, args ...string) result { return runWithInput(t, "", args...) }

func runWithInput(t testing.TB, stdin string, args ...string) result {
	var stdout, stderr strings.Builder
	status := execute(t.Context(), append([]string{}, args...), strings.NewReader(stdin), &stdout, &stderr)
	return result{stdout.String(), stderr.String(), status}
}

// succeed runs riftcap and gives its output, which must come with exit status 0.
func succeed(t testing.TB, args ...string) string {
	t.Helper()
	r := run(t, args...)
	if r.status != 0 {
		t.Fatalf("riftcap %s: exit status %d\n%s", strings.Join(args, " "), r.status, r.stderr)
	}
	return r.stdout
}
