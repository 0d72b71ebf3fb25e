package cmd

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/advice"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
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
	if n.Text = adviseOnNotice(n); n.Kind == dissect.NoticeNoKey && !o.toldOfKeys {
		o.toldOfKeys = !o.quiet
		n.Text += "; " + advice.Key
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

// add counts in how the next replay fared, which a copy of the job has read.
func (o *outcome) add(next *outcome) {
	o.readable, o.locked, o.noBuild, o.cut = o.readable+next.readable, o.locked+next.locked, o.noBuild+next.noBuild, o.cut+next.cut
	o.toldOfKeys, o.printed = next.toldOfKeys, o.printed+next.printed
	o.filter.Merge(next.filter)
}

// conclude prints the closing count and gives the command's error.
func (o *outcome) conclude(totals dissect.Totals, readErr error, interrupted bool, closing string) error {
	o.sayLosses(totals)
	if totals.Connections > 0 || o.live != "" && readErr == nil || interrupted {
		o.sayCounts(totals, closing)
	}
	switch {
	case errors.Is(readErr, errEnough):
		return without(readErr, is(errEnough, context.Canceled))
	case interrupted && o.endless():
		// Ctrl-C is how live input ends, and it may have cut the last packet of a pipe.
		if unmet := o.filter.Unmet(); unmet != nil {
			o.say("%v", unmet)
		}
		return errors.Join(without(readErr, is(context.Canceled, capture.ErrCut)), o.unreadable())
	case errors.Is(readErr, context.Canceled):
		return errors.Join(without(readErr, is(context.Canceled)), errors.New("interrupted before the end of the input"))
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
		return path == "-" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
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
	if totals.Forwarded > 0 {
		o.say("%s captured both before and after port forwarding, and read once", counted(totals.Forwarded, "datagram"))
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
	maps.DeleteFunc(totals.Unread, func(e capture.Encapsulation, _ int) bool { return !e.Certain() })
	if list, _ := listUnread(totals); list != "" {
		o.say("skipped what riftcap cannot look into: %s", list)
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
			help = "; " + advice.Key
		}
		faults = append(faults, fmt.Errorf("no key fits %s%s", counted(o.locked, "connection"), help))
	}
	if o.noBuild > 0 {
		faults = append(faults, fmt.Errorf("there are no tables for the build of %s; riftcap tables lists the builds, and --build picks one", counted(o.noBuild, "connection")))
	}
	return errors.Join(faults...)
}

func (o *outcome) noGame(totals dissect.Totals) error {
	record := capture.LocalAdvice().Record
	switch list, packets := listUnread(totals); {
	case packets > 0 && totals.Cut == 0 && (len(o.dissector.Ports) == 0 || totals.Datagrams == 0):
		return fmt.Errorf("no game traffic was found among %s, but riftcap cannot look into %s; record on the client's or the server's own interface, outside any tunnel, as with %s",
			counted(totals.Packets, "packet"), list, record)
	case totals.Cut > 0:
		return cutShort(totals.Cut)
	case totals.Packets == 0:
		return errors.New("the input holds no packets or records; record while a client is connected")
	case len(o.dissector.Ports) > 0:
		return fmt.Errorf("there is no game traffic on the ports given among %s; leave out --port to search every port", counted(totals.Packets, "packet"))
	}
	return fmt.Errorf("there is no game traffic among %s (%d of them UDP); record on the interface that the client uses, as with %s",
		counted(totals.Packets, "packet"), totals.Datagrams, record)
}

func cutShort(count int) error {
	return fmt.Errorf("the snapshot length cut %s short, and what was cut off is lost; record again with %s", counted(count, "datagram"), capture.LocalAdvice().WholePackets)
}

// listUnread names the first few link types and tunnels that cannot be read, and counts the packets in all.
func listUnread(totals dissect.Totals) (list string, packets int) {
	const mostNamed = 6
	var names []string
	for i, e := range slices.SortedFunc(maps.Keys(totals.Unread), capture.Encapsulation.Compare) {
		if packets += totals.Unread[e]; i < mostNamed {
			names = append(names, fmt.Sprintf("%s of %s", counted(totals.Unread[e], "packet"), e))
		} else if i == mostNamed {
			names = append(names, "and others")
		}
	}
	return strings.Join(names, ", "), packets
}
