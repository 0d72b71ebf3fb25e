package cmd

import (
	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/tables"
)

func newScoreboardCommand() *cobra.Command {
	var (
		flags viewFlags
		all   bool
	)
	cmd := &cobra.Command{
		Use:     "scoreboard INPUT...",
		GroupID: matchCommands,
		Short:   "Show both sides' kills, minions, gold, damage and items, and who won",
		Long: `scoreboard shows each champion at a moment. Kills, deaths, assists and damage are
counted from the packets wherever the capture holds all that has happened, and
the other tallies come from the last ChampionStats.

Where ChampionStats names no champion, as LeagueSandbox's does not,
it is attributed by the StatsRequest that it answers and marked as inferred.`,
		Example: `  riftcap scoreboard match.pcap --at 12:30
  riftcap scoreboard match.pcap -F wardsPlaced,totalHealing
  riftcap scoreboard match.pcap --all -o csv`,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			tallies := tables.AllTallies
			if !all {
				tallies, err = flags.fieldsAmong("is not a tally; riftcap scoreboard --all lists them, and riftcap state shows replicated values", isTally)
			}
			if err != nil {
				return err
			}
			return j.follow(func(j *job) *follower {
				board := view.Scoreboard{Output: j.viewOutput(), Tallies: tallies, Unattributed: !j.filter.NamesUnits()}
				return &follower{job: j, parts: view.ScoreParts, out: board.Output, units: j.champions, top: board.Begin, begin: board.Follow}
			})
		},
	}
	flags.register(cmd, map[string]string{"message": usesEveryMessage, "from": showsOneMoment, "kind": showsChampions})
	flags.registerAt(cmd)
	cmd.Flags().BoolVar(&all, "all", false, "every tally, in a table or CSV too")
	cmd.MarkFlagsMutuallyExclusive("all", "field")
	return cmd
}
