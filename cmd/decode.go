package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/pasted"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

type decodeFlags struct {
	output          outputFlags
	keys            keyFlags
	build, as, mode string
	sender, channel string
	names           []string
	mapNumber       int
	hex             bool
}

func newDecodeCommand() *cobra.Command {
	var flags decodeFlags
	cmd := &cobra.Command{
		Use:     "decode [HEX]",
		GroupID: serverCommands,
		Short:   "Decode a message or a packet that you paste in hex",
		Long: `decode reads a message in hex, with its header, as -x prints it. It also reads a
UDP payload or a whole frame copied from Wireshark. Spaces, colons, commas, dashes
and 0x are ignored.

Without HEX it reads standard input, which may have one message or packet on each
line, or hex dumps. It remembers the units that earlier messages create.`,
		Example: `  riftcap decode -b 4.20 22 02000040 01000040 02000040 0000c841
  riftcap decode -b 4.20 --as champion c4000000000100000001010100004001000000040080ed43
  riftcap decode -b 4.13 -o json < payloads.txt
  riftcap decode -b 4.13 -k KEY --bytes < copied-from-wireshark.txt`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              flags.run,
	}
	cmd.Flags().SortFlags = false
	registerBuild(cmd, &flags.build, "the `BUILD` that the message is from (default "+builds.Everything.To.String()+")")
	cmd.Flags().StringVar(&flags.as, "as", "", "the `KIND` of the units in a Replication (default: inferred from their values)")
	cmd.Flags().StringVar(&flags.mode, "mode", "", "the game `MODE`, which decides the tallies in ChampionStats: CLASSIC, ARAM, TUTORIAL, ODIN")
	cmd.Flags().StringVar(&flags.sender, "sender", "", "`WHO` sent it, server or client (default: the server, if it could have)")
	cmd.Flags().StringVar(&flags.channel, "channel", "", "the `CHANNEL` of a message that has no net id, by name or number, such as chat or 5")
	registerMap(cmd, &flags.mapNumber, 1, "the map's `NUMBER`, needed to turn paths into game units; 0 if it is not known")
	registerNameFiles(cmd, &flags.names)
	decodeGroup.add(cmd, "build", "as", "mode", "sender", "channel", "map")
	complete(cmd, "sender", func() []string { return namesOf(builds.Senders, builds.Sender.String) })
	complete(cmd, "channel", builds.Newest().ChannelNames)
	complete(cmd, "as", func() []string { return namesOf(tables.Kinds, tables.Kind.String) })
	complete(cmd, "mode", builds.Modes)
	flags.output.register(cmd)
	registerHex(cmd, &flags.hex)
	flags.output.registerViews(cmd)
	flags.keys.register(cmd)
	return cmd
}

func (f *decodeFlags) run(cmd *cobra.Command, args []string) error {
	o, err := f.output.prepare(cmd)
	if err != nil {
		return err
	}
	decoder, err := f.decoder()
	if err != nil {
		return err
	}
	if f.build == "" {
		o.say("read as build %s; use -b for another", decoder.Build)
	}
	out := render.NewStream(o.out, render.Options{Format: o.format, Color: o.color, Hex: f.hex, Bytes: o.bytes, Brief: o.brief, Messages: builds.ValueMessages, Loose: true})
	var (
		tracker match.Tracker
		unread  int
	)
	annotator := annotate.New(builds.AllMessages())
	decoder.OnNotice = func(n dissect.Notice) { o.say("%s", n.Text) }
	decoder.OnMessage = func(m *dissect.Message) error {
		if m.Err != nil || m.Type == builds.Unknown {
			unread++
		}
		e := tracker.Track(m)
		annotator.Take(e)
		return out.Write(e)
	}
	reader := pasted.Reader{Decoder: decoder, Say: o.say}
	var skipped int
	if len(args) > 0 && args[0] != "-" {
		err = pasted.ReadText(strings.Join(args, " "), reader.Read)
	} else if skipped, err = pasted.ReadLines(flushingReader{cmd.InOrStdin(), out}, reader.Read); skipped > 0 {
		err = fmt.Errorf("%w (%s skipped)", err, counted(skipped, "line"))
	}
	if err = errors.Join(err, reader.Faults(), out.Flush()); unread > 0 {
		err = errors.Join(err, fmt.Errorf("%s cannot be read as build %s", counted(unread, "message"), decoder.Build))
	}
	return err
}

func (f *decodeFlags) decoder() (*dissect.Decoder, error) {
	d := new(dissect.Decoder)
	var faults [8]error
	d.Build, faults[0] = builds.Named(cmp.Or(f.build, builds.Everything.To.String()))
	if f.mode != "" {
		d.Mode, faults[1] = choose("mode", f.mode, builds.Modes())
	}
	d.Keys, faults[2] = f.keys.load()
	kinds, err := filter.Lookup("kind", []string{f.as}, tables.Kinds, tables.Kind.String)
	if faults[3] = err; len(kinds) > 0 {
		d.As = kinds[0]
	}
	d.Senders, faults[4] = filter.Lookup("sender", []string{f.sender}, builds.Senders, builds.Sender.String)
	if f.channel != "" && d.Build != nil {
		d.Channel, faults[5] = chooseChannel(f.channel, d.Build.ChannelNames())
	}
	d.Map, faults[6] = f.mapNumber, checkMap(f.mapNumber)
	d.Names, faults[7] = loadNames(f.names)
	return d, errors.Join(faults[:]...)
}

// chooseChannel takes a channel's name, or its number as a datagram has it.
func chooseChannel(typed string, byNumber []string) (string, error) {
	if number, err := strconv.Atoi(typed); err == nil && number >= 0 && number < len(byNumber) {
		return byNumber[number], nil
	}
	return choose("channel", typed, byNumber)
}

// A flushingReader shows what has been decoded before it waits for more.
type flushingReader struct {
	in  io.Reader
	out *render.Stream
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.in.Read(p)
}
