package cmd

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/tables"
)

// commonFlags are the flags of every command that reads an INPUT.
type commonFlags struct {
	// ownFields are the names after --field that only this command knows.
	ownFields []string

	keys          keyFlags
	output        outputFlags
	filter        filter.Options
	build         string
	mapNumber     int
	names         []string
	ports         []string
	live          string
	save          string
	noPromiscuous bool
}

func (f *commonFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.live, "interface", "i", "", "capture live on `IFACE`, or on all interfaces with -i any")
	flags.StringVarP(&f.save, "write", "w", "", "also save the game's datagrams to a new pcap `FILE`")
	flags.BoolVarP(&f.noPromiscuous, "no-promiscuous-mode", "p", false, "with -i, ignore traffic between other hosts")
	captureGroup.add(cmd, "interface", "write", "no-promiscuous-mode")
	f.keys.register(cmd)
	registerBuild(cmd, &f.build, "read as `BUILD`, such as 4.20, whatever the capture says")
	registerMap(cmd, &f.mapNumber, 0, "the map's `NUMBER`, for positions in a capture that began late")
	decodeGroup.add(cmd, "build", "map")
	registerNameFiles(cmd, &f.names)
	f.output.register(cmd)
	registerNames(cmd, &f.filter, f.ownFields...)
	flags.StringSliceVarP(&f.filter.Units, "unit", "u", nil, "only these `UNITS`, by champion, player, name or net id")
	flags.StringSliceVar(&f.filter.Clients, "client", nil, "only these `CLIENTS`: connection numbers, ports, addresses or players")
	flags.StringSliceVar(&f.ports, "port", nil, "only datagrams to or from these UDP `PORTS`")
	flags.StringVar(&f.filter.From, "from", "", "start at `TIME` on the match clock: 750, 12:30 or 12m30s")
	flags.StringVar(&f.filter.To, "to", "", "end at `TIME` on the match clock")
	selectGroup.add(cmd, "unit", "client", "port", "from", "to")
}

// registerNames adds the filters whose names are known without any input.
func registerNames(cmd *cobra.Command, o *filter.Options, ownFields ...string) {
	flags := cmd.Flags()
	flags.StringSliceVarP(&o.Messages, "message", "m", nil, "only these `MESSAGES`, such as Damage, combat, 'Effect*' or 0xB7")
	flags.StringSliceVar(&o.Kinds, "kind", nil, "only these `KINDS` of unit: champion, turret, minion, building, prop, unknown")
	flags.StringSliceVarP(&o.Fields, "field", "F", nil, "only these `FIELDS`, such as gold; riftcap tables -b BUILD lists them")
	selectGroup.add(cmd, "message", "kind", "field")
	complete(cmd, "message", filter.MessageNames)
	complete(cmd, "kind", func() []string { return namesOf(tables.Kinds, tables.Kind.String) })
	complete(cmd, "field", func() []string { return slices.Concat(filter.FieldNames(), filter.FieldPaths(), ownFields) })
}

// prepare checks the flags, and opens nothing but key files.
func (f *commonFlags) prepare(cmd *cobra.Command, args []string) (*job, error) {
	j := &job{cmd: cmd, paths: expandPatterns(args), live: f.live, save: f.save, promiscuous: !f.noPromiscuous}
	j.dissector.GameID = f.keys.game
	var faults [8]error
	j.output, faults[0] = f.output.prepare(cmd)
	j.filter, faults[1] = filter.New(f.filter)
	j.dissector.Keys, faults[2] = f.keys.load()
	j.dissector.Ports, faults[3] = parsePorts(f.ports)
	if f.build != "" {
		j.dissector.Build, faults[4] = builds.Named(f.build)
	}
	j.dissector.Names, faults[5] = loadNames(f.names)
	j.dissector.Map, faults[6] = f.mapNumber, checkMap(f.mapNumber)
	faults[7] = checkInputs(cmd, j.paths, f.live)
	if j.save != "" && !j.endless() && !isTerminal(j.out) {
		j.out = tolerantPipe{j.out}
	}
	return j, errors.Join(faults[:]...)
}

func checkInputs(cmd *cobra.Command, paths []string, live string) error {
	switch {
	case len(paths) == 0 && live == "":
		return fmt.Errorf("give a capture or replay file, - for standard input, or -i IFACE; see %s --help", cmd.CommandPath())
	case len(paths) > 0 && live != "":
		return errors.New("give files or -i IFACE, not both; -w FILE saves what is captured live")
	case !cmd.HasParent():
		if err := misplacedCommand(cmd, paths); err != nil {
			return err
		}
	}
	return checkReadable(paths)
}

func parsePorts(typed []string) (ports []uint16, err error) {
	for _, text := range typed {
		port, err := strconv.ParseUint(strings.TrimSpace(text), 10, 16)
		if err != nil || port == 0 {
			return nil, fmt.Errorf("--port %q is not a port; write a number from 1 to 65535", text)
		}
		ports = append(ports, uint16(port))
	}
	return ports, nil
}

func registerBuild(cmd *cobra.Command, build *string, usage string) {
	cmd.Flags().StringVarP(build, "build", "b", "", usage)
	complete(cmd, "build", func() []string { return namesOf(builds.Patches(), builds.Patch.String) })
}

// complete has the shell offer names for a flag, also after a comma.
func complete(cmd *cobra.Command, flag string, names func() []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndex(typed, ",")+1]
		offers := namesOf(names(), func(name string) string { return earlier + name })
		slices.Sort(offers)
		return slices.Compact(offers), cobra.ShellCompDirectiveNoFileComp
	}))
}

func namesOf[T any](things []T, name func(T) string) []string {
	names := make([]string, len(things))
	for i, thing := range things {
		names[i] = name(thing)
	}
	return names
}
