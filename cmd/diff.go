package cmd

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/differences"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/diff"
	"github.com/riftcap/riftcap/dissect/match"
)

func newDiffCommand() *cobra.Command {
	var (
		flags commonFlags
		all   bool
	)
	cmd := &cobra.Command{
		Use:     "diff MINE RIOT",
		GroupID: serverCommands,
		Short:   "List what one server does and another does not",
		Long: `diff compares what two servers usually send. The inputs can be different matches,
in any format and build. The most important differences come first, each with its
counts and an example frame from both inputs.

Differences that may be due to chance, a spectator's view, the build or an
incomplete capture are set apart. Use --all to see those too.

The exit status is 1 if the servers differ, and 2 if some of the input could not
be read.`,
		Example: `  riftcap diff mine.pcap riot.rofl
  riftcap diff mine.pcap riot.pcap -k MY_KEY -k RIOT_KEY -m Replication --kind champion
  riftcap diff before.pcap after.pcap --all -o json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case flags.live != "" || flags.save != "":
				return errors.New("diff compares recordings, and takes neither -i nor -w; record first with riftcap -i IFACE -w FILE")
			case len(args) != 2:
				return fmt.Errorf("give two inputs to compare, not %d; a capture in several files can be given as a folder, or as a pattern in quotes", len(args))
			case args[0] == "-" && args[1] == "-":
				return errors.New("only one of the two inputs can be standard input")
			}
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			return j.diff([2]string(args), flags.filter, all)
		},
	}
	flags.register(cmd)
	for _, name := range []string{"interface", "write", "no-promiscuous-mode"} {
		cmd.Flags().Lookup(name).Hidden = true
	}
	cmd.Flags().BoolVarP(&all, "all", "a", false, "also list the differences that are set apart")
	selectGroup.add(cmd, "all")
	return cmd
}

func (j *job) diff(names [2]string, options filter.Options, all bool) error {
	var (
		inputs  [2]differences.Input
		filters [2]*filter.Filter
		faults  [2]error
		readAs  [2][]*builds.Build
		reading sync.WaitGroup
	)
	// Messages and fields narrow the differences and not the reading, because one message is the evidence for another.
	options.Messages, options.Fields = nil, nil
	for side, name := range names {
		inputs[side] = differences.Input{Name: name, Profile: diff.NewProfile()}
		if filters[side], faults[side] = filter.New(options); faults[side] == nil {
			reading.Go(func() { readAs[side], faults[side] = j.readProfile(inputs[side], filters[side]) })
		}
	}
	reading.Wait()
	trouble := errors.Join(faults[:]...)
	if trouble == nil {
		// A unit or client has to be in only one of the inputs, so that each input can have its own.
		filters[0].Merge(filters[1])
		trouble = filters[0].Unmet()
	}
	for _, input := range inputs {
		if !input.Profile.Heard() && trouble == nil {
			trouble = fmt.Errorf("%s has no message from the server among what is selected, so nothing was compared", input.Name)
		}
	}
	if !inputs[0].Profile.Heard() || !inputs[1].Profile.Heard() {
		return trouble
	}

	both := slices.Concat(readAs[:]...)
	found := slices.DeleteFunc(diff.Compare(inputs[0].Profile, inputs[1].Profile), func(d diff.Difference) bool { return !j.selectsDifference(&d, both) })
	habits := len(found)
	if apart := slices.IndexFunc(found, func(d diff.Difference) bool { return d.Apart != "" }); apart >= 0 {
		habits = apart
	}
	closing := counted(habits, "difference") + " between the servers"
	if habits < len(found) {
		closing += fmt.Sprintf(", and %d more set apart", len(found)-habits)
		if !all {
			found, closing = found[:habits], closing+", which --all lists"
		}
	}
	// A reader that leaves early does not make the servers alike.
	trouble = errors.Join(trouble, without(j.writeDifferences(inputs, found), readerLeft))
	if j.say("%s", closing); trouble == nil && habits > 0 {
		return errFindings
	}
	return trouble
}

// readProfile reads one input with a job of its own, whose notes and errors name the input. It gives the builds that were met.
func (j *job) readProfile(input differences.Input, selected *filter.Filter) (readAs []*builds.Build, err error) {
	own := *j
	own.paths = expandPatterns([]string{input.Name})
	own.notes = &notes{out: namedNotes{j.notes, input.Name}, quiet: j.quiet}
	if own.filter, err = filter.New(filter.Options{}); err != nil {
		return nil, err
	}
	input.Profile.Selects = selected.Narrow
	err = own.read(consumer{
		messages: builds.AllMessages(),
		onEvent: func(e *match.Event) error {
			if e.Creates() {
				selected.Meet(e.Unit)
			}
			input.Profile.Event(e)
			return nil
		},
		onClose: func(c *dissect.Connection) error {
			if selected.MeetClient(c); !slices.Contains(readAs, c.Build) {
				readAs = append(readAs, c.Build)
			}
			input.Profile.Close(c)
			return nil
		},
	})
	if err != nil && !strings.Contains(err.Error(), input.Name) {
		err = fmt.Errorf("%s: %w", input.Name, err)
	}
	return readAs, err
}

// namedNotes passes on the notes about one input, with its name before each.
type namedNotes struct {
	*notes
	name string
}

func (n namedNotes) Write(line []byte) (int, error) {
	n.insist("%s: %s", n.name, strings.TrimSpace(strings.TrimPrefix(string(line), "riftcap:")))
	return len(line), nil
}

func (j *job) selectsDifference(d *diff.Difference, readAs []*builds.Build) bool {
	f := j.filter
	inPath := func(name string) bool { return slices.Contains(strings.Split(d.Field, "."), name) }
	chosenIn := func(b *builds.Build) bool { return f.MessageIn(b, d.Message) || f.MessageIn(b, d.With) }
	return slices.ContainsFunc(readAs, chosenIn) && (len(f.Fields) == 0 || slices.ContainsFunc(f.Fields, inPath) || f.Path([]byte(d.Field)))
}

func (j *job) writeDifferences(inputs [2]differences.Input, found []diff.Difference) error {
	w := record.NewWriter(j.out, j.format)
	if j.format == render.Table {
		return differences.WriteTable(w, inputs, found, j.color)
	}
	return differences.WriteRecords(w, found)
}
