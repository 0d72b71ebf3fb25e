package layout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A variant is a definition's fields in some builds: an "in" line and what stands under it.
type variant struct {
	builds string
	lines  []*line
}

// A line is one field as it is written. Its expressions are still text.
type line struct {
	source              string
	name, typeName      string
	size, count         string
	condition, validity string
	style, meaning      string
	empty               string
	orNull              bool
	// names gives the names of the values. Some lists are long, and most builds' are never needed.
	names   func() ([]string, error)
	members []*line
}

// padding stands where a field's name would.
const padding = "-"

func (d *Definition) parsed() ([]*variant, error) {
	d.parse.Do(func() {
		if d.variants, d.err = parseVariants(d.body); d.err != nil {
			d.err = fmt.Errorf("%s: %w", d.Name, d.err)
		}
	})
	return d.variants, d.err
}

func parseVariants(text string) (variants []*variant, err error) {
	// open has, for each depth, the list that a line of that depth joins.
	var open []*[]*line
	described := map[string]*line{}
	for source := range strings.Lines(text) {
		trimmed := strings.TrimSpace(source)
		depth := (len(source) - len(strings.TrimLeft(source, " "))) / 2
		builds, opensVariant := strings.CutPrefix(trimmed, "in ")
		switch {
		case depth == 1 && opensVariant:
			v := &variant{builds: builds}
			variants, open = append(variants, v), []*[]*line{&v.lines}
		case depth < 2 || depth-2 >= len(open):
			return nil, fmt.Errorf("%q is indented wrongly", trimmed)
		default:
			l, err := parseLine(trimmed)
			if err != nil {
				return nil, fmt.Errorf("%q: %w", trimmed, err)
			}
			l.inherit(described)
			siblings := open[depth-2]
			*siblings, open = append(*siblings, l), append(open[:depth-1], &l.members)
		}
	}
	return variants, nil
}

// inherit lets a field be described once, where its name first stands in a definition.
func (l *line) inherit(described map[string]*line) {
	if earlier := described[l.name]; earlier != nil && l.meaning == "" {
		l.meaning, l.style, l.empty = earlier.meaning, cmp.Or(l.style, earlier.style), cmp.Or(l.empty, earlier.empty)
	} else if l.name != padding {
		described[l.name] = l
	}
}

// parseLine reads NAME TYPE [* COUNT] [if CONDITION] [valid CONDITION] [else null] [empty MARK] [as STYLE] [= NAMES] [# MEANING].
func parseLine(text string) (*line, error) {
	l := new(line)
	text, l.meaning, _ = strings.Cut(text, "  # ")
	text, listed, _ := strings.Cut(text, " = ")
	l.source = text
	l.names = sync.OnceValues(func() ([]string, error) { return parseNames(listed) })
	text, l.style, _ = strings.Cut(text, " as ")
	text, l.empty, _ = strings.Cut(text, " empty ")
	text, l.orNull = strings.CutSuffix(text, " else null")
	text, l.validity, _ = strings.Cut(text, " valid ")
	text, l.condition, _ = strings.Cut(text, " if ")
	l.name, text, _ = strings.Cut(text, " ")

	end := strings.IndexAny(text+" ", " (")
	l.typeName, text = text[:end], text[end:]
	switch {
	case l.typeName == "bits":
		l.size, text = strings.TrimSpace(text), ""
	case strings.HasPrefix(text, "("):
		end := closingBracket(text)
		if end < 0 {
			return nil, errors.New("a bracket is not closed")
		}
		l.size, text = text[1:end], text[end+1:]
	}
	count, repeats := strings.CutPrefix(text, " * ")
	if l.count = count; l.typeName == "" || !repeats && text != "" {
		return nil, errors.New("it is not a name and a type")
	}
	return l, nil
}

func closingBracket(text string) int {
	depth := 0
	for i, letter := range text {
		switch letter {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// parseNames reads "a b 5:c", and gives the names by value.
func parseNames(listed string) (names []string, err error) {
	for word := range strings.FieldsSeq(listed) {
		if digits, name, numbered := strings.Cut(word, ":"); numbered {
			value, err := strconv.ParseUint(digits, 0, 16)
			if err != nil || int(value) < len(names) {
				return nil, fmt.Errorf("the value of %s is not a number above the one before", word)
			}
			names, word = append(names, make([]string, int(value)-len(names))...), name
		}
		names = append(names, word)
	}
	return slices.Clip(names), nil
}

// Ranges lists, as they are written, the builds of each form that the fields have.
func (d *Definition) Ranges() (ranges []string) {
	variants, _ := d.parsed()
	for _, v := range variants {
		ranges = append(ranges, v.builds)
	}
	return ranges
}

// FieldNames lists the names that the fields have at any depth and in any build, without compiling any.
func (d *Definition) FieldNames() (names []string) {
	var add func(lines []*line)
	visited := map[*Definition]bool{nil: true}
	visit := func(d *Definition) {
		if !visited[d] {
			visited[d] = true
			variants, _ := d.parsed()
			for _, v := range variants {
				add(v.lines)
			}
		}
	}
	add = func(lines []*line) {
		for _, l := range lines {
			if l.printed() && !slices.Contains(names, l.name) {
				names = append(names, l.name)
			}
			add(l.members)
			if l.namesType() {
				visit(d.library.typeNamed(l.typeName))
			}
		}
	}
	visit(d)
	return names
}

func (l *line) printed() bool { return l.name != padding && !strings.HasPrefix(l.name, "_") }

// namesType says that the line's type is one of the library's, whose names have a capital.
func (l *line) namesType() bool { return l.typeName[0] >= 'A' && l.typeName[0] <= 'Z' }
