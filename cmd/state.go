package cmd

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

func newStateCommand() *cobra.Command {
	var (
		flags viewFlags
		watch bool
	)
	cmd := &cobra.Command{
		Use:     "state INPUT...",
		GroupID: matchCommands,
		Short:   "Show each unit's values and position, and each champion's items, spells and buffs",
		Long: `state shows what the clients know at the end of the match, or at the time given
with --at. It lists each value with its age, and also the values that were never
sent or that the client dropped. For a champion it adds the stats panel, position,
spells, items, buffs and respawn timer. Besides the names of values, -F takes
position, spells, items, buffs and returnsIn.

It lists champions, turrets and buildings unless you give --unit or --kind.
All the clients of a match are combined, unless you choose one with --client.`,
		Example: `  riftcap state match.pcap --at 12:30 -u Ezreal
  riftcap state match.pcap --client 1 -F health,gold
  riftcap state match.pcap --kind minion -F health,position
  riftcap state -i lo --watch
  riftcap state match.pcap -o json | jq 'select(.panel) | {name, level: .panel.level}'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			topics := slices.DeleteFunc(slices.Clone(view.Topics), func(t *view.Topic) bool { return !takeName(&flags.filter.Fields, t.Name) })
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			fields, err := flags.fieldsAmong("is not a replicated value; riftcap scoreboard shows tallies, and riftcap INPUT -F any field", isReplicated)
			if err != nil {
				return err
			}
			viewOf := func(j *job) (*view.State, *follower) {
				state := view.State{Output: j.viewOutput(), Topics: topics, DeadMinions: len(flags.filter.Units) > 0}
				parts := []*match.Part{match.Values}
				if len(fields)+len(topics) > 0 {
					state.Fields = func(f *tables.Field) bool { return len(fields) > 0 && j.filter.Field(f) }
				} else {
					state.Topics, state.Brief, parts = view.Topics, !j.filter.NamesUnits(), append(parts, match.Panels)
				}
				for _, topic := range state.Topics {
					parts = append(parts, topic.Part)
				}
				return &state, &follower{
					job: j, parts: parts, out: state.Output, units: j.unitsOrElse(tables.Champion, tables.Turret, tables.Building), top: state.Begin, begin: state.Follow,
				}
			}
			if !watch {
				return j.follow(func(j *job) *follower {
					_, f := viewOf(j)
					return f
				})
			}
			screen, err := newScreen(j, flags.filter.To != "")
			if err != nil {
				return err
			}
			state, f := viewOf(j)
			return screen.watch(f, state.Text)
		},
	}
	flags.ownFields = namesOf(view.Topics, func(t *view.Topic) string { return t.Name })
	flags.register(cmd, map[string]string{"message": usesEveryMessage, "from": showsOneMoment})
	flags.registerAt(cmd)
	cmd.Flags().BoolVar(&watch, "watch", false, "redraw the table while the input is live")
	outputGroup.add(cmd, "watch")
	return cmd
}

// takeName removes a name that only a view knows from those that were typed, and says whether it was there.
func takeName(typed *[]string, name string) bool {
	before := len(*typed)
	*typed = slices.DeleteFunc(*typed, func(term string) bool { return strings.EqualFold(strings.TrimSpace(term), name) })
	return len(*typed) < before
}
