package render

import (
	"strings"

	"github.com/fatih/color"

	"github.com/riftcap/riftcap/tables"
)

// An Ink is the sequences that turn a colour on and off. The zero value is no colour.
type Ink struct{ on, off string }

// Paint colours a text.
func (i Ink) Paint(text string) string {
	if text == "" {
		return ""
	}
	return i.on + text + i.off
}

// A Palette is the inks of all the output. The zero value has no colour.
type Palette struct {
	Heading, Dim, Message, Value, Rise, Fall, Warning, Error Ink
	blue, purple, neutral                                    Ink
}

// NewPalette takes the sequences from fatih/color once, as it is too slow to call for each cell.
func NewPalette(colored bool) Palette {
	if !colored {
		return Palette{}
	}
	ink := func(attributes ...color.Attribute) Ink {
		c := color.New(attributes...)
		c.EnableColor()
		on, off, _ := strings.Cut(c.Sprint("|"), "|")
		return Ink{on, off}
	}
	return Palette{
		Heading: ink(color.Bold), Dim: ink(color.Faint), Message: ink(color.FgCyan), Value: ink(color.Bold),
		Rise: ink(color.FgGreen), Fall: ink(color.FgRed), Warning: ink(color.FgYellow), Error: ink(color.FgRed, color.Bold),
		blue: ink(color.FgHiBlue), purple: ink(color.FgHiMagenta), neutral: ink(color.FgYellow),
	}
}

// Side is a side's ink.
func (p *Palette) Side(side int) Ink {
	switch side {
	case tables.Blue:
		return p.blue
	case tables.Purple:
		return p.purple
	case tables.Neutral:
		return p.neutral
	}
	return Ink{}
}
