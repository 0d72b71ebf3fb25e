package view

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/dissect/match"
)

// maxCurves is how many units a chart has: the champions of the largest match.
const maxCurves = 12

// curves are a match's measures over time, for the first units to have each.
type curves struct {
	byMeasure map[*match.Measure][]*match.Curve
	// crowded are the measures that more units had than were kept.
	crowded map[*match.Measure]bool
}

// recordTimeline takes all the changes of a timeline that has not begun.
func recordTimeline(m Match, timeline *match.Timeline) *curves {
	c := &curves{map[*match.Measure][]*match.Curve{}, map[*match.Measure]bool{}}
	timeline.From, timeline.OnPoint = math.Inf(-1), c.add
	timeline.Follow(m.Model)
	return c
}

func (c *curves) add(s *match.Series, at match.Moment) {
	kept := c.byMeasure[s.Measure]
	switch i := slices.IndexFunc(kept, func(curve *match.Curve) bool { return curve.Series == s }); {
	case i >= 0:
		kept[i].Add(at)
	case len(kept) < maxCurves:
		curve := &match.Curve{Series: s}
		curve.Add(at)
		c.byMeasure[s.Measure] = append(kept, curve)
	default:
		c.crowded[s.Measure] = true
	}
}

// of lists a measure's curves that have a value from a second on, in the order of their units.
func (c *curves) of(measure *match.Measure, from float64) []*match.Curve {
	found := slices.DeleteFunc(slices.Clone(c.byMeasure[measure]), func(c *match.Curve) bool { return math.IsNaN(c.Extent(from).Last) })
	slices.SortStableFunc(found, func(a, b *match.Curve) int { return match.CompareUnits(a.Unit.Unit, b.Unit.Unit) })
	return found
}

// A scale is an axis with round numbers at its ticks.
type scale struct {
	low, step float64
	steps     int
}

func (s scale) high() float64 { return s.at(float64(s.steps)) }

// at is the number so many steps up the axis.
func (s scale) at(steps float64) float64 { return s.low + steps*s.step }

// fit widens a range to the first of some steps that covers it in at most so many.
func fit(low, high float64, most int, steps ...float64) (s scale) {
	for _, step := range steps {
		first, last := math.Floor(low/step), math.Ceil(high/step)
		if s = (scale{first * step, step, max(int(last-first), 1)}); s.steps <= most {
			break
		}
	}
	return s
}

// valueScale covers the samples, of which some may be NaN. It is false if all are.
func valueScale(most int, samples ...[]float64) (scale, bool) {
	numbers := slices.DeleteFunc(slices.Concat(samples...), math.IsNaN)
	if len(numbers) == 0 {
		return scale{}, false
	}
	low, high := slices.Min(numbers), slices.Max(numbers)
	if high-low <= math.Abs(high)*1e-6 {
		// A flat line is shown against 0.
		if low, high = min(low, 0), max(high, 0); low == high {
			high = 1
		}
	}
	if counts := !slices.ContainsFunc(numbers, func(n float64) bool { return n != math.Trunc(n) }); counts && high-low <= float64(most) {
		return fit(low, high, most, 1), true
	}
	return decimalScale(low, high, most, 1), true
}

func decimalScale(low, high float64, most int, unit float64) scale {
	power := unit * math.Pow(10, math.Floor(math.Log10((high-low)/unit/float64(most))))
	return fit(low, high, most, power, 2*power, 2.5*power, 5*power, 10*power, 20*power, 50*power)
}

// A span is the stretch of a match that is charted.
type span struct {
	from, to float64
	axis     scale
}

// spanOf runs from a second, or from the match's first, to the model's last. It is false if the match has no such stretch.
func spanOf(m Match, from float64, mostTicks int) (span, bool) {
	s := span{from: max(from, m.Began().Seconds), to: m.Now().Seconds}
	if !m.Now().Known || s.to <= s.from {
		return s, false
	}
	if s.axis = fit(s.from, s.to, mostTicks, 1, 2, 5, 10, 15, 30, 60, 120, 180, 300, 600); s.axis.steps > mostTicks {
		s.axis = decimalScale(s.from, s.to, mostTicks, 60)
	}
	return s, true
}

// sample reads a curve at so many even steps for each of the axis's, with NaN outside the span.
func (s span) sample(c *match.Curve, perStep int) []float64 {
	samples := make([]float64, s.axis.steps*perStep+1)
	halfway := s.axis.step / float64(perStep) / 2
	for i := range samples {
		// The samples nearest to the ends of the span have the values at those ends.
		if at := s.axis.at(float64(i) / float64(perStep)); at < s.from-halfway || at > s.to+halfway {
			samples[i] = math.NaN()
		} else {
			samples[i] = c.At(min(max(at, s.from), s.to))
		}
	}
	return samples
}

// outline is sample, but loses no low or high: where one falls between the samples, the two nearest have the extremes of their stretch.
func (s span) outline(c *match.Curve, perStep int) []float64 {
	samples := s.sample(c, perStep)
	at := func(i int) float64 { return min(max(s.axis.at(float64(i)/float64(perStep)), s.from), s.to) }
	// The columns run from the last at the span's start to the first at its end.
	first, last := 0, len(samples)-1
	for first < last && at(first+1) == s.from {
		first++
	}
	for last > first && at(last-1) == s.to {
		last--
	}
	for i := first; i < last; i += 2 {
		// An odd column at the end joins the last pair.
		end := i + 1
		if end+1 == last {
			end = last
		}
		earlier, later := c.Extremes(at(max(i-1, first)), at(end))
		shown := samples[max(i-1, first) : end+1]
		if !math.IsNaN(earlier) && (!slices.Contains(shown, earlier) || !slices.Contains(shown, later)) {
			samples[i], samples[i+1] = earlier, later
		}
	}
	return samples
}

// inSteps gives samples as steps up a scale, so that a charting library meets no number that is too large or too fine for it.
func (s scale) inSteps(samples []float64, gap float64) []float64 {
	steps := make([]float64, len(samples))
	for i, sample := range samples {
		if steps[i] = min(max((sample-s.low)/s.step, 0), float64(s.steps)); math.IsNaN(sample) {
			steps[i] = gap
		}
	}
	return steps
}
