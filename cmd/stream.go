package cmd

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/match"
)

func newStreamCommand() *cobra.Command {
	var (
		flags    commonFlags
		all, hex bool
		count    uint
	)
	cmd := &cobra.Command{
		Use:   "riftcap INPUT...",
		Short: "Dissect League of Legends traffic of 2014 and before into named values",
		Long: `riftcap prints every value that a League of Legends server of 2014 or before
sent: gold, health, levels, tallies. It finds the build by itself, and tries the
keys given and then LeagueSandbox's published one.

INPUT is one or more captures (pcap, pcapng) or replays (.rofl, .lrf, .rlp.json,
a spectator folder, its zip or a chunk), plain, gzip or zstd; a folder of them;
- for standard input; or -i IFACE. Exit status 2 means that not all was read.`,
		Example: `  riftcap match.pcap                              every value, annotated
  riftcap match.pcap -k KEY -u Ezreal -F gold     one champion's gold
  riftcap match.pcap --changes --from 12:00 --to 12:30
  riftcap match.pcap -o json | jq .amount
  riftcap -i lo -w match.pcap                     live, and saved
  ` + capture.LocalAdvice().Pipe,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			return j.stream(streamMessages(j.filter, all), hex, count)
		},
	}
	flags.output.pcapng = true
	flags.register(cmd)
	cmd.Flags().BoolVar(&flags.filter.Changes, "changes", false, "only values that differ from the unit's last")
	cmd.Flags().BoolVar(&all, "all", false, "every message, not only the server's values")
	registerHex(cmd, &hex)
	flags.output.registerViews(cmd)
	cmd.Flags().UintVarP(&count, "count", "c", 0, "stop after printing `N` messages")
	selectGroup.add(cmd, "changes", "all", "count")
	return cmd
}

func streamMessages(f *filter.Filter, all bool) builds.Set {
	switch {
	case len(f.Messages) > 0:
		return builds.SetOf(f.Messages...)
	case all:
		return builds.SetOf(builds.Messages()...)
	}
	return f.UsualMessages()
}

// errEnough stops the reading once the user has what was asked for.
var errEnough = errors.New("enough has been printed")

func (j *job) stream(messages builds.Set, hex bool, limit uint) error {
	out := render.NewStream(j.out, render.Options{
		Format: j.format, Color: j.color, Hex: hex, Bytes: j.bytes, Brief: j.brief, NamesFields: len(j.filter.Fields) > 0, Messages: messages.Members(),
	})
	if j.endless() {
		if err := out.Begin(); err != nil {
			return err
		}
	}
	var printed uint
	annotator := annotate.New(messages)
	return j.read(consumer{
		messages: annotator.Messages,
		onOpen: func(c *dissect.Connection) {
			if c.Number > 1 {
				out.SeveralConnections()
			}
		},
		onEvent: func(e *match.Event) error {
			if annotator.Take(e); !messages.Has(e.Type) || !j.filter.Narrow(e) {
				return nil
			}
			err := out.Write(e)
			if printed++; err == nil && printed == limit {
				return errEnough
			}
			return err
		},
		onClose: annotator.Close,
		onIdle:  out.Flush,
		finish:  out.Finish,
		closing: func() string { return counted(int(printed), "message") + " printed" },
	})
}
