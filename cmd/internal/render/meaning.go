package render

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// permanent is the duration, in seconds, that the game gives to what never ends.
const permanent = 25000

func isBitSet(style tables.Style) bool {
	switch style {
	case tables.SpellSlots, tables.UpperSlots, tables.SummonerSlots, tables.ActionBits, tables.TargetTeams:
		return true
	}
	return false
}

// AppendShown appends a value as a table shows it: sets of bits and hashes in hex, text quoted, and a name where there is one.
func AppendShown(b []byte, v dissect.Value) []byte {
	switch v.Type {
	case tables.Text:
		return strconv.AppendQuoteToGraphic(b, string(v.Text()))
	case tables.UnitID:
		return append(b, Label(v.Unit())...)
	case tables.Vec2, tables.Vec3, tables.PackedPoint:
		return appendShownPosition(b, v, v.Position())
	case tables.Path:
		between := ""
		for at := range v.Path() {
			b, between = appendShownPosition(append(b, between...), v, at), " > "
		}
		return b
	case tables.Hash, tables.Item:
		if name := v.Label(); name != "" {
			return encode.AppendPlain(b, name)
		}
	}
	if v.Type == tables.Flags || isBitSet(v.Style) || (v.Type == tables.Hash || v.Type == tables.ObjectID) && v.Bool() {
		return strconv.AppendUint(append(b, "0x"...), v.Bits, 16)
	}
	return appendBare(b, v)
}

func appendShownPosition(b []byte, v dissect.Value, at dissect.Position) []byte {
	if at.FromOrigin {
		b = append(b, "origin+"...)
	}
	between := "("
	for _, number := range axes(v, at) {
		b, between = encode.AppendRounded(append(b, between...), float64(number), 2), ", "
	}
	return append(b, ')')
}

// AppendMeaning appends what a value means to the client, or nothing where the number says it all.
func AppendMeaning(b []byte, v dissect.Value, conn *dissect.Connection, now match.Moment) []byte {
	if v.Type == tables.Flags {
		return appendBitNames(b, uint32(v.Bits)&(1<<len(v.Names)-1), v.Names, "", 0)
	}
	if v.Style == tables.Plain {
		return b
	}
	switch number, set := v.Number(), uint32(v.Bits); v.Style {
	case tables.Percent:
		return appendPercent(b, number, v.Meaning)
	case tables.Reduction:
		if b = appendPercent(b, math.Abs(number), v.Meaning); number > 0 {
			b = append(b, " shown, but cooldowns grow"...)
		}
	case tables.ShareLeft:
		return appendPercent(b, 1-number, v.Meaning)
	case tables.Multiplier:
		return append(append(encode.AppendRounded(b, number*100, 1), "% of "...), v.Meaning...)
	case tables.Countdown:
		return appendCountdown(b, number, now)
	case tables.YesNo:
		if set == 0 {
			return append(b, "no"...)
		}
		return append(b, "yes"...)
	case tables.SpellSlots:
		return appendBitNames(b, set, conn.SlotNames(), "slot", 0)
	case tables.UpperSlots:
		return appendBitNames(b, set, nil, "slot", 32)
	case tables.SummonerSlots:
		return appendBitNames(b, set, tables.SummonerSlotNames, "bit", 0)
	case tables.ActionBits:
		if names := conn.Build.ActionStates; names != nil {
			return appendBitNames(b, set, names[:], "bit", 0)
		}
	case tables.TargetTeams:
		return append(b, tables.Targeters[set]...)
	case tables.Seconds:
		if number >= permanent {
			return append(b, "permanent"...)
		}
		return append(b, "seconds"...)
	case tables.Milliseconds:
		return append(b, "milliseconds"...)
	case tables.Moment:
		return encode.AppendClock(append(b, "at "...), match.Moment{Seconds: number, Known: encode.Finite(number)})
	case tables.SideNumber:
		return append(b, tables.SideName(int(v.Int()))...)
	}
	return b
}

// appendMeaningIn is AppendMeaning for a message's field, whose meaning may depend on the others.
func appendMeaningIn(b []byte, e *match.Event, v dissect.Value) []byte {
	if name := slotName(e.Message, v); name != "" {
		return append(b, name...)
	}
	return AppendMeaning(b, v, e.Conn, e.Clock)
}

func appendPercent(b []byte, fraction float64, of string) []byte {
	return append(append(encode.AppendRounded(b, fraction*100, 1), "% "...), of...)
}

func appendCountdown(b []byte, end float64, now match.Moment) []byte {
	switch {
	case !encode.Finite(end):
		return b
	case end <= now.Seconds:
		return append(b, "passive ready"...)
	case !now.Known:
		return encode.AppendClock(append(b, "passive ready at "...), match.Moment{Seconds: end, Known: true})
	}
	return encode.AppendClock(append(b, "passive ready in "...), match.Moment{Seconds: end - now.Seconds, Known: true})
}

// appendBitNames spells out a set of bits. One without a name is given by its number, counted from first.
func appendBitNames(b []byte, set uint32, names []string, unnamed string, first int) []byte {
	if set == 0 {
		return append(b, "none"...)
	}
	for ; set != 0; set &= set - 1 {
		if bit := bits.TrailingZeros32(set); bit < len(names) && names[bit] != "" {
			b = append(b, names[bit]...)
		} else {
			b = strconv.AppendInt(append(b, unnamed...), int64(first+bit), 10)
		}
		b = append(b, ", "...)
	}
	return b[:len(b)-len(", ")]
}
