package builds

import "github.com/riftcap/riftcap/tables"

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

var (
	clientID   = u32("clientId", "the player's seat in the match")
	serverSaid = f32("serverSaid", "the last ClockSync's time")
	clientSaid = f32("clientSaid", "the client's clock when it came")
	timeLeft   = i32("timeLeft", "seconds of pause left")
)

var clockLayouts = map[*Message][]*Layout{
	ClockSync: {whole(Everything, "", f32("elapsed", "the match clock, in seconds"))},
	ClockReply: {
		whole(upTo("3.11"), "", u32("value", "the client id in 1.0.0.126"), serverSaid, clientSaid,
			part("check", tables.Bytes, 32, "bytes that are fixed for a build")),
		whole(since("3.12"), "", serverSaid, clientSaid),
	},
	ClockConvergence: {whole(Everything, "",
		f32("clientTime", "the client's clock in its ClockReply"),
		f32("roundTrip", "the ping, in seconds"),
		f32("convergence", "the server's clock when the reply came").optional())},
	GameSpeed:    {whole(Everything, "", f32("speed", "normal speed").styled(tables.Multiplier))},
	MatchStarted: {whole(Everything, "", f32("startedAt", "the match clock at which the game timer reads 0:00"))},
	Paused: {
		whole(upTo("4.17"), "", clientID, timeLeft, flags("how", "the sort of pause", "tournament")),
		whole(since("4.18"), "", clientID, timeLeft, flags("how", "the sort of pause", "unlimited")),
	},
	Resumed: {whole(Everything, "", clientID, flags("how", "how play resumes", "afterCountdown"))},
}
