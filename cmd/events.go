package cmd

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

func newEventsCommand() *cobra.Command {
	var (
		flags viewFlags
		kinds []string
	)
	cmd := &cobra.Command{
		Use:     "events INPUT...",
		GroupID: matchCommands,
		Short:   "Tell the match as a feed of kills, objectives, purchases, wards and chat",
		Long: `events writes a line for each thing that happened, even if it was sent to several
clients. --unit keeps the events that a unit did, suffered or assisted in.

The kinds of event are kill, turret, inhibitor, nexus, monster, purchase, sale,
use, undo, skill, level, ward, wardKill, revive, disconnect, reconnect, pause,
resume, chat, ping, surrenderVote, surrender and end.`,
		Example: `  riftcap events match.pcap --event kill,turret,monster,end
  riftcap events match.rofl --event purchase -u Ezreal
  riftcap events -i lo --json | jq 'select(.firstBlood)'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			if kinds, err = filter.Lookup("event", kinds, view.EventKinds(), strings.Clone); err != nil {
				return err
			}
			return j.follow(func(j *job) *follower {
				feed := view.Feed{Output: j.viewOutput(), Kinds: kinds, Units: j.filter.Unit, Within: j.filter.Within}
				return &follower{job: j, parts: []*match.Part{match.Story}, out: feed.Output, units: notLaneMinion, top: feed.Begin, begin: feed.Follow}
			})
		},
	}
	flags.register(cmd, map[string]string{
		"message": "an event may come from several messages; choose with --event",
		"field":   "each kind of event has its own members; choose the kinds with --event",
	})
	cmd.Flags().StringSliceVar(&kinds, "event", nil, "only these `KINDS` of event, such as kill,purchase")
	selectGroup.add(cmd, "event")
	complete(cmd, "event", view.EventKinds)
	return cmd
}

// notLaneMinion leaves out most of a match's units. No event needs more of a lane minion than its name.
func notLaneMinion(u *dissect.Unit) bool { return u.Role != dissect.LaneMinion }
