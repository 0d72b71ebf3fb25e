package dissect

import (
	"errors"
	"math"
	"slices"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/internal/wire"
	"github.com/riftcap/riftcap/tables"
)

// ErrTallies is the Err of a ChampionStats that should follow a known list, and follows none.
var ErrTallies = errors.New("no one list of tallies fits the body")

var sideTally = tables.Tally("side")

// The definitions of what follows a ChampionStats' own field.
var (
	talliesRecord = &tables.Field{Name: "tallies", Type: tables.Record, Flat: true}
	// unlistedTallies stands where the build's list is not recorded.
	unlistedTallies = &tables.Field{Name: "values", Type: tables.Bytes}
)

// listNamed is a definition whose only value is a list's name.
func listNamed(list *tables.TallyList) *tables.Field {
	return &tables.Field{Name: "tallyList", Type: tables.Enum, Style: tables.Heading, Names: []string{list.Name}}
}

// Tallies are those of a ChampionStats, in the order of TallyList. They do not Exist if that is nil.
func (m *Message) Tallies() Value { return m.Find(talliesRecord.Name) }

// OtherTallies says that a ChampionStats was read by a list that is not its build's and mode's.
func (m *Message) OtherTallies() bool {
	return m.TallyList != nil && !slices.Contains(m.Conn.Build.Tallies(m.Conn.Mode), m.TallyList)
}

// readTallies reads by the mode's list, or else by the only other that fits.
func readTallies(m *Message) {
	start := m.takeRest()
	expected := m.Conn.Build.Tallies(m.Conn.Mode)
	list := soleFit(m, expected, start)
	if list == nil {
		list = soleFit(m, m.Conn.Build.OtherTallies(), start)
	}
	if list == nil && len(expected) == 1 && m.Conn.Build.Exact() && m.Conn.Mode != "" {
		// A client ignores bytes that are left over.
		list = expected[0]
	}
	own := len(m.Nodes)
	if m.TallyList = list; list != nil {
		if m.OtherTallies() {
			m.Add(listNamed(list), 0, start, start)
		}
		if end, whole := readList(m, list, start); whole {
			m.AddUnread(end)
			return
		}
	}
	if m.Nodes, m.TallyList = m.Nodes[:own], nil; len(expected) > 0 {
		m.Err = ErrTallies
	} else {
		m.Add(unlistedTallies, 0, start, len(m.Body))
	}
}

// soleFit is the list that ends on the last byte or, of several, the one whose values make sense.
func soleFit(m *Message, lists []*tables.TallyList, start int) *tables.TallyList {
	var fitting, sensible []*tables.TallyList
	own := len(m.Nodes)
	for _, list := range lists {
		if end, whole := readList(m, list, start); whole && end == len(m.Body) {
			fitting = append(fitting, list)
			if talliesMakeSense(m.Inside(own)) {
				sensible = append(sensible, list)
			}
		}
		m.Nodes = m.Nodes[:own]
	}
	switch {
	case len(fitting) == 1:
		return fitting[0]
	case len(sensible) == 1:
		return sensible[0]
	}
	return nil
}

func readList(m *Message, list *tables.TallyList, start int) (end int, whole bool) {
	record := m.Add(talliesRecord, 0, start, start)
	in := wire.Cursor{Rest: m.Body[start:]}
	for _, field := range list.Fields {
		bits, size := uint32(0), 4
		if field.Type == tables.Text {
			size = len(in.Take(uint32(in.U16())))
			bits = uint32(size)
		} else {
			bits = in.U32()
		}
		end = len(m.Body) - len(in.Rest)
		m.Add(field, uint64(bits), end-size, end)
	}
	m.Close(record, end)
	return end, !in.Short
}

func talliesMakeSense(tallies []layout.Node) bool {
	number := func(field *tables.Field) float64 {
		if i := slices.IndexFunc(tallies, func(v layout.Node) bool { return v.Field == field }); i >= 0 {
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
