package dissect_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

const (
	hero   = 0x40000019
	minion = 0x40000100
	turret = 0x40000001
	nexus  = 0xFFF97DB5
)

// A reading is all that a Dissector gave.
type reading struct {
	// lines has a line for each value message, or for each unit of a Replication.
	lines   []string
	notices []string
	conns   []*dissect.Connection
	matches int
}

func read(t testing.TB, c *dt.Capture, keys ...string) reading {
	t.Helper()
	r, err := readBytes(t, c.Pcap(), keys...)
	keyless := len(r.conns) > 0 && !slices.ContainsFunc(r.conns, func(c *dissect.Connection) bool { return c.Key != dissect.NoKeyFits })
	if noKey, is := errors.AsType[*dissect.NoKeyError](err); is != keyless || is && noKey.Connections != len(r.conns) {
		t.Fatalf("a key fits no connection: %v, but the error is %v", keyless, err)
	} else if err != nil && !is {
		t.Fatal(err)
	}
	return r
}

func readBytes(t testing.TB, file []byte, keys ...string) (reading, error) {
	t.Helper()
	return readInputs(t, []dissect.Input{dissect.Reader("test", bytes.NewReader(file))}, keys...)
}

func readInputs(t testing.TB, inputs []dissect.Input, keys ...string) (r reading, err error) {
	t.Helper()
	var d dissect.Dissector
	d.Subscribe(dissect.Subscriber{
		Messages:   builds.SetOf(builds.ValueMessages...).With(builds.Unknown),
		OnMessage:  func(m *dissect.Message) error { r.lines = append(r.lines, describe(m)...); return nil },
		OnNotice:   func(n dissect.Notice) { r.notices = append(r.notices, n.Text) },
		OnClose:    func(c *dissect.Connection) error { r.conns = append(r.conns, c); return nil },
		OnMatchEnd: func(*dissect.Match) error { r.matches++; return nil },
	})
	for _, text := range keys {
		key, err := dissect.ParseKey(text)
		if err != nil {
			t.Fatal(err)
		}
		d.Keys = append(d.Keys, key)
	}
	_, err = d.Read(t.Context(), inputs...)
	return r, err
}

func describe(m *dissect.Message) (lines []string) {
	if m.Err != nil {
		return []string{m.Type.Name + " error: " + m.Err.Error()}
	}
	if m.Type != builds.Replication {
		var fields []dissect.Value
		for place := range m.Members(layout.Root) {
			fields = append(fields, m.At(place))
		}
		return []string{m.Type.Name + describeValues(fields) + describeValues(slices.Collect(m.Tallies().Items()))}
	}
	for _, e := range m.Entries {
		line := e.Unit.Kind.String()
		if e.Unit.Inferred {
			line += "?"
		}
		for i := range e.Values {
			line += describeValues([]dissect.Value{{Node: &e.Values[i]}})
		}
		for _, run := range e.Runs {
			if run.Fault != dissect.NoFault {
				line += fmt.Sprintf(" raw%d", run.Group)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// describeValues leaves out tallies that are zero.
func describeValues(values []dissect.Value) (text string) {
	for _, v := range values {
		switch {
		case v.Null, v.Hidden, v.Type.Holds(), v.Name == "tallyList", len(values) > 60 && v.Bits == 0:
		case v.Type == tables.UnitID:
			text += fmt.Sprintf(" %s=%v", v.Name, v.Unit())
		case v.Type == tables.Text:
			text += fmt.Sprintf(" %s=%q", v.Name, v.Text())
		case v.Type == tables.Bytes:
			text += fmt.Sprintf(" %s=%d bytes", v.Name, len(v.Bytes()))
		case v.Label() != "":
			text += fmt.Sprintf(" %s=%s", v.Name, v.Label())
		case v.Type == tables.Float:
			text += fmt.Sprintf(" %s=%v", v.Name, v.Float32())
		default:
			text += fmt.Sprintf(" %s=%d", v.Name, v.Int())
		}
	}
	return text
}

func expect(t testing.TB, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(strings.Join(want, "\n"), strings.Join(got, "\n")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func expectNotice(t testing.TB, r reading, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(r.notices, "\n"), part) {
		t.Errorf("no notice has %q: %q", part, r.notices)
	}
}

// joined is a client that has joined a Classic match with a champion, a minion and a turret.
func joined(version string) *dt.Client {
	c := dt.New().Client(version, 50000).Join("CLASSIC")
	c.Champion(hero, "Ezreal", "Ada", tables.Blue, c.PlayerID)
	c.Minion(minion)
	c.Turret(turret)
	return c
}

func gain(c *dt.Client, amount float32) {
	c.Send(builds.ExperienceGained, 0, dt.U32(hero), dt.F32(amount))
}

func gained(amounts ...int) (lines []string) {
	for _, amount := range amounts {
		lines = append(lines, fmt.Sprintf("ExperienceGained unit=Ezreal (Ada) amount=%d", amount))
	}
	return lines
}

func gold(amount float32) []byte { return dt.Entry(hero, dt.Run(0, 1, dt.Measured(amount))) }

func zeros(count int) []byte { return bytes.Repeat([]byte{0xFF}, count) }
