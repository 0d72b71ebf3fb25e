// Package layout is the small language in which message bodies are described,
// and the decoder that reads a body into a [Tree] by such a description. It
// knows no message. docs/layouts.md is the language's manual.
//
// A [Library] only finds where its definitions begin. Each is parsed and
// compiled when it is first needed, so that layouts cost nothing at start-up.
package layout

import (
	"iter"
	"strings"
	"sync"
)

// A Library is a set of definitions that may refer to one another.
type Library struct {
	// Messages are in the order in which they were added.
	Messages []*Definition
	// Types are the groups of fields that several messages share.
	Types []*Definition
}

// A Definition is a message or a type, with its fields in every build.
type Definition struct {
	Name, Meaning string
	// About names the field that holds the unit that a message is about. It may also be AboutHeader or AboutNone.
	About string
	// File is the name under which its text was added.
	File string

	library *Library
	// head is the lines above the first "in", and body the rest.
	head, body string
	parse      sync.Once
	variants   []*variant
	err        error
}

// The values of About that name no field.
const (
	AboutHeader = "header"
	AboutNone   = "none"
)

// Add takes a file of definitions, which blank lines set apart.
func (l *Library) Add(file, text string) {
	for source := range strings.SplitSeq(text, "\n\n") {
		title, _, _ := strings.Cut(source, "\n")
		title, meaning, _ := strings.Cut(title, "  # ")
		sort, title, _ := strings.Cut(title, " ")
		d := &Definition{Meaning: meaning, File: file, library: l, head: source}
		d.Name, d.About, _ = strings.Cut(title, " about ")
		if head, _, found := strings.Cut(source, "\n  in "); found {
			d.head, d.body = head, source[len(head)+1:]
		}
		if sort == "type" {
			l.Types = append(l.Types, d)
		} else {
			l.Messages = append(l.Messages, d)
		}
	}
}

func (l *Library) typeNamed(name string) *Definition {
	for _, d := range l.Types {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// Facts yields the lines between the title and the fields, each as its first
// word and the rest. What they mean is for the library's owner to say.
func (d *Definition) Facts() iter.Seq2[string, string] {
	return func(yield func(keyword, rest string) bool) {
		_, lines, _ := strings.Cut(d.head, "\n")
		for line := range strings.Lines(lines) {
			keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			if !yield(keyword, rest) {
				return
			}
		}
	}
}

// Fact finds the first of Facts that has a keyword.
func (d *Definition) Fact(keyword string) (rest string, found bool) {
	for word, rest := range d.Facts() {
		if word == keyword {
			return rest, true
		}
	}
	return "", false
}
