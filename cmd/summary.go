package cmd

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/view"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/answers"
	"github.com/riftcap/riftcap/dissect/match"
)

func newSummaryCommand() *cobra.Command {
	var flags viewFlags
	cmd := &cobra.Command{
		Use:     "summary INPUT...",
		GroupID: matchCommands,
		Short:   "Say what a capture holds: connections, build, players, messages and losses",
		Long: `summary is the first thing to run on a file that you do not know. It lists the
champions of each match, and the addresses, build, key and losses of each
connection. Without a key it still shows the connections and their traffic.`,
		Example: `  riftcap summary match.pcap
  riftcap summary match.pcap -o json | jq '{client, build, gaps}'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			return j.readEach((*job).summary)
		},
	}
	const wholeConnections = "it counts whole connections"
	flags.register(cmd, map[string]string{
		"field": "it shows no values; riftcap state does", "kind": showsChampions, "from": wholeConnections, "to": wholeConnections,
	})
	return cmd
}

func (j *job) summary() consumer {
	summary, closed := view.Summary{Output: j.viewOutput(), Messages: j.filter.Messages}, summaries{}
	requests := map[*dissect.Connection]*answers.Tracker{}
	return consumer{
		messages: builds.SetOf(answers.Messages()...),
		onOpen: func(c *dissect.Connection) {
			summary.Begin()
			requests[c] = new(answers.Tracker)
		},
		onEvent: func(e *match.Event) error {
			requests[e.Conn].Take(e.Message)
			return nil
		},
		onClose: func(c *dissect.Connection) error {
			if described := closed.add(j, c); described != nil {
				described.SetUnanswered(requests[c].Unanswered(c))
			}
			delete(requests, c)
			return nil
		},
		onMatchEnd: func(m *dissect.Match) error {
			if connections := closed.take(m.Number); len(connections) > 0 {
				summary.Write(connections)
			}
			return summary.Flush()
		},
	}
}

// summaries are the chosen connections that have closed, by the number of their match.
type summaries map[int][]*view.Connection

// add gives nil for a connection that is not chosen.
func (s summaries) add(j *job, c *dissect.Connection) *view.Connection {
	if !j.filter.Client(c) {
		return nil
	}
	described := view.Summarise(c, j.tracker.Clock(c).At(c.Stats.Last.UnixNano()), j.champions)
	described.LeftOut = builds.SetOf(slices.DeleteFunc(slices.Clone(j.filter.Messages), func(m *builds.Message) bool { return j.filter.MessageIn(c.Build, m) })...)
	s[c.Match.Number] = append(s[c.Match.Number], described)
	return described
}

// take gives a match's connections in order, and forgets them.
func (s summaries) take(match int) []*view.Connection {
	defer delete(s, match)
	return slices.SortedFunc(slices.Values(s[match]), func(a, b *view.Connection) int { return a.Number() - b.Number() })
}
