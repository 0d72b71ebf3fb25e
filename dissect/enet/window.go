package enet

import "slices"

// unwrap gives the position around near that a 16-bit number stands for. A hole in
// a capture takes a counter further ahead than anything is ever late.
func unwrap(number uint16, near int64) int64 {
	const behind = 1 << 14
	return near - behind + int64(number-uint16(near-behind))
}

// pastHole takes the first position after a long hole, if it seems to be long past, for one in the counter's next round.
func pastHole(position, newest int64) int64 {
	if position < newest-longAgo {
		return position + 1<<16
	}
	return position
}

// A window remembers which numbers of a wrapping 16-bit counter have come.
type window struct {
	seen          [1 << 16 / 64]uint64
	first, newest int64
	// missing counts the positions between first and newest that have not come.
	missing   int
	afterHole bool
}

// newWindow makes a window that expects first next.
func newWindow(first uint16) *window { return &window{first: int64(first), newest: int64(first) - 1} }

// add records a number, and gives its position in the count if it is new.
func (w *window) add(number uint16) (position int64, fresh bool) {
	if position = unwrap(number, w.newest); w.afterHole {
		position, w.afterHole = pastHole(position, w.newest), false
	}
	word, bit := &w.seen[number/64], uint64(1)<<(number%64)
	switch {
	case position > w.newest:
		// Words ahead still hold the counter's previous round.
		for ahead := w.newest>>6 + 1; ahead <= position>>6; ahead++ {
			w.seen[ahead%int64(len(w.seen))] = 0
		}
		w.missing += int(position - w.newest - 1)
		w.newest = position
	case *word&bit != 0:
		return position, false
	case position >= w.first:
		w.missing--
	}
	*word |= bit
	return position, true
}

// recall is how many unreliable payloads of a channel are remembered, to drop their doubles.
const recall = 4096

// An unreliableLog remembers a channel's latest unreliable payloads. Each is
// numbered by the reliable command before it and a count that restarts there.
type unreliableLog struct {
	recent    []int64
	oldest    int
	newest    int64
	missing   int
	afterHole bool
}

// step is how far a payload is past the newest: 1 for the next.
func (l *unreliableLog) step(reliable, count uint16) (step int, known bool) {
	if len(l.recent) == 0 {
		return 0, false
	}
	round := (l.newest + 1<<31) >> 32
	switch rounds := int(unwrap(reliable, round) - round); {
	case rounds == 0:
		return int(unwrap(count, l.newest) - l.newest), true
	case rounds > 0:
		return rounds + int(count) - 1, true
	default:
		return rounds, true
	}
}

func (l *unreliableLog) add(reliable, count uint16) (position int64, fresh bool) {
	if len(l.recent) == 0 {
		l.newest = int64(reliable)<<32 + int64(count) - 1
	}
	round := (l.newest + 1<<31) >> 32
	position = unwrap(reliable, round)<<32 + int64(count)
	sameRound := reliable == uint16(round)
	if sameRound {
		position = unwrap(count, l.newest)
	}
	if l.afterHole {
		if l.afterHole = false; sameRound {
			position = pastHole(position, l.newest)
		} else {
			position = pastHole(unwrap(reliable, round), round)<<32 + int64(count)
		}
	}
	switch {
	case position > l.newest:
		if sameRound {
			l.missing += int(position - l.newest - 1)
		} else {
			l.missing += max(int(count)-1, 0)
		}
		l.newest = position
	case slices.Contains(l.recent, position):
		return position, false
	default:
		l.missing = max(l.missing-1, 0)
	}
	if len(l.recent) < recall {
		l.recent = append(l.recent, position)
	} else {
		l.recent[l.oldest] = position
		l.oldest = (l.oldest + 1) % recall
	}
	return position, true
}
