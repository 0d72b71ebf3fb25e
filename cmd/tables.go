package cmd

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/reference"
)

type tablesFlags struct {
	output outputFlags
	filter filter.Options
	build  string
}

func sectionName(s reference.Section) string { return s.Name }

func newTablesCommand() *cobra.Command {
	var flags tablesFlags
	cmd := &cobra.Command{
		Use:     "tables [builds|commands|messages|units|tallies]...",
		GroupID: supportCommands,
		Short:   "List the builds, or a build's commands, unit tables and tallies",
		Long: `tables prints what riftcap knows about the protocol. By itself it lists the builds,
with how much is known of each and what the evidence is. With -b it lists that
build's commands, message fields, unit stats and tallies.`,
		Example: `  riftcap tables
  riftcap tables -b 4.20
  riftcap tables -b 4.13 --kind champion
  riftcap tables -b 4.10 commands -o csv`,
		ValidArgs: namesOf(reference.Sections, sectionName),
		Args:      cobra.ArbitraryArgs,
		RunE:      flags.run,
	}
	cmd.Flags().SortFlags = false
	registerBuild(cmd, &flags.build, "the `BUILD` to list (default "+builds.Everything.To.String()+" for all but the list of builds)")
	selectGroup.add(cmd, "build")
	flags.output.register(cmd)
	registerNames(cmd, &flags.filter)
	return cmd
}

func (t *tablesFlags) run(cmd *cobra.Command, args []string) error {
	o, outputErr := t.output.prepare(cmd)
	f, filterErr := filter.New(t.filter)
	if err := errors.Join(outputErr, filterErr); err != nil {
		return err
	}
	if len(args) == 0 {
		args = t.impliedSections(f)
	}
	if _, err := builds.Named(args[0]); err == nil {
		return fmt.Errorf("give the build with -b, as in riftcap tables -b %s", args[0])
	}
	sections, err := filter.Lookup("list", args, reference.Sections, sectionName)
	if err != nil {
		return err
	}
	of, err := t.chosenBuilds()
	if err != nil {
		return err
	}
	var sheets []reference.Sheet
	for _, section := range sections {
		if sheet := section.Make(of, f); len(sheet.Rows) > 0 {
			sheets = append(sheets, sheet)
		}
	}
	if err := reference.Write(o.out, sheets, o.format, o.color); err != nil {
		return err
	}
	if len(sheets) == 0 {
		o.say("nothing of that is known for build %s", of[0])
	} else if t.build == "" && slices.Equal(args, []string{"builds"}) {
		o.say("riftcap tables -b BUILD lists a build's commands, unit tables and tallies")
	}
	return nil
}

func (t *tablesFlags) impliedSections(f *filter.Filter) []string {
	switch {
	case len(f.Messages) > 0:
		return []string{"commands", "messages"}
	case len(f.Kinds) > 0:
		return []string{"units"}
	case len(f.Fields) > 0:
		return []string{"messages", "units", "tallies"}
	case t.build == "":
		return []string{"builds"}
	}
	return namesOf(reference.Sections, sectionName)
}

// chosenBuilds is the one that was named, or all from the newest back.
func (t *tablesFlags) chosenBuilds() (of []*builds.Build, err error) {
	if t.build != "" {
		b, err := builds.Named(t.build)
		return []*builds.Build{b}, err
	}
	for _, patch := range slices.Backward(builds.Patches()) {
		of = append(of, builds.Of(patch))
	}
	return of, nil
}
