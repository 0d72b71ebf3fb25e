package capture

import (
	"context"
	"time"
)

// IdleInterval is how often [Handler.Idle] is called while nothing arrives.
const IdleInterval = 5 * time.Millisecond

// await receives from ch, calling idle, if there is one, while it has to wait.
// It gives the zero value when ch is closed or ctx is done.
func await[T any](ctx context.Context, ch <-chan T, idle func()) (received T) {
	select {
	case received = <-ch:
		return received
	default:
	}
	var tick <-chan time.Time
	if idle != nil {
		idle()
		ticker := time.NewTicker(IdleInterval)
		defer ticker.Stop()
		tick = ticker.C
	}
	for {
		select {
		case received = <-ch:
			return received
		case <-ctx.Done():
			return received
		case <-tick:
			idle()
		}
	}
}
