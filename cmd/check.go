package cmd

import (
	"errors"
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

func newCheckCommand() *cobra.Command {
	var (
		flags  commonFlags
		ignore []string
		list   bool
	)
	cmd := &cobra.Command{
		Use:     "check INPUT...",
		GroupID: serverCommands,
		Short:   "List where the server breaks the protocol",
		Long: `check lists each rule that the server breaks: how often, where, what a client does
about it, and what to send instead. On an interface or a pipe it also prints a
line when a rule first fires. The filters narrow what is reported.

Exit status 1 means that there is an error, and 2 that not all was read.`,
		Example: `  riftcap check match.pcap
  riftcap check match.pcap --ignore clock-pace,sync-order -o json
  sudo riftcap check -i lo
  riftcap check --list`,
		RunE: func(cmd *cobra.Command, args []string) error {
			ignored, err := filter.Lookup("rule", ignore, check.Rules, (*check.Rule).String)
			if err != nil {
				return err
			}
			rules := slices.DeleteFunc(slices.Clone(check.Rules), func(r *check.Rule) bool { return slices.Contains(ignored, r) })
			if list {
				return listRules(cmd, &flags, args, rules)
			}
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			return j.check(rules)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&ignore, "ignore", nil, "leave out these `RULES`")
	cmd.Flags().BoolVar(&list, "list", false, "list the rules, and read nothing")
	complete(cmd, "ignore", func() []string { return namesOf(check.Rules, (*check.Rule).String) })
	return cmd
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

func (j *job) check(rules []*check.Rule) error {
	out, checker := findings.NewWriter(j.out, j.format, j.color), check.New(rules)
	checker.Selects = j.selectsFault
	var unwritten error
	if j.endless() {
		checker.OnFirst = func(f check.Finding) { unwritten = errors.Join(unwritten, out.First(f)) }
	}
	j.dissector.Subscribe(dissect.Subscriber{OnLargeDatagram: checker.LargeDatagram})
	var heard bool
	var unheard []string
	err := j.read(consumer{
		messages: checker.Messages(),
		onEvent:  func(e *match.Event) error { checker.Event(e); return unwritten },
		onClose: func(c *dissect.Connection) error {
			switch checker.Close(c); {
			case !c.Readable() || !j.filter.Client(c):
			case heardServer(c):
				heard = true
			default:
				unheard = append(unheard, c.String())
			}
			return unwritten
		},
		finish:   func() error { return out.Totals(checker.Findings()) },
		closing:  func() string { return countFindings(checker.Findings()) },
		everyKey: true,
	})
	if err == nil && len(unheard) > 0 {
		if !heard {
			return errors.New("the input has no message from the server, so nothing was checked; capture both directions")
		}
		j.say("not checked, for lack of any message from the server: %s", strings.Join(unheard, ", "))
	}
	// A reader that leaves early does not make the server right.
	if found := checker.Findings(); (err == nil || readerLeft(err)) && len(found) > 0 && found[0].Severity == check.Error {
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

// countFindings counts the rules that fired, by severity.
func countFindings(found []check.Finding) string {
	var rules [check.Error + 1]int
	for _, f := range found {
		rules[f.Severity]++
	}
	var counts []string
	for severity, count := range slices.Backward(rules[:]) {
		counts = append(counts, counted(count, check.Severity(severity).String()))
	}
	return strings.Join(counts, ", ")
}
