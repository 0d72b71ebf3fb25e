package replay

import (
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
)

// After is the time, in nanoseconds, of a moment in a recording whose clock read zero at another.
func After(zero int64, seconds float64) int64 { return zero + int64(seconds*float64(time.Second)+0.5) }

// Envelop turns the envelope of the record before into this one's.
func (r *Record) Envelop(e *enet.Envelope, zero int64) {
	e.UnixNano = After(zero, r.Seconds)
	e.Channel, e.Delivery, e.KeyFrame, e.Record = r.Channel, r.Delivery, r.KeyFrame, true
	e.Sender, _ = builds.SoleSender(r.Channel)
	e.Sent++
}
