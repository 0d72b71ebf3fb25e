package cmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/cmd/internal/report"
	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

func newReportCommand() *cobra.Command {
	var flags viewFlags
	cmd := &cobra.Command{
		Use:     "report INPUT... --out FILE.html",
		GroupID: matchCommands,
		Short:   "Write a match page with a map that plays, the scoreboard, the feed and charts",
		Long: `report writes one HTML file that needs no network, with a section for each
match. --to ends the whole report at a time; --from begins its charts there.`,
		Example: `  riftcap report match.pcap --out match.html
  riftcap report match.pcap --to 15:00 -u Ezreal,Annie --out lane.html`,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			if isTerminal(j.out) {
				return errors.New("report writes HTML; send it to a file, as in riftcap report match.pcap --out match.html")
			}
			return j.report()
		},
	}
	const writesHTML = "it writes only HTML; use --out FILE to name the page, or summary, scoreboard and timeline for tables, JSON and CSV"
	flags.register(cmd, map[string]string{
		"output": writesHTML, "json": writesHTML, "color": writesHTML, "message": usesEveryMessage, "kind": showsChampions,
		"field": "it charts gold and experience; riftcap timeline charts any field",
	})
	return cmd
}

func (j *job) report() error {
	page, closed := report.Report{Output: j.viewOutput(), From: j.filter.From, Unattributed: !j.filter.NamesUnits()}, summaries{}
	return (&follower{
		job: j, parts: report.Parts, out: page.Output, top: page.Begin, bottom: page.End, evenUnread: true,
		// --unit chooses only among the champions.
		units: func(u *dissect.Unit) bool {
			return u.Kind == tables.Minion || u.Kind == tables.Turret || j.champions(u)
		},
		onClose: func(c *dissect.Connection) { closed.add(j, c) },
		begin: func(m view.Match) func() {
			write := page.Follow(m)
			return func() { write(closed.take(m.Number)) }
		},
	}).run()
}
