package match

import (
	"math"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// A Moment is a reading of the match clock.
type Moment struct {
	// Seconds is to the millisecond.
	Seconds float64
	// Known is false before the first ClockSync.
	Known bool
}

// A Clock is the match clock as one client keeps it: the last ClockSync, and
// the capture's time since then at the game's speed. The zero value is ready.
type Clock struct {
	// The clock read reading at the capture time since.
	reading float64
	since   int64
	running bool

	// speedChange is the speed less the normal 1.
	speedChange float64
	paused      bool
	allowance   float64
	startedAt   float64
	started     bool
}

var clockMessages = []*builds.Message{
	builds.ClockSync, builds.ClockConvergence, builds.GameSpeed, builds.MatchStarted, builds.Paused, builds.Resumed,
}

// At reads the clock at a capture time.
func (c *Clock) At(unixNano int64) Moment {
	if !c.running {
		return Moment{}
	}
	return Moment{toMillisecond(c.exactlyAt(unixNano)), true}
}

// stoodBy is how far the clock is ahead of the server's at a capture time. The ClockSync
// after a silence shows whether the server stood still, as it does at a breakpoint.
func (c *Clock) stoodBy(unixNano int64, next *dissect.NextSync) (seconds float64) {
	if unixNano > next.UnixNano || !c.running || len(next.Silences) == 0 || unixNano < next.Silences[0].End {
		return 0
	}
	seconds = c.exactlyAt(next.UnixNano) - next.Seconds - c.allowance
	for _, silence := range next.Silences {
		if silence.End > unixNano {
			seconds -= silence.Length.Seconds() * c.Pace()
		}
	}
	if seconds > syncJitter && math.Abs(next.Seconds) < maxReading {
		return seconds
	}
	return 0
}

const (
	// syncJitter is how many seconds late the network may make a ClockSync.
	syncJitter = 1
	maxReading = 1e9
)

// Shown is the game timer at a moment. It is negative before the match has begun.
func (c *Clock) Shown(at Moment) Moment {
	return Moment{toMillisecond(at.Seconds - c.startedAt), at.Known}
}

// Pace is how many seconds the clock gains in a second.
func (c *Clock) Pace() float64 {
	if c.paused {
		return 0
	}
	return 1 + c.speedChange
}

func (c *Clock) exactlyAt(unixNano int64) float64 {
	return c.reading + c.Pace()*float64(unixNano-c.since)/float64(time.Second)
}

// Adding zero turns -0 into 0.
func toMillisecond(seconds float64) float64 { return math.RoundToEven(seconds*1000)/1000 + 0 }

// Apply lets a message from the server set the clock. Any other is ignored.
func (c *Clock) Apply(m *dissect.Message) {
	if m.Err != nil {
		return
	}
	rules := &m.Conn.Build.Clock
	switch m.Type {
	case builds.ClockSync:
		if elapsed, ok := sane(m, "elapsed"); ok {
			c.reading, c.since = elapsed+c.allowance, m.UnixNano
			if !c.running && !c.started && rules.StartsAtFirstSync && m.Conn.Spawned {
				c.startedAt = c.reading
			}
			c.running = true
		}
	case builds.ClockConvergence:
		if roundTrip, ok := sane(m, "roundTrip"); ok {
			c.allowance = rules.AllowanceKept*c.allowance + rules.AllowanceGained*roundTrip
		}
	case builds.GameSpeed:
		if speed, ok := sane(m, "speed"); ok {
			if rules.MaxSpeed > 0 {
				speed = min(max(speed, 0), rules.MaxSpeed)
			}
			c.mark(m)
			c.speedChange = speed - 1
		}
	case builds.MatchStarted:
		if startedAt, ok := sane(m, "startedAt"); ok {
			c.startedAt, c.started = startedAt, true
		}
	case builds.Paused:
		if !rules.PauseNeedsTime || m.Field("timeLeft").Int() > 0 {
			c.mark(m)
			c.paused = true
		}
	case builds.Resumed:
		c.mark(m)
		c.paused = false
	}
}

// mark takes a reading, as the pace is about to change.
func (c *Clock) mark(m *dissect.Message) { c.reading, c.since = c.exactlyAt(m.UnixNano), m.UnixNano }

// sane refuses NaN and figures that no clock can hold, so that one bad message does not spoil every stamp.
func sane(m *dissect.Message, field string) (float64, bool) {
	number := m.Field(field).Number()
	return number, math.Abs(number) < maxReading
}
