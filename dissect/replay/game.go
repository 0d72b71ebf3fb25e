package replay

import "time"

// A Game is what a replay says about its match. Whatever it does not say is zero.
type Game struct {
	// ID is Riot's number for the match, which is unique on its Platform.
	ID uint64
	// Platform is as the file has it, such as EUW1.
	Platform string
	Date     time.Time
	// Zoneless says that the file gives Date without a time zone. It is then held as if it were UTC.
	Zoneless bool
	Result   *Result
}

// A Result is how a match ended, by the replay's own account and not by its messages.
type Result struct {
	// Winner is tables.Blue, tables.Purple, or 0 if it is not stated.
	Winner  int
	Players []PlayerResult
}

// A PlayerResult is one player's line of a Result.
type PlayerResult struct {
	Name, Champion string
	// Side is tables.Blue, tables.Purple, or 0 if it is not stated.
	Side int
	// Tallies has the figures that the replay states, under the names of tables.AllTallies.
	Tallies map[string]float64
}

// maxPlayers is above the 12 of the largest mode.
const maxPlayers = 64

// A tallyName pairs a replay's name for a figure with the tally's.
type tallyName struct{ inFile, tally string }

func talliesOf(player object, names []tallyName) map[string]float64 {
	tallies := map[string]float64{}
	for _, name := range names {
		if n, stated := player.number(name.inFile); stated {
			tallies[name.tally] = n
		}
	}
	return tallies
}

// dateOf gives the zero time for a count of milliseconds since 1970 that cannot be a match's date.
func dateOf(milliseconds float64) time.Time {
	if milliseconds <= 0 || !plausibleTime(milliseconds/1000) {
		return time.Time{}
	}
	return time.UnixMilli(int64(milliseconds)).UTC()
}
