package match

import (
	"math"
	"slices"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

// A Measure is something that a Timeline follows.
type Measure struct {
	Name string
	// Part is what a model needs for the measure.
	Part *Part
	read func(*Model, *Entity) Reading
	// tally is set for a measure that is one, and so does not depend on sight.
	tally *tables.Field
}

// MeasureOf follows a replicated field, with LevelUp for the level, or a numeric tally.
func MeasureOf(field *tables.Field) *Measure {
	switch {
	case field == tables.Level:
		return &Measure{Name: field.Name, Part: Levels, read: func(_ *Model, u *Entity) Reading { return u.Level() }}
	case slices.Contains(tables.AllTallies, field):
		return tallyMeasure(field)
	}
	return &Measure{Name: field.Name, Part: Values, read: func(_ *Model, u *Entity) Reading { return u.Replicated(field) }}
}

// GoldRises follows the gold in hand at first plus each rise since, which stands in for totalGold where that is never sent.
var GoldRises = &Measure{Name: "goldRises", Part: Gold, read: func(_ *Model, u *Entity) Reading { return u.goldRises() }}

// A Series is one measure of one unit.
type Series struct {
	Unit    *Entity
	Measure *Measure
	// Last is the latest value. It is not Known while the unit is out of sight, or once it is dead.
	Last Reading

	// sum is set for a side's sum. Its Unit is then a stand-in with only a Side.
	sum      *sideSum
	inferred bool
}

// Inferred says that the value comes from a ChampionStats whose champion is inferred.
func (s *Series) Inferred() bool { return s.inferred }

// now is the measure of a unit, which is not Known while the unit is out of sight or once it is dead.
func (measure *Measure) now(m *Model, u *Entity) Reading {
	if measure.tally == nil && (u.Dead || u.OutOfSight()) {
		return Reading{}
	}
	return measure.read(m, u)
}

// A Timeline follows measures of a Model's units as they change.
type Timeline struct {
	Measures []*Measure
	// Sides are those whose champions are summed, which the model has to keep. Units, if set, chooses the kept units that have series of their own.
	Sides []int
	Units func(*dissect.Unit) bool
	// Every, if set, is the seconds between samples, which are then passed on in place of the changes.
	Every float64
	// From is the first second that is passed on.
	From float64
	// OnPoint is given a series whose Last holds at a moment.
	OnPoint func(*Series, Moment)
	// OnPosition, if set, is given the units' positions in the same way.
	OnPosition func(*Entity, Sighting)

	sums  sideSums
	trail trail

	model *Model
	// number counts the model's timelines from 0.
	number int
	// alive are the series to sample, and next is the number of the next sample.
	alive   []*Series
	next    float64
	started bool
}

// maxSamplesAtOnce bounds the samples for one leap of the clock, which a faulty server can make of any length.
const maxSamplesAtOnce = 1000

var (
	timelines = NewPerMatch[int]()
	// seriesOf has, for each timeline, a unit's series for each measure.
	seriesOf = NewPerUnit[[][]*Series]()
)

// Follow begins the timeline, and has the model use the parts of its measures.
func (t *Timeline) Follow(m *Model) {
	t.model, t.number = m, *timelines.Of(m)
	*timelines.Of(m)++
	for _, measure := range t.Measures {
		m.Use(measure.Part)
	}
	if len(t.Sides) > 0 {
		t.followSums()
	}
	if t.OnPosition != nil {
		t.followPositions()
	}
	if m.OnChange(t.update); t.Every > 0 {
		m.OnAdvance(t.sampleBefore)
	}
}

// Finish takes a last sample if one falls on the model's last moment. Call it after the model's Finish.
func (t *Timeline) Finish() {
	if now := t.model.now; t.Every > 0 && now.Known {
		t.sampleBefore(math.Nextafter(now.Seconds, math.Inf(1)))
	}
}

func (t *Timeline) shows(u *Entity) bool {
	return t.model.keeps(u.Unit) && (t.Units == nil || t.Units(u.Unit))
}

func (t *Timeline) update(u *Entity) {
	all := seriesOf.Of(u)
	for len(*all) <= t.number {
		*all = append(*all, nil)
	}
	if (*all)[t.number] == nil {
		if !t.shows(u) {
			return
		}
		(*all)[t.number] = make([]*Series, len(t.Measures))
	}
	series := (*all)[t.number]
	for i, measure := range t.Measures {
		value, s := measure.now(t.model, u), series[i]
		if s == nil && !value.Known() || s != nil && s.Last.Field == value.Field && s.Last.Bits == value.Bits {
			continue
		}
		if s == nil {
			s = &Series{Unit: u, Measure: measure}
			if series[i] = s; t.Every > 0 {
				t.alive = append(t.alive, s)
			}
		}
		at := t.model.now
		if s.Last, s.inferred = value, measure.inferred(t.model, u); measure.tally != nil && value.Known() {
			// Attributing it may have taken a moment.
			at = value.At
		}
		if t.Every == 0 && at.Seconds >= t.From {
			t.OnPoint(s, at)
		}
	}
}

// SampleAt is the moment of a sample, counted from the clock's 0.
func SampleAt(number, every float64) Moment { return Moment{toMillisecond(number * every), true} }

// sampleBefore takes the samples that are due before a second.
func (t *Timeline) sampleBefore(end float64) {
	if !t.started || end < t.model.now.Seconds {
		t.next, t.started = math.Ceil(max(end, t.From)/t.Every), true
	}
	t.next = max(t.next, math.Floor(end/t.Every)-maxSamplesAtOnce)
	// The count bounds the loop even where the numbers are too large to go up by one.
	for range maxSamplesAtOnce + 1 {
		at := SampleAt(t.next, t.Every)
		if at.Seconds >= end {
			return
		}
		t.alive = slices.DeleteFunc(t.alive, func(s *Series) bool { return s.Unit.Dead })
		slices.SortStableFunc(t.alive, func(a, b *Series) int { return CompareUnits(a.Unit.Unit, b.Unit.Unit) })
		for _, s := range t.alive {
			t.OnPoint(s, at)
		}
		t.samplePositions(at)
		t.next++
	}
}
