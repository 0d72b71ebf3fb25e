package view

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

// nothing stands in a table for what is not known.
const nothing = "-"

func left(title string) render.Column  { return render.Column{Title: title} }
func right(title string) render.Column { return render.Column{Title: title, Right: true} }

// clock is a moment as 12:30.25, or as 12:30 on a whole second.
func clock(at match.Moment) string {
	text := string(encode.AppendClock(nil, at))
	if math.Mod(math.Round(at.Seconds*1000), 1000) != 0 {
		return text
	}
	return strings.TrimSuffix(text, ".00")
}

// Minutes is a number of seconds as 12:30.
func Minutes(seconds float64) string {
	return clock(match.Moment{Seconds: math.Trunc(seconds), Known: true})
}

func rounded(number float64, decimals int) string {
	return string(encode.AppendRounded(nil, number, decimals))
}

// Whole is a number as the game shows it, without its fraction.
func Whole(number float64) string {
	if !(math.Abs(number) < 1e14) {
		return rounded(number, 0)
	}
	return humanize.Comma(int64(number))
}

func count(n int) string { return humanize.Comma(int64(n)) }

// exact is a reading as the wire has it, or "" if it is not known.
func exact(r match.Reading) string {
	if !r.Known() {
		return ""
	}
	return string(render.AppendNumber(nil, r.Value()))
}

// unlessZero is "" for the 0 that stands for not known.
func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// Character names a champion without its player.
func Character(u *dissect.Unit) string {
	if u.Name == "" {
		return render.Label(u)
	}
	return encode.Plain(u.Name)
}

// columnTitle names one of the units that a table has side by side, with as much as tells it from the others.
func columnTitle(u *dissect.Unit, all []*dissect.Unit) string {
	for _, name := range []func(*dissect.Unit) string{Character, render.Label} {
		if !slices.ContainsFunc(all, func(other *dissect.Unit) bool { return other != u && name(other) == name(u) }) {
			return name(u)
		}
	}
	return Character(u) + " " + u.ShortID()
}

// unitsOf lists the unit of each of a table's columns.
func unitsOf[Column any](columns []Column, unit func(Column) *dissect.Unit) (units []*dissect.Unit) {
	for _, column := range columns {
		units = append(units, unit(column))
	}
	return units
}

// perGrid is how many champions a table has side by side.
const perGrid = 5
