package cmd

import (
	"context"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/match"
)

func newStreamCommand() *cobra.Command {
	var (
		flags    commonFlags
		selected selectionFlags
		hex      bool
		count    uint
	)
	cmd := &cobra.Command{
		Use:   "riftcap INPUT...",
		Short: "Decode League of Legends traffic of 2014 and before",
		Long: `riftcap decodes captures and replays of League of Legends, as the game was in 2014
and before. Without a command it prints the server's messages about stats, gold
and experience. Use --all to see every message, or -m to choose some. It detects
the build, and tries your keys and then LeagueSandbox's published one.

INPUT is a capture (pcap or pcapng), a replay (.rofl, .lrf, .rlp.json, or a
spectator folder, zip or chunk), or a folder of them. Files may be compressed with
gzip or zstd. Use - for standard input, or -i IFACE to capture live.

The exit status is 2 if some of the input could not be read.`,
		Example: `  riftcap match.pcap                              stats, gold and experience
  riftcap match.pcap --all --brief                every message, one on each line
  riftcap match.pcap -k KEY -u Ezreal -F gold     one champion's gold
  riftcap match.pcap --changes --from 12:00 --to 12:30
  riftcap match.pcap -m Damage --where 'amount > 100' -o json
  riftcap -i lo -w match.pcap                     live, and saved
  ` + capture.LocalAdvice().Pipe,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.prepare(cmd, args)
			if err != nil {
				return err
			}
			if _, err = selected.prepare(j.filter); err != nil {
				return err
			}
			options := render.Options{Format: j.format, Color: j.color, Hex: hex, Bytes: j.bytes, Brief: j.brief, FileWidth: j.fileWidth()}
			return j.readEach(func(j *job) consumer {
				// A selection has state, so each reading gets its own. The flags have been checked above.
				s, _ := selected.prepare(j.filter)
				return j.stream(s, options, count)
			})
		},
	}
	flags.output.pcapng = true
	flags.register(cmd)
	cmd.Flags().BoolVar(&flags.filter.Changes, "changes", false, "only values that have changed since they were last sent")
	selected.register(cmd)
	registerHex(cmd, &hex)
	flags.output.registerViews(cmd)
	cmd.Flags().UintVarP(&count, "count", "c", 0, "stop after printing `N` messages; 0 means no limit")
	selectGroup.add(cmd, "changes", "count")
	return cmd
}

func (j *job) stream(s *selection, options render.Options, limit uint) consumer {
	options.NamesFields, options.Messages = len(j.filter.Fields) > 0, s.messages.Members()
	options.Workers = j.workers(s)
	out := render.NewStream(j.out, options)
	if j.hasOnlyReplays() {
		out.SeveralConnections()
	}
	p, annotator := newPrinter(s, j.notes, out, limit), annotate.New(s.messages)
	decoded := annotator.Messages
	if len(s.frames) > 0 && len(j.inputs()) <= 1 {
		ctx, stop := context.WithCancel(j.cmd.Context())
		j.cmd.SetContext(ctx)
		// A ClockSync comes every few seconds, and shows how far the reading is where no other message is wanted.
		p.stop, decoded = stop, decoded.With(builds.ClockSync)
	}
	c := consumer{
		messages: decoded,
		// A count, what is near an anchor, a pcapng's header and the dimming of repeats all reach from one input into the next.
		serial:   limit > 0 || s.context != nil || j.format == render.Pcapng || j.color,
		oneTable: !j.bytes,
		onOpen: func(c *dissect.Connection) {
			if c.Number > 1 {
				out.SeveralConnections()
			}
		},
		onEvent: func(e *match.Event) error {
			annotator.Take(e)
			return p.take(e)
		},
		onClose: annotator.Close,
		onIdle:  out.Flush,
		finish: func() error {
			defer func() { j.printed = p.printed }()
			return p.finish()
		},
		remark: func() {
			if j.printed == 0 {
				p.explainNothing()
			}
		},
		closing: func() string { return counted(int(j.printed), "message") + " printed" },
	}
	if j.endless() {
		c.begin = out.Begin
	}
	return c
}

// workers is how many goroutines may format beside the decoder. Live input gets none, so that no line waits
// for them. Nor does a job without paths that reads one of many replays, as the others have the other cores.
func (j *job) workers(s *selection) int {
	cores := runtime.GOMAXPROCS(0)
	// Reading and decoding keep two cores busy, and the usual messages' JSON or CSV is too little work to be worth copying for.
	light := j.format != render.Table && slices.Equal(s.messages, s.UsualMessages())
	if cores == 1 || cores == 2 && light || j.endless() || len(j.paths) == 0 {
		return 0
	}
	return cores
}
