// Package cmd is riftcap's command line.
package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/cmd/internal/encode"
)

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
	out, stderr := &destination{stdout: stdout}, newKeyHider(stderr, args)
	root := newRoot(out)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetErr(stderr)
	err := without(root.ExecuteContext(ctx), readerLeft)
	if failed := out.close(without(err, is(errFindings)) == nil); failed != nil {
		err = errors.Join(without(err, is(errFindings)), failed)
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return exitFindings
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		if !strings.HasPrefix(line, " ") {
			line = "riftcap: " + line
		}
		_, _ = fmt.Fprintln(stderr, encode.Plain(line))
	}
	return exitTrouble
}

// Root gives the tree of commands, from which the manual pages are made.
func Root() *cobra.Command { return newRoot(&destination{stdout: os.Stdout}) }

func newRoot(out *destination) *cobra.Command {
	root := newStreamCommand()
	root.Version = version(debug.ReadBuildInfo())
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(adviseOnFlag)
	root.SetUsageFunc(writeUsage)
	root.AddGroup(commandGroups...)
	root.SetHelpCommandGroupID(supportCommands)
	root.SetCompletionCommandGroupID(supportCommands)
	root.AddCommand(newViewCommands()...)
	root.AddCommand(newCheckCommand(), newDiffCommand(), newDecodeCommand(), newTablesCommand())
	out.register(root)
	return root
}
