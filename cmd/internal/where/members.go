package where

import (
	"encoding/hex"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/tables"
)

// A member is one that a line or a unit has beside the fields of the tree.
type member[Of any] struct {
	name string
	// sort is none for a unit.
	sort sort
	// names gives all that a text can be, if they are known.
	names func() []string
	of    Of
}

func named[Of any](members []member[Of], name string) (of Of) {
	if i := slices.IndexFunc(members, func(m member[Of]) bool { return m.name == name }); i >= 0 {
		return members[i].of
	}
	return of
}

func spelled[T interface{ String() string }](things []T) (names []string) {
	for _, thing := range things {
		names = append(names, thing.String())
	}
	return names
}

func channelNames() (names []string) {
	for _, b := range []*builds.Build{builds.Of(builds.Everything.From), builds.Newest()} {
		names = append(names, b.ChannelNames()...)
	}
	return names
}

var lineMembers = []member[func(*line) value]{
	{"file", texts, nil, func(l *line) value { return l.textIfAny(l.Conn.FileOf(l.Frame)) }},
	{"frame", numbers, nil, func(l *line) value { return number(float64(l.Frame)) }},
	{"time", texts | ordered, nil, func(l *line) value {
		if l.UnixNano == capture.NoTime {
			return value{}
		}
		return l.keep(l.time.Append(l.texts, l.UnixNano))
	}},
	{"clock", numbers | moments, nil, func(l *line) value { return seconds(l.Clock) }},
	{"shownClock", numbers | moments, nil, func(l *line) value {
		if l.Shown == l.Clock || !l.Clock.Known {
			return value{}
		}
		return seconds(l.Shown)
	}},
	{"match", numbers, nil, func(l *line) value { return number(float64(l.Conn.Match.Number)) }},
	{"connection", numbers, nil, func(l *line) value { return number(float64(l.Conn.Number)) }},
	{"client", texts, nil, func(l *line) value {
		if l.Conn.Recorded() {
			return l.text(l.Conn.ClientName())
		}
		return l.keep(l.Conn.Client.AppendTo(l.texts))
	}},
	{"build", texts, nil, func(l *line) value { return l.text(l.Conn.Build.String()) }},
	{"channel", texts, channelNames, func(l *line) value { return l.text(l.Conn.Build.Channel(l.Channel).Name) }},
	{"sender", texts, func() []string { return spelled(builds.Senders) }, func(l *line) value {
		v := l.text(l.Sender.String())
		v.unset = l.Sender == builds.Server
		return v
	}},
	{"message", texts, func() []string { return spelled(builds.Messages()) }, func(l *line) value { return l.text(l.Type.Name) }},
	{"command", numbers, nil, func(l *line) value { return numberIf(!l.Described && !l.Broken, l.Command) }},
	{"netId", numbers, nil, func(l *line) value { return number(float64(l.NetID)) }},
	{"unit", 0, nil, func(l *line) value {
		if l.Unit == nil {
			return value{}
		}
		return value{form: unit, unit: l.Unit}
	}},
	{"surplus", numbers, nil, func(l *line) value { return numberIf(l.Surplus() > 0, l.Surplus()) }},
	{"ambiguous", booleans, nil, func(l *line) value { return trueIf(l.Ambiguous) }},
	{"error", texts, nil, func(l *line) value {
		if l.Err == nil {
			return value{}
		}
		return l.text(l.Err.Error())
	}},
	{"hex", texts, nil, func(l *line) value {
		message := l.keep(l.AppendBytes(l.texts))
		return l.keep(hex.AppendEncode(l.texts, message.text))
	}},
}

var unitMembers = []member[func(*line, *dissect.Unit) value]{
	{"id", numbers, nil, func(_ *line, u *dissect.Unit) value { return number(float64(u.ID)) }},
	{"kind", texts, func() []string { return spelled(tables.Kinds) }, func(l *line, u *dissect.Unit) value { return l.text(u.Kind.String()) }},
	{"inferred", booleans, nil, func(_ *line, u *dissect.Unit) value { return trueIf(u.Inferred) }},
	{"name", texts, nil, func(l *line, u *dissect.Unit) value { return l.textIfAny(u.Name) }},
	{"player", texts, nil, func(l *line, u *dissect.Unit) value { return l.textIfAny(u.Player) }},
	{"side", numbers, nil, func(_ *line, u *dissect.Unit) value { return numberIf(u.Side != 0, u.Side) }},
}

// memberOf takes a step by name.
func (l *line) memberOf(v *value, s *step) value {
	switch {
	case v.form == unit && s.ofUnit != nil:
		return s.ofUnit(l, v.unit)
	case v.form == point:
		return l.axisOf(v, s.name)
	case v.form != node:
		return value{}
	case v.place == layout.Root || l.Nodes[v.place].Type == tables.Record:
		return l.fieldOf(v.place, s)
	}
	return l.partOf(l.At(v.place), s.name)
}

func (l *line) fieldOf(record int, s *step) value {
	for place := range l.Members(record) {
		switch n := &l.Nodes[place]; {
		case n.Hidden:
		case n.Style == tables.Inline:
			if s.ofUnit != nil {
				return s.ofUnit(l, l.At(place).Unit())
			}
		case n.Name == s.name:
			return l.at(place)
		case n.Type == tables.Flags && s.name == "unusedBits" && n.UnusedBits() != 0:
			return number(float64(n.UnusedBits()))
		case n.Style == tables.Placed && s.name == "dropped":
			if slices.ContainsFunc(l.Inside(place), func(v layout.Node) bool { return v.Dropped != tables.Taken }) {
				return value{form: dropped, place: place}
			}
		}
	}
	if record == layout.Root && s.ofLine != nil {
		return s.ofLine(l)
	}
	return value{}
}

func (l *line) axisOf(v *value, name string) value {
	x, z := "x", "z"
	if v.at.FromOrigin {
		x, z = "dx", "dz"
	}
	switch t := l.Nodes[v.place].Type; {
	case name == x:
		return l.float(v.at.X)
	case name == z:
		return l.float(v.at.Z)
	case name == "y" && t != tables.Vec2 && t != tables.Path:
		return l.float(v.at.Y)
	}
	return value{}
}

// partOf is for the single nodes that JSON writes as objects.
func (l *line) partOf(v dissect.Value, name string) value {
	isNamed, isRun := v.Type == tables.Hash || v.Type == tables.Item, v.Type == tables.RawRun
	switch {
	case isNamed && name == "id", isRun && name == "mask":
		return number(v.Number())
	case isNamed && name == "name":
		return l.textIfAny(v.Label())
	case isRun && name == "group":
		return number(float64(v.Group))
	case isRun && name == "hex":
		return l.keep(hex.AppendEncode(l.texts, v.Bytes()))
	case v.Type == tables.Flags:
		if bit := slices.Index(v.Names, name); bit >= 0 {
			return boolean(v.Bits>>bit&1 != 0)
		}
	}
	return value{}
}

func (l *line) isList(v *value) bool {
	return v.form == dropped || v.form == node && (l.Nodes[v.place].Type == tables.List || l.Nodes[v.place].Type == tables.Path)
}

// appendItems appends the items of a list.
func (l *line) appendItems(items []value, list *value) []value {
	if l.Nodes[list.place].Type == tables.Path {
		for at := range l.At(list.place).Path() {
			items = append(items, value{form: point, place: list.place, at: at})
		}
		return items
	}
	for place := range l.Members(list.place) {
		switch n := &l.Nodes[place]; {
		case n.Hidden:
		case list.form != dropped:
			items = append(items, l.at(place))
		case n.Dropped != tables.Taken:
			items = append(items, l.text(n.Name))
		}
	}
	return items
}
