package cmd

import (
	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func newStateCommand() *cobra.Command {
	var flags viewFlags
	cmd := &cobra.Command{
		Use:     "state INPUT...",
		GroupID: matchCommands,
		Short:   "Show each unit's values as a client holds them, and each champion's panel",
		Long: `state shows what a client holds at a moment: each value with its age, those that
were never sent, and those that the client dropped for their syncId. For a
champion it adds the panel that the client shows.

It lists champions, turrets and buildings unless --unit or --kind says otherwise.
A match's clients are merged; --client picks one client's view.`,
		Example: `  riftcap state match.pcap --at 12:30 -u Ezreal
  riftcap state match.pcap --client 1 -F health,gold
  riftcap state match.pcap --kind minion -F health
  riftcap state match.pcap -o json | jq 'select(.panel) | {name, level: .panel.level}'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			fields, err := flags.fieldsAmong("is not a replicated value; riftcap scoreboard shows tallies, and riftcap INPUT -F any field", isReplicated)
			if err != nil {
				return err
			}
			state := view.State{Output: j.viewOutput(), Brief: len(fields) == 0 && !j.filter.NamesUnits(), DeadMinions: len(flags.filter.Units) > 0}
			if len(fields) > 0 {
				state.Fields = j.filter.Field
			}
			return (&follower{
				job: j, parts: []*match.Part{match.Panels}, out: state.Output, units: j.unitsOrElse(tables.Champion, tables.Turret, tables.Building), top: state.Begin,
				begin: func(m view.Match) func() { return func() { state.Write(m) } },
			}).run()
		},
	}
	flags.register(cmd, map[string]string{"message": usesEveryMessage, "from": showsOneMoment})
	flags.registerAt(cmd)
	return cmd
}
