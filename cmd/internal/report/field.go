package report

import "github.com/riftcap/riftcap/dissect/match"

// A field is what the map shows besides the champions.
type field struct {
	// Bounds are the left, bottom, right and top. They are nil if the map is not known.
	Bounds     []int32     `json:"bounds"`
	Structures []structure `json:"structures"`
	minorUnits
}

func newField(m *match.Model, units []*match.Entity) field {
	if m.Map() == nil {
		return field{}
	}
	low, high := m.Map().Bounds()
	return field{[]int32{step(low.X), step(low.Z), step(high.X), step(high.Z)}, structures(m, units), *minorUnitsOf.Of(m)}
}
