// Package cmd is riftcap's command line.
package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
)

const version = "0.1.0"

// The exit statuses besides 0.
const (
	exitFindings = 1
	exitTrouble  = 2
)

// errFindings ends a command that has printed errors of the server's, and has nothing to add.
var errFindings = errors.New("the server breaks the protocol")

// Main runs the program's command line and gives its exit status.
func Main() int {
	// A reader that leaves, as head does, then shows as an error and not as a signal.
	signal.Ignore(syscall.SIGPIPE)
	return execute(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil || readerLeft(err):
		return 0
	case errors.Is(err, errFindings):
		return exitFindings
	}
	for line := range strings.SplitSeq(hideKeys(err.Error(), args), "\n") {
		if !strings.HasPrefix(line, " ") {
			line = "riftcap: " + line
		}
		_, _ = fmt.Fprintln(stderr, render.Plain(line))
	}
	return exitTrouble
}

func newRoot() *cobra.Command {
	root := newStreamCommand()
	root.Version = fullVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(newViewCommands()...)
	root.AddCommand(newCheckCommand(), newDecodeCommand(), newTablesCommand())
	return root
}

func fullVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (%.12s)", version, setting.Value)
			}
		}
	}
	return version
}

func readerLeft(err error) bool {
	const windowsBrokenPipe, windowsPipeClosing = 109, 232
	errno, _ := errors.AsType[syscall.Errno](err)
	return errno == syscall.EPIPE || runtime.GOOS == "windows" && (errno == windowsBrokenPipe || errno == windowsPipeClosing)
}

// hideKeys keeps an error from repeating a key that was typed in the wrong place.
func hideKeys(message string, args []string) string {
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") && len(arg) > len("-k") {
			// A flag's value follows an equals sign, or its letter.
			_, value, _ := strings.Cut(arg, "=")
			arg = value + " " + arg[len("-k"):]
		}
		for _, word := range strings.FieldsFunc(arg, func(r rune) bool { return r == ' ' || r == ',' }) {
			if _, err := os.Stat(word); err != nil && dissect.LooksLikeKey(word) {
				message = strings.ReplaceAll(message, word, "(a key, which belongs after --key)")
			}
		}
	}
	return message
}
