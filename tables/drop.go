package tables

// A Drop is why a client ignores a replicated value.
type Drop uint8

const (
	Taken Drop = iota
	// ZeroSync and StaleSync: the batch's syncId is 0, or not above the last taken for the unit and group.
	ZeroSync
	StaleSync
	// NotHeld: no message has created the unit yet.
	NotHeld
	// TooLate: the batch is unreliable, and came after something that was sent later on its channel.
	TooLate
)

func (d Drop) String() string {
	return [...]string{"", "syncId is 0", "syncId is not newer", "unit not created yet", "came too late"}[d]
}
