package builds

// ClockRules say how a build's client keeps the match clock.
type ClockRules struct {
	// Each ClockConvergence sets the allowance for lateness to AllowanceKept of
	// itself plus AllowanceGained of the round trip.
	AllowanceKept, AllowanceGained float64
	// MaxSpeed, if set, holds GameSpeed between zero and itself.
	MaxSpeed float64
	// PauseNeedsTime says that a Paused with no time left is ignored.
	PauseNeedsTime bool
	// StartsAtFirstSync says that, until MatchStarted, the shown time counts from the first ClockSync.
	StartsAtFirstSync bool
}

var clockRules = []row[ClockRules]{
	{upTo("3.9"), ClockRules{AllowanceKept: 0.8, AllowanceGained: 0.1, PauseNeedsTime: true, StartsAtFirstSync: true}},
	{just("3.10"), ClockRules{AllowanceKept: 0.8, AllowanceGained: 0.1, PauseNeedsTime: true, StartsAtFirstSync: true, MaxSpeed: 10}},
	{span("4.1", "4.17"), ClockRules{MaxSpeed: 10, PauseNeedsTime: true}},
	{season4, ClockRules{MaxSpeed: 10}},
	{Everything, ClockRules{PauseNeedsTime: true}},
}
