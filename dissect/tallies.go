package dissect

import (
	"errors"
	"math"
	"slices"

	"github.com/riftcap/riftcap/dissect/internal/wire"
	"github.com/riftcap/riftcap/tables"
)

// ErrTallies is the Err of a ChampionStats that should follow a known list, and follows none.
var ErrTallies = errors.New("no one list of tallies fits the body")

var sideTally = tables.Tally("side")

// TallyBytes is the part of a ChampionStats that holds its tallies.
func (m *Message) TallyBytes() []byte { return m.Body[m.Layout.Size:] }

// OtherTallies says that a ChampionStats was read by a list that is not its build's and mode's.
func (m *Message) OtherTallies() bool {
	return m.TallyList != nil && !slices.Contains(m.Conn.Build.Tallies(m.Conn.Mode), m.TallyList)
}

// readTallies reads by the mode's list, or else by the only other that fits.
func (d *bodyDecoder) readTallies(m *Message) {
	expected := m.Conn.Build.Tallies(m.Conn.Mode)
	list := d.soleFit(expected, m.TallyBytes())
	if list == nil {
		list = d.soleFit(m.Conn.Build.OtherTallies(), m.TallyBytes())
	}
	if list == nil && len(expected) == 1 && m.Conn.Build.Exact() && m.Conn.Mode != "" {
		// A client ignores bytes that are left over.
		list = expected[0]
	}
	if list != nil {
		if surplus, whole := d.readList(list, m.TallyBytes()); whole {
			m.Tallies, m.TallyList, m.Surplus = d.values, list, surplus
			return
		}
	}
	if len(expected) > 0 {
		m.Err, m.Fields = ErrTallies, nil
	}
}

// soleFit is the list that ends on the last byte or, of several, the one whose values make sense.
func (d *bodyDecoder) soleFit(lists []*tables.TallyList, raw []byte) *tables.TallyList {
	var fitting, sensible []*tables.TallyList
	for _, list := range lists {
		if surplus, whole := d.readList(list, raw); whole && surplus == 0 {
			fitting = append(fitting, list)
			if talliesMakeSense(d.values) {
				sensible = append(sensible, list)
			}
		}
	}
	switch {
	case len(fitting) == 1:
		return fitting[0]
	case len(sensible) == 1:
		return sensible[0]
	}
	return nil
}

func (d *bodyDecoder) readList(list *tables.TallyList, raw []byte) (surplus int, whole bool) {
	d.values = d.values[:0]
	in := wire.Cursor{Rest: raw}
	for _, field := range list.Fields {
		v := Value{Field: field}
		if field.Type == tables.Text {
			v.Bytes = in.Take(uint32(in.U16()))
		} else {
			v.Bits = uint64(in.U32())
		}
		d.values = append(d.values, v)
	}
	return len(in.Rest), !in.Short
}

func talliesMakeSense(tallies []Value) bool {
	number := func(field *tables.Field) float64 {
		if i := slices.IndexFunc(tallies, func(v Value) bool { return v.Field == field }); i >= 0 {
			return tallies[i].Number()
		}
		return math.NaN()
	}
	for _, sum := range tables.TallySums {
		rest := number(sum.Total)
		for _, part := range sum.Parts {
			rest -= number(part)
		}
		// A list that lacks one of them gives NaN, and passes.
		if math.Abs(rest) > 1+number(sum.Total)*1e-5 {
			return false
		}
	}
	return number(sideTally) == tables.Blue || number(sideTally) == tables.Purple
}
