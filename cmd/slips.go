package cmd

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/riftcap/riftcap/cmd/internal/filter"
)

// tsharkFlags says what to type in place of the flags that tshark's users reach for.
var tsharkFlags = map[string]string{
	"r": "give the file without a flag",
	"Y": "use --where for a display filter",
	"T": "use -o to choose the format",
}

// adviseOnFlag adds to an error in the flags what the user may have meant.
func adviseOnFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if hint := hintForFlag(cmd, unknown); hint != "" {
			return fmt.Errorf("%w%s", err, hint)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

func hintForFlag(cmd *cobra.Command, unknown *pflag.NotExistError) string {
	name, letters := unknown.GetSpecifiedName(), unknown.GetSpecifiedShortnames()
	switch {
	case tsharkFlags[letters] != "":
		return "; " + tsharkFlags[letters]
	case offersFlag(cmd, letters):
		return "; did you mean --" + letters + "?"
	case letters != "":
		return ""
	}
	var owners []string
	if offersFlag(cmd.Root(), name) {
		owners = append(owners, "riftcap without a command")
	}
	for _, other := range cmd.Root().Commands() {
		if offersFlag(other, name) {
			owners = append(owners, other.CommandPath())
		}
	}
	if len(owners) > 0 {
		return "; it is a flag of " + strings.Join(owners, ", ")
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, flag.Name)
		}
	})
	return strings.Replace(filter.Choices(name, names), "did you mean ", "did you mean --", 1)
}

func offersFlag(cmd *cobra.Command, name string) bool {
	flag := cmd.Flags().Lookup(name)
	return flag != nil && !flag.Hidden
}

// misplacedCommand finds, among the main command's inputs, a command that is misspelt or does not come first.
func misplacedCommand(root *cobra.Command, paths []string) error {
	const slips = 2
	root.SuggestionsMinimumDistance = slips
	for i, path := range paths {
		if _, err := os.Stat(path); err == nil || path == "-" {
			continue
		}
		switch near := root.SuggestionsFor(path); {
		case slices.Contains(near, path):
			return fmt.Errorf("the command comes first, as in riftcap %s INPUT", path)
		case i == 0 && len(near) > 0:
			return fmt.Errorf("there is no file or command %q; did you mean riftcap %s?", path, near[0])
		case i == 0 && offersFlag(root, path):
			return fmt.Errorf("there is no file or command %q; did you mean --%s?", path, path)
		}
	}
	return nil
}
