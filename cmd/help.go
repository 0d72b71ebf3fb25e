package cmd

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A command names its group in --help with one of these as its GroupID.
const (
	matchCommands   = "match"
	serverCommands  = "server"
	supportCommands = "support"
)

var commandGroups = []*cobra.Group{
	{ID: matchCommands, Title: "Study a match"},
	{ID: serverCommands, Title: "Test a server"},
	{ID: supportCommands, Title: "Look things up and set up"},
}

// A flagGroup is a heading in --help. Flags that are added to none come first, as the command's own.
type flagGroup string

const (
	ownGroup     flagGroup = "Flags"
	rulesGroup   flagGroup = "Choose the rules"
	selectGroup  flagGroup = "Choose what to see"
	outputGroup  flagGroup = "Choose how it is written"
	decodeGroup  flagGroup = "Decipher and decode"
	captureGroup flagGroup = "Capture live and save"
	aboutGroup   flagGroup = "About riftcap"
)

var flagGroups = []flagGroup{ownGroup, rulesGroup, selectGroup, outputGroup, decodeGroup, captureGroup, aboutGroup}

const groupAnnotation = "group"

// add puts flags that have just been declared under the heading.
func (g flagGroup) add(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		flags := cmd.Flags()
		if flags.Lookup(name) == nil {
			flags = cmd.PersistentFlags()
		}
		cobra.CheckErr(flags.SetAnnotation(name, groupAnnotation, []string{string(g)}))
	}
}

func groupOf(flag *pflag.Flag) flagGroup {
	if named := flag.Annotations[groupAnnotation]; len(named) > 0 {
		return flagGroup(named[0])
	}
	if len(flag.Annotations[cobra.FlagSetByCobraAnnotation]) > 0 {
		return aboutGroup
	}
	return ownGroup
}

// writeUsage is the part of --help that follows a command's description.
func writeUsage(cmd *cobra.Command) error {
	var text strings.Builder
	section := func(title, body string) {
		if body != "" {
			fmt.Fprintf(&text, "\n%s:\n%s\n", title, strings.TrimRight(body, "\n"))
		}
	}
	usage := "  " + cmd.UseLine()
	if cmd.HasAvailableSubCommands() {
		usage += "\n  " + cmd.CommandPath() + " COMMAND ...     (add --help for a command's own flags)"
	}
	section("Usage", usage)
	section("Examples", cmd.Example)
	for _, group := range cmd.Groups() {
		section(group.Title, listCommands(cmd, group.ID))
	}
	section("Commands", listCommands(cmd, ""))
	for _, group := range flagGroups {
		section(string(group), listFlags(cmd, group))
	}
	_, err := io.WriteString(cmd.OutOrStderr(), strings.TrimPrefix(text.String(), "\n"))
	return err
}

func listCommands(parent *cobra.Command, group string) (list string) {
	for _, cmd := range parent.Commands() {
		if cmd.GroupID == group && (cmd.IsAvailableCommand() || cmd.Name() == "help") {
			list += fmt.Sprintf("  %-*s %s\n", cmd.NamePadding(), cmd.Name(), cmd.Short)
		}
	}
	return list
}

func listFlags(cmd *cobra.Command, group flagGroup) string {
	const width = 100
	var members pflag.FlagSet
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if groupOf(flag) == group {
			members.AddFlag(flag)
		}
	})
	return members.FlagUsagesWrapped(width)
}
