package cmd

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/findings"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/check"
	"github.com/riftcap/riftcap/dissect/match"
)

// maxExamples keeps the memory for one rule's examples under a few MiB.
const maxExamples = 10_000

// checkFlags are those that only check has.
type checkFlags struct {
	only, ignore []string
	baseline     string
	examples     int
	list         bool
}

func newCheckCommand() *cobra.Command {
	var (
		flags commonFlags
		own   checkFlags
	)
	cmd := &cobra.Command{
		Use:     "check INPUT...",
		GroupID: serverCommands,
		Short:   "List where the server breaks the protocol",
		Long: `check lists the rules that the server breaks. For each one it says how often and
where, what the client does as a result, and what to send instead. When it reads
an interface or a pipe, it also reports each rule as soon as it is first broken.

The exit status is 1 if the server has an error, and 2 if some of the input could
not be read. With --baseline, only an error that the baseline lacks gives 1.`,
		Example: `  riftcap check match.pcap
  riftcap check match.pcap --only join-stalled,join-order --examples 20
  riftcap check match.pcap -o json --out known.json
  riftcap check next.pcap --baseline known.json
  sudo riftcap check -i lo
  riftcap check --list`,
		RunE: func(cmd *cobra.Command, args []string) error {
			rules, err := own.rules(cmd)
			if err != nil {
				return err
			}
			if own.list {
				return listRules(cmd, &flags, args, rules)
			}
			if own.examples < 0 || own.examples > maxExamples {
				return fmt.Errorf("--examples %d is out of range; write a number from 0 to %d", own.examples, maxExamples)
			}
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			c := &checking{rules: rules, examples: own.examples}
			if cmd.Flags().Changed("baseline") {
				if c.baseline, err = loadBaseline(own.baseline); err != nil {
					return err
				}
			}
			return j.check(c)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&own.only, "only", nil, "apply only these `RULES`")
	cmd.Flags().StringSliceVar(&own.ignore, "ignore", nil, "leave out these `RULES`")
	cmd.Flags().StringVar(&own.baseline, "baseline", "", "fail only on errors that are not in `FILE`, saved by an earlier check -o json")
	cmd.Flags().IntVar(&own.examples, "examples", check.UsualExamples, "show up to `N` examples of each rule")
	cmd.Flags().BoolVar(&own.list, "list", false, "list the rules, and read nothing")
	rulesGroup.add(cmd, "only", "ignore", "baseline", "examples", "list")
	for _, flag := range []string{"only", "ignore"} {
		complete(cmd, flag, func() []string { return namesOf(check.Rules, (*check.Rule).String) })
	}
	return cmd
}

func (f *checkFlags) rules(cmd *cobra.Command) ([]*check.Rule, error) {
	only, onlyErr := filter.Lookup("rule", f.only, check.Rules, (*check.Rule).String)
	ignored, ignoreErr := filter.Lookup("rule", f.ignore, check.Rules, (*check.Rule).String)
	if err := errors.Join(onlyErr, ignoreErr); err != nil {
		return nil, err
	}
	narrowed := cmd.Flags().Changed("only")
	rules := slices.DeleteFunc(slices.Clone(check.Rules), func(r *check.Rule) bool {
		return slices.Contains(ignored, r) || narrowed && !slices.Contains(only, r)
	})
	if narrowed && len(rules) == 0 {
		return nil, errors.New("--only leaves no rule to apply; riftcap check --list names them")
	}
	return rules, nil
}

func listRules(cmd *cobra.Command, flags *commonFlags, args []string, rules []*check.Rule) error {
	if len(args) > 0 || flags.live != "" {
		return errors.New("--list reads no input; leave it out to check a capture")
	}
	o, err := flags.output.prepare(cmd)
	if err != nil {
		return err
	}
	return findings.NewWriter(o.out, o.format, o.color).Rules(rules)
}

// A checking is check's settings, and what it has found so far.
type checking struct {
	rules    []*check.Rule
	baseline check.Baseline
	examples int
	out      *findings.Writer

	found []check.Finding
	// heard says that some connection has a message from the server, and unheard names those that have none.
	heard   bool
	unheard []string
}

// part checks the inputs of one job.
func (c *checking) part(j *job) (_ consumer, gather func()) {
	checker := check.New(c.rules, func(conn *dissect.Connection) *match.Clock { return j.tracker.Clock(conn) })
	checker.Examples, checker.Baseline, checker.Selects = c.examples, c.baseline, j.selectsFault
	var (
		unwritten error
		heard     bool
		unheard   []string
	)
	if j.endless() {
		checker.OnFirst = func(f check.Finding) { unwritten = errors.Join(unwritten, c.out.First(f)) }
	}
	j.dissector.Subscribe(dissect.Subscriber{OnLargeDatagram: checker.LargeDatagram})
	gather = func() {
		c.found, c.heard, c.unheard = check.Join(c.found, checker.Findings(), c.examples), c.heard || heard, append(c.unheard, unheard...)
	}
	return consumer{
		messages: checker.Messages(),
		onEvent:  func(e *match.Event) error { checker.Event(e); return unwritten },
		onClose: func(conn *dissect.Connection) error {
			switch checker.Close(conn); {
			case !conn.Readable() || !j.filter.Client(conn):
			case heardServer(conn):
				heard = true
			default:
				unheard = append(unheard, conn.String())
			}
			return unwritten
		},
	}, gather
}

func (j *job) check(c *checking) error {
	c.out = findings.NewWriter(j.out, j.format, j.color)
	c.out.Examples, c.out.Compared, c.out.NamesFiles = c.examples, c.baseline != nil, j.namesFiles()
	err := j.readGathering(consumer{
		finish:   func() error { return c.out.Totals(c.found) },
		closing:  func() string { return countFindings(c.found, c.out.Compared) },
		everyKey: true,
	}, c.part)
	// A server that acknowledges a Register and sends nothing has been checked.
	if err == nil && len(c.unheard) > 0 && (c.heard || !check.Baseline(nil).Fails(c.found)) {
		if !c.heard {
			return errors.New("the input has no message from the server, so nothing was checked; capture both directions")
		}
		j.say("not checked, for lack of any message from the server: %s", strings.Join(c.unheard, ", "))
	}
	if err == nil {
		j.compareWith(c.baseline, c.rules, c.found)
	}
	// A reader that leaves early does not make the server right.
	if (err == nil || readerLeft(err)) && c.baseline.Fails(c.found) {
		return errFindings
	}
	return err
}

// heardServer says that a connection has a message that only a server sends.
func heardServer(c *dissect.Connection) bool {
	return slices.ContainsFunc(builds.Messages(), func(m *builds.Message) bool {
		return c.Counts[m.Index].Messages > 0 && slices.Equal(m.Senders, []builds.Sender{builds.Server})
	})
}

func (j *job) selectsFault(c *dissect.Connection, at check.Place) bool {
	f := j.filter
	return f.Client(c) && f.Within(at.Clock) && f.Unit(at.Unit) &&
		f.MessageIn(c.Build, at.Message) &&
		(len(f.Fields) == 0 || at.Field != nil && f.Field(at.Field))
}

// countFindings counts the rules that fired, by severity, and those among them that are new.
func countFindings(found []check.Finding, compared bool) string {
	var rules [check.Error + 1]int
	var fresh int
	for _, f := range found {
		rules[f.Severity]++
		fresh += min(f.New, 1)
	}
	var counts []string
	for severity, count := range slices.Backward(rules[:]) {
		counts = append(counts, counted(count, check.Severity(severity).String()))
	}
	if compared {
		counts = append(counts, fmt.Sprintf("%d of them new", fresh))
	}
	return strings.Join(counts, ", ")
}
