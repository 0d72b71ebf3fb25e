package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A sentence tells an event in words. Its text is safe for a terminal.
type sentence []phrase

// A phrase is a part of a sentence. One that names a unit or a team has its Side.
type phrase struct {
	Text     string
	Side     int
	Stressed bool
}

// eventWords is an event as the feed tells it.
func eventWords(event match.GameEvent) sentence { return formOf(event).words(event) }

func (s sentence) text(format string, args ...any) sentence {
	return append(s, phrase{Text: fmt.Sprintf(format, args...)})
}

func (s sentence) stress(text string) sentence {
	return append(s.text(" - "), phrase{Text: text, Stressed: true})
}

func (s sentence) team(side int) sentence {
	return append(s, phrase{Text: cmp.Or(tables.SideName(side), "a team"), Side: side})
}

func (s sentence) unit(u *dissect.Unit) sentence {
	if u == nil {
		return s.text("someone")
	}
	name := character(u)
	if monster := tables.MonsterName(u.Name); monster != "" {
		name = monster
	}
	return append(s, phrase{Text: name, Side: u.Side})
}

// actor begins a sentence with who did it. The player tells apart two champions of one name, also without colour.
func actor(u *dissect.Unit) sentence {
	s := sentence{}.unit(u)
	if u != nil && u.Player != "" {
		s[0].Text += " (" + encode.Plain(u.Player) + ")"
	}
	return s
}

func (s sentence) assists(helpers []*dissect.Unit) sentence {
	for i, u := range helpers {
		if i == 0 {
			s = s.text(" with ")
		} else {
			s = s.text(", ")
		}
		s = s.unit(u)
	}
	return s
}

// itemName is an item in words.
func itemName(item match.Item) string {
	if item.ID == 0 {
		return "an unknown item"
	}
	return cmp.Or(item.Name, fmt.Sprint("item ", item.ID))
}

func itemNames(items []match.Item) []string {
	named := make([]string, len(items))
	for i, item := range items {
		named[i] = itemName(item)
	}
	return named
}

// spaced turns a name such as onMyWay into words.
func spaced(name string) string {
	var words []rune
	for _, r := range name {
		if r >= 'A' && r <= 'Z' {
			words = append(words, ' ')
		}
		words = append(words, r)
	}
	return strings.ToLower(string(words))
}

func present(units ...*dissect.Unit) []*dissect.Unit {
	return slices.DeleteFunc(units, func(u *dissect.Unit) bool { return u == nil })
}
