package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

func newViewCommands() []*cobra.Command {
	return []*cobra.Command{newSummaryCommand(), newEventsCommand(), newStateCommand(), newScoreboardCommand(), newTimelineCommand(), newReportCommand()}
}

// viewFlags are the common flags as a view takes them.
type viewFlags struct {
	commonFlags
	// refused gives the reason for each common flag that means nothing to the view.
	refused map[string]string
	at      string
}

const (
	usesEveryMessage = "it reads all the messages that it needs; to see one, use riftcap INPUT -m MESSAGE"
	showsOneMoment   = "it shows one moment; give --at TIME"
	showsChampions   = "it shows only champions; choose among them with --unit"
)

func (f *viewFlags) register(cmd *cobra.Command, refused map[string]string) {
	f.commonFlags.register(cmd)
	f.refused = refused
	for name := range refused {
		cobra.CheckErr(cmd.Flags().MarkHidden(name))
	}
}

// registerAt adds --at, for which --to is another name.
func (f *viewFlags) registerAt(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.at, "at", "", "show the match at this `TIME`: 750, 12:30 or 12m30s (default: the end)")
	selectGroup.add(cmd, "at")
	cobra.CheckErr(cmd.Flags().MarkHidden("to"))
}

func (f *viewFlags) prepare(cmd *cobra.Command, args []string) (*job, error) {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(f.refused)) {
		if cmd.Flags().Changed(name) {
			faults = append(faults, fmt.Errorf("%s takes no --%s: %s", cmd.Name(), name, f.refused[name]))
		}
	}
	if cmd.Flags().Changed("at") {
		if cmd.Flags().Changed("to") {
			faults = append(faults, errors.New("--at and --to mean the same here; give one of them"))
		}
		_, err := filter.ParseClock("--at", f.at)
		faults, f.filter.To = append(faults, err), f.at
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return f.commonFlags.prepare(cmd, args)
}

// fieldsAmong gives, for each name after --field, its first field that a view can show, or else the view's complaint.
func (f *viewFlags) fieldsAmong(complaint string, sorts ...func(*tables.Field) bool) (found []*tables.Field, err error) {
	for _, name := range f.filter.Fields {
		// The name may also be blank, or that of a message's field, which no view shows.
		namesakes, unknown := filter.Lookup("field", []string{filter.ValueName(name)}, tables.Fields(), func(f *tables.Field) string { return f.Name })
		var field *tables.Field
		for _, isOfSort := range sorts {
			if i := slices.IndexFunc(namesakes, isOfSort); i >= 0 {
				field = cmp.Or(field, namesakes[i])
			}
		}
		if field == nil && (unknown != nil || len(namesakes) > 0) {
			return nil, fmt.Errorf("%q %s", name, complaint)
		}
		if field != nil && !slices.Contains(found, field) {
			found = append(found, field)
		}
	}
	return found, nil
}

func isTally(f *tables.Field) bool { return slices.Contains(tables.AllTallies, f) }

func isReplicated(f *tables.Field) bool { return !isTally(f) }

func (j *job) viewOutput() *view.Output {
	out := view.NewOutput(j.out, j.format, j.color)
	out.Say, out.NamesFiles = j.say, j.namesFiles()
	return out
}

// unitsOrElse selects the units that the user named, or else those of some kinds.
func (j *job) unitsOrElse(kinds ...tables.Kind) func(*dissect.Unit) bool {
	if j.filter.NamesUnits() {
		return j.filter.Unit
	}
	return func(u *dissect.Unit) bool { return slices.Contains(kinds, u.Kind) }
}

// champions selects the champions among the units that the user named.
func (j *job) champions(u *dissect.Unit) bool { return u.Kind == tables.Champion && j.filter.Unit(u) }
