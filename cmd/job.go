package cmd

import (
	"context"
	"errors"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/match"
)

// A job is a command's input, filter and output, ready to run.
type job struct {
	output
	cmd         *cobra.Command
	filter      *filter.Filter
	dissector   dissect.Dissector
	paths       []string
	live, save  string
	promiscuous bool
	// expanded are the inputs that the paths stand for, and passedOver counts the other files in their folders.
	expanded   []dissect.Input
	passedOver int
	// printed counts the messages that the main command has printed.
	printed uint
	// tracker is set while the input is read.
	tracker *match.Tracker
}

// A consumer is what a command does with the input. Every function is optional,
// and is called for all connections: applying the filter is up to the command.
type consumer struct {
	// messages are the ones passed to onEvent.
	messages builds.Set
	// begin is called before the input is opened.
	begin      func() error
	onOpen     func(*dissect.Connection)
	onEvent    func(*match.Event) error
	onClose    func(*dissect.Connection) error
	onMatchEnd func(*dissect.Match) error
	// onIdle is called when live input pauses.
	onIdle func() error
	// finish is called at the end if there was any connection, also after a fault in the input or Ctrl-C.
	finish func() error
	// remark is called once after finish, however many consumers shared the input.
	remark func()
	// closing adds to the closing count.
	closing func() string
	// everyKey makes it a fault that any selected connection cannot be read, and not only that none can.
	everyKey bool
	// serial has readEach read the inputs one by one. oneTable says that a table's heading stands for all inputs.
	serial, oneTable bool
}

// read passes the input to a consumer, tells the user what was lost or assumed, and gives the command's error.
func (j *job) read(c consumer) error {
	return j.readBy(c, func(ctx context.Context, result *outcome) (dissect.Totals, error) {
		return j.consume(c, result, func() (dissect.Totals, error) { return j.readInput(ctx) })
	})
}

// readBy is all of read that comes before and after the reading.
func (j *job) readBy(c consumer, read func(context.Context, *outcome) (dissect.Totals, error)) error {
	ctx, release := untilSignal(j.cmd.Context())
	defer release()

	if os.Getenv("GOGC") == "" {
		// Little is allocated, so collecting sooner is cheap, and it keeps the peak low.
		debug.SetGCPercent(75)
	}

	result := outcome{job: j, everyKey: c.everyKey}
	totals, err := read(ctx, &result)
	if readerLeft(err) {
		if j.save != "" {
			j.insist("the reader of the output left, so %s ends here", j.save)
		}
		return without(without(err, readerLeft), is(errEnough, context.Canceled))
	}
	if totals.Connections > 0 && c.remark != nil {
		c.remark()
	}
	closing := ""
	if c.closing != nil {
		closing = c.closing()
	}
	return result.conclude(totals, err, ctx.Err() != nil, closing)
}

// consume passes a reading to a consumer, and finishes that.
func (j *job) consume(c consumer, result *outcome, read func() (dissect.Totals, error)) (dissect.Totals, error) {
	if c.begin != nil {
		if err := c.begin(); err != nil {
			return dissect.Totals{}, err
		}
	}
	j.connect(c, result)
	totals, err := read()
	j.endProgress()
	// Only the selected connections count, and the outcome tells of those.
	return totals, c.finishAfter(totals, without(err, lacksKey))
}

// finishAfter finishes the consumer if a reading has left anything to write, and adds a new failure to the reading's error.
func (c *consumer) finishAfter(totals dissect.Totals, err error) error {
	if totals.Connections > 0 && c.finish != nil && !readerLeft(err) {
		if failed := c.finish(); !errors.Is(err, failed) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (j *job) connect(c consumer, result *outcome) {
	d := &j.dissector
	d.Messages = c.messages.With()
	if j.filter.NamesUnits() {
		d.Messages = d.Messages.With(builds.Creations...)
	}
	d.Subscribe(dissect.Subscriber{
		OnOpen: c.onOpen, OnMatchEnd: c.onMatchEnd, OnIdle: c.onIdle, OnNotice: result.notice,
		OnClose: func(conn *dissect.Connection) error {
			if result.closed(conn); c.onClose != nil {
				return c.onClose(conn)
			}
			return nil
		},
	})
	j.tracker = match.Follow(d, func(e *match.Event) error {
		if e.Creates() {
			j.filter.Meet(e.Unit)
		}
		if c.messages.Has(e.Type) {
			return c.onEvent(e)
		}
		return nil
	})
}

func (j *job) readInput(ctx context.Context) (totals dissect.Totals, err error) {
	if j.save != "" {
		file, createErr := j.createSaveFile()
		if createErr != nil {
			return totals, createErr
		}
		j.dissector.Save = file
		defer func() {
			failedAtOnce := err != nil && totals.Packets == 0
			if err = errors.Join(err, file.Close()); failedAtOnce {
				// An empty file would stand in the way of the next try.
				_ = os.Remove(j.save)
			}
		}()
	}
	if j.live == "" {
		totals, err = j.dissector.Read(ctx, j.countedInputs()...)
		return totals, advise(err)
	}
	live, err := capture.Listen(j.live, capture.ListenOptions{Ports: j.dissector.Ports, Promiscuous: j.promiscuous})
	if err != nil {
		return totals, err
	}
	j.say("listening on %s; Ctrl-C ends", j.live)
	totals, err = j.dissector.Listen(ctx, live)
	return totals, advise(err)
}
