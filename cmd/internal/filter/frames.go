package filter

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Frames are ranges of frame numbers, ends included. With none, every frame is selected.
type Frames []frameRange

type frameRange struct{ first, last int }

// ParseFrames reads N, N-M and N-, which has no end.
func ParseFrames(typed []string) (Frames, error) {
	frames := make(Frames, len(terms(typed)))
	for i, term := range terms(typed) {
		from, to, isRange := strings.Cut(strings.NewReplacer("..", "-", "–", "-", " ", "").Replace(term), "-")
		if !isRange {
			to = from
		} else if to == "" {
			to = strconv.Itoa(math.MaxInt)
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || first < 1 {
			return nil, fmt.Errorf("--frame %q is not a frame; they count from 1, so write 2949, 2949-3000 or 2949-", term)
		}
		if first > last {
			return nil, fmt.Errorf("--frame %s ends before it begins", term)
		}
		frames[i].first, frames[i].last = first, last
	}
	return frames, nil
}

// Has says whether a frame is selected.
func (f Frames) Has(frame int) bool {
	return len(f) == 0 || slices.ContainsFunc(f, func(r frameRange) bool { return r.first <= frame && frame <= r.last })
}

// EndBefore says that no frame from this one on is selected.
func (f Frames) EndBefore(frame int) bool {
	return len(f) > 0 && !slices.ContainsFunc(f, func(r frameRange) bool { return frame <= r.last })
}
