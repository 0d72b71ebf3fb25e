package cmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func newTimelineCommand() *cobra.Command {
	var (
		flags viewFlags
		every string
	)
	cmd := &cobra.Command{
		Use:     "timeline INPUT... -F FIELD",
		GroupID: matchCommands,
		Short:   "Chart a stat, a tally or positions over the match",
		Long: `timeline follows a stat or a tally through the match, for the champions unless you
give --unit or --kind. It draws a chart, or lists every change in JSON or CSV.
With --every it takes samples instead. While no client can see a unit, its chart
has a gap and its value is null or empty.

-F position follows where units go, and draws a small map for each.
-u blue and -u purple give the sum over that side's champions.`,
		Example: `  riftcap timeline match.pcap -F gold
  riftcap timeline match.pcap -F health -u Ezreal --from 12:00 --to 13:00
  riftcap timeline match.pcap -u blue,purple -F experience
  riftcap timeline match.pcap -F position --to 5:00
  riftcap timeline match.pcap -F gold,experience --every 10s -o csv`,
		RunE: func(cmd *cobra.Command, args []string) error {
			position := takeName(&flags.filter.Fields, "position")
			sides := slices.DeleteFunc([]int{tables.Blue, tables.Purple}, func(side int) bool { return !takeName(&flags.filter.Units, tables.SideName(side)) })
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			timeline := view.Timeline{Position: position, Sides: sides, From: j.filter.From, Width: chartWidth(j.out)}
			if timeline.Measures, err = flags.measures(position); err == nil && cmd.Flags().Changed("every") {
				timeline.Every, err = parseEvery(every)
			}
			if err != nil {
				return err
			}
			if len(sides) > 0 && position {
				return errors.New("a side has no position; name its champions after --unit, or leave that out to see them all")
			}
			return j.follow(func(j *job) *follower {
				timeline, units := timeline, j.unitsOrElse(tables.Champion)
				if timeline.Output = j.viewOutput(); len(sides) > 0 {
					// Sums need every champion, whichever units are shown beside them.
					timeline.Units = func(u *dissect.Unit) bool { return j.filter.NamesUnits() && j.filter.Unit(u) }
					units = func(u *dissect.Unit) bool { return u.Kind == tables.Champion || timeline.Units(u) }
				}
				return &follower{job: j, parts: timeline.Parts(), out: timeline.Output, units: units, top: timeline.Begin, begin: timeline.Follow}
			})
		},
	}
	flags.ownFields = []string{"position"}
	flags.register(cmd, map[string]string{"message": usesEveryMessage})
	complete(cmd, "unit", func() []string { return namesOf([]int{tables.Blue, tables.Purple}, tables.SideName) })
	cmd.Flags().StringVar(&every, "every", "", "take a sample every `INTERVAL`, such as 10s, instead of showing every change")
	selectGroup.add(cmd, "every")
	return cmd
}

func (f *viewFlags) measures(withPosition bool) (measures []*match.Measure, err error) {
	fields, err := f.fieldsAmong("is neither a replicated value nor a tally that is a number; riftcap INPUT -F prints any field",
		isReplicated, func(f *tables.Field) bool { return isTally(f) && f.Type != tables.Text })
	if err == nil && len(fields) == 0 && !withPosition {
		err = errors.New("timeline needs a field, as in -F gold; riftcap tables lists them")
	}
	for _, field := range fields {
		measures = append(measures, match.MeasureOf(field))
	}
	return measures, err
}

func parseEvery(text string) (float64, error) {
	// Servers state a value a few times a second at most.
	const least = 0.1
	seconds, err := filter.ParseClock("--every", text)
	if err != nil {
		return 0, fmt.Errorf("--every %q is not an interval; write 10, 10s or 1:00", text)
	}
	if seconds < least {
		return 0, fmt.Errorf("--every %s is under %gs; leave it out and write -o csv or -o json to get every change", text, least)
	}
	return seconds, nil
}

func chartWidth(out io.Writer) int {
	const narrowest, usual, widest = 40, 100, 160
	if file, isFile := out.(*os.File); isFile {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return min(max(width, narrowest), widest)
		}
	}
	return usual
}
