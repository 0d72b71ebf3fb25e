package cmd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/dissect"
)

// An outcome gathers how the selected connections fared, to tell the user and to settle the exit status.
type outcome struct {
	*job
	everyKey                  bool
	readable, locked, noBuild int
	// cut counts the game's datagrams that the snapshot length cut short.
	cut        int
	toldOfKeys bool
}

func (o *outcome) notice(n dissect.Notice) {
	if !o.filter.Client(n.Conn) {
		return
	}
	if n.Conn.Key == dissect.NoKeyFits && !o.toldOfKeys {
		o.toldOfKeys = !o.quiet
		n.Text += "; " + dissect.KeyHelp
	}
	o.say("%s", n)
}

func (o *outcome) closed(c *dissect.Connection) {
	if o.filter.MeetClient(c); !o.filter.Client(c) {
		return
	}
	o.cut += c.Stats.Cut
	switch {
	case c.Readable():
		o.readable++
	case c.Key == dissect.NoKeyFits:
		o.locked++
	default:
		o.noBuild++
	}
	if caveats := c.Caveats(); len(caveats) > 0 {
		o.say("%s: %s", c, strings.Join(caveats, ", "))
	}
}

// conclude prints the closing count and gives the command's error.
func (o *outcome) conclude(totals dissect.Totals, readErr error, interrupted bool, closing string) error {
	o.sayLosses(totals)
	if totals.Connections > 0 || o.live != "" && readErr == nil || interrupted {
		o.sayCounts(totals, closing)
	}
	switch {
	case errors.Is(readErr, errEnough):
		return nil
	case interrupted && o.endless():
		// Ctrl-C is how live input ends, and it may have cut the last packet of a pipe.
		if unmet := o.filter.Unmet(); unmet != nil {
			o.say("%v", unmet)
		}
		return o.unreadable()
	case errors.Is(readErr, context.Canceled):
		return errors.New("interrupted before the end of the input")
	case totals.Connections == 0 && readErr == nil:
		return o.noGame(totals)
	case totals.Connections == 0:
		return readErr
	}
	faults := []error{readErr, o.unreadable()}
	if o.cut > 0 {
		faults = append(faults, cutShort(o.cut))
	}
	if o.locked+o.noBuild == 0 || o.readable > 0 {
		faults = append(faults, o.filter.Unmet())
	}
	return errors.Join(faults...)
}

// endless says that the input is an interface or a pipe.
func (j *job) endless() bool {
	return j.live != "" || slices.ContainsFunc(j.paths, func(path string) bool {
		info, err := os.Stat(path)
		return path == "-" || err == nil && !info.Mode().IsRegular()
	})
}

func (o *outcome) sayCounts(totals dissect.Totals, closing string) {
	var counts []string
	if o.live != "" {
		counts = append(counts, counted(totals.Packets, "packet")+" received", fmt.Sprint(totals.Dropped, " dropped"))
	} else if totals.Packets > 0 {
		counts = append(counts, counted(totals.Packets, "packet"))
	}
	if counts = append(counts, counted(totals.Connections, "connection")); closing != "" {
		counts = append(counts, closing)
	}
	o.say("%s", strings.Join(counts, ", "))
}

func (o *outcome) sayLosses(totals dissect.Totals) {
	if totals.Dropped > 0 {
		o.insist("%s dropped before riftcap could read them; narrow the capture with --port, or read its output faster", counted(totals.Dropped, "packet"))
	}
	if totals.Ignored > 0 {
		o.say("ignored %s of ENet that no key fits and that may be another program's", counted(totals.Ignored, "datagram"))
	}
	if totals.Connections == 0 {
		return
	}
	if totals.Malformed > 0 {
		o.say("%s skipped for a malformed link, IP or UDP header", counted(totals.Malformed, "packet"))
	}
	if totals.LostFragments > 0 {
		o.say("%s skipped for missing IP fragments", counted(totals.LostFragments, "datagram"))
	}
	if other := totals.Cut - o.cut; other > 0 {
		o.say("%s outside the selected connections cut short by the snapshot length", counted(other, "packet"))
	}
	if len(totals.UnknownLinks) > 0 {
		o.say("%v", unknownLinks(totals))
	}
}

func (o *outcome) unreadable() error {
	if o.readable > 0 && !o.everyKey {
		return nil
	}
	var faults []error
	if o.locked > 0 {
		help := ""
		if !o.toldOfKeys {
			help = "; " + dissect.KeyHelp
		}
		faults = append(faults, fmt.Errorf("no key fits %s%s", counted(o.locked, "connection"), help))
	}
	if o.noBuild > 0 {
		faults = append(faults, fmt.Errorf("there are no tables for the build of %s; riftcap tables lists the builds, and --build picks one", counted(o.noBuild, "connection")))
	}
	return errors.Join(faults...)
}

func (o *outcome) noGame(totals dissect.Totals) error {
	switch {
	case len(totals.UnknownLinks) > 0:
		return unknownLinks(totals)
	case totals.Cut > 0:
		return cutShort(totals.Cut)
	case totals.Packets == 0:
		return errors.New("the input holds no packets or records; record while a client is connected")
	case len(o.dissector.Ports) > 0:
		return fmt.Errorf("there is no game traffic on the ports given among %s; leave out --port to look on all", counted(totals.Packets, "packet"))
	}
	return fmt.Errorf("there is no game traffic among %s (%d of them UDP); record on the interface that the client uses, as with tcpdump -i any -w match.pcap udp",
		counted(totals.Packets, "packet"), totals.Datagrams)
}

func cutShort(count int) error {
	return fmt.Errorf("the snapshot length cut %s short, and what was cut off is lost; record again with tcpdump -s 0", counted(count, "datagram"))
}

func unknownLinks(totals dissect.Totals) error {
	packets := 0
	for _, count := range totals.UnknownLinks {
		packets += count
	}
	types := strings.Trim(fmt.Sprint(slices.Sorted(maps.Keys(totals.UnknownLinks))), "[]")
	return fmt.Errorf("link type %s cannot be read (%s); record on Ethernet, loopback, raw IP or with tcpdump -i any", types, counted(packets, "packet"))
}
