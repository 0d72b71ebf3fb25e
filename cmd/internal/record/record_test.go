package record

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var annie = &dissect.Unit{ID: 7, Kind: tables.Champion, Name: "Annie", Player: "=é, \"b\"\n", Side: tables.Blue}

func TestOneDescriptionGivesBothFormats(t *testing.T) {
	const unit = `{"id":7,"kind":"champion","name":"Annie","player":"=é, \"b\"\u000a","side":100}`
	for format, want := range map[render.Format]string{
		render.JSON: `{"file":"a.pcap","gold":-3,"clock":1.5,"victim":` + unit + `,"parts":[{"gold":1}],"tags":["a","b"],"at":{"x":"NaN","z":2}}` + "\n" +
			`{"file":"b.pcap","clock":null,"unit":null,"note":""}` + "\n",
		render.CSV: "clock,victim,victim.kind,victim.name,victim.player,victim.side,gold,tags,at.x,z,file\n" +
			`1.5,7,champion,Annie,"'=é, \""b\""\n",100,-3,"a, b",NaN,,a.pcap` + "\n,,,,,,,,,,b.pcap\n",
	} {
		var out strings.Builder
		w := NewWriter(&out, format)
		w.NamesFiles = true
		w.Header(slices.Concat([]string{"clock"}, UnitColumns("victim"), []string{"gold", "tags", "at.x", "z"})...)
		w.RecordOf("a.pcap").Int("gold", -3).Seconds("clock", match.Moment{Seconds: 1.5, Known: true}).Unit("victim", annie).
			Array("parts").Open("").Int("gold", 1).Close().Close().Texts("tags", []string{"a", "b"}).
			Open("at").Float("x", float32(math.NaN())).Float("z", 2).End()
		w.Header("again")
		w.RecordOf("b.pcap").Seconds("clock", match.Moment{}).Unit("unit", nil).Mark("dead", false).TextOrEmpty("note", "").End()
		if err := w.Flush(); err != nil || out.String() != want {
			t.Errorf("got %v\n%swant\n%s", err, &out, want)
		}
	}
}

func TestRowsDoNotAllocate(t *testing.T) {
	unit := &dissect.Unit{ID: 7, Kind: tables.Champion, Name: "Annie", Player: "é, b"}
	for _, format := range []render.Format{render.JSON, render.CSV} {
		w := NewWriter(io.Discard, format)
		w.Header(append(UnitColumns("unit"), "value")...)
		if n := testing.AllocsPerRun(10, func() {
			w.Record().Unit("unit", unit).Reading("value", match.Reading{Field: tables.Health, Bits: math.Float32bits(1.7)}).End()
		}); n != 0 {
			t.Errorf("format %d: %v allocations", format, n)
		}
	}
}

func TestFlushGivesTheFirstError(t *testing.T) {
	reader, pipe := io.Pipe()
	_ = reader.Close()
	w := NewWriter(pipe, render.JSON)
	if w.Record().End(); !errors.Is(w.Flush(), io.ErrClosedPipe) {
		t.Errorf("got %v", w.Err())
	}
}
