package match

// A countdown is a length of time that began to run at a moment.
type countdown struct {
	seconds float64
	from    Moment
}

// countdownOf starts one now. What is not a number counts as over.
func (m *Model) countdownOf(seconds float64) countdown {
	if !finite(seconds) {
		seconds = 0
	}
	return countdown{seconds, m.now}
}

// left is negative once the time is over. What came before the first ClockSync is taken to have come just before it.
func (m *Model) left(c countdown) float64 {
	if !c.from.Known {
		c.from = m.began
	}
	return toMillisecond(c.seconds - max(m.now.Seconds-c.from.Seconds, 0))
}
