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

// A Sentence tells an event in words. Its text is safe for a terminal.
type Sentence []Phrase

// A Phrase is a part of a sentence. One that names a unit or a team has its Side.
type Phrase struct {
	Text     string
	Side     int
	Stressed bool
}

// EventWords is an event as the feed tells it.
func EventWords(event match.GameEvent) Sentence { return formOf(event).words(event) }

func (s Sentence) text(format string, args ...any) Sentence {
	return append(s, Phrase{Text: fmt.Sprintf(format, args...)})
}

func (s Sentence) stress(text string) Sentence {
	return append(s.text(" - "), Phrase{Text: text, Stressed: true})
}

func (s Sentence) team(side int) Sentence {
	return append(s, Phrase{Text: cmp.Or(tables.SideName(side), "a team"), Side: side})
}

func (s Sentence) unit(u *dissect.Unit) Sentence {
	if u == nil {
		return s.text("someone")
	}
	name := Character(u)
	if monster := tables.MonsterName(u.Name); monster != "" {
		name = monster
	}
	return append(s, Phrase{Text: name, Side: u.Side})
}

// actor begins a sentence with who did it. The player tells apart two champions of one name, also without colour.
func actor(u *dissect.Unit) Sentence {
	s := Sentence{}.unit(u)
	if u != nil && u.Player != "" {
		s[0].Text += " (" + encode.Plain(u.Player) + ")"
	}
	return s
}

func (s Sentence) assists(helpers []*dissect.Unit) Sentence {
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

// ItemName is an item in words.
func ItemName(item match.Item) string {
	if item.ID == 0 {
		return "an unknown item"
	}
	return cmp.Or(item.Name, fmt.Sprint("item ", item.ID))
}

func itemNames(items []match.Item) []string {
	named := make([]string, len(items))
	for i, item := range items {
		named[i] = ItemName(item)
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
