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
		Long: `scoreboard shows both teams at the end of the match, or at the time given with
--at. Kills, deaths, assists and damage are counted from the packets if the capture
is complete. The other tallies come from the server's last ChampionStats message.

LeagueSandbox's ChampionStats does not say which champion it is about. riftcap
takes that from the request that it answers, and marks the line as inferred.`,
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
	cmd.Flags().BoolVar(&all, "all", false, "show every tally in the table or CSV, as JSON does")
	selectGroup.add(cmd, "all")
	cmd.MarkFlagsMutuallyExclusive("all", "field")
	return cmd
}
