// Package brief parses the brief lines of a message's definition, which say how
// to tell the message in a few words. docs/layouts.md describes them.
package brief

import (
	"errors"
	"fmt"
	"strings"
)

// A Line is one way to tell a message.
type Line struct {
	// By names the field whose unit the line is shown under, if that is not the message's own.
	By    string
	Parts []Part
}

// A Part is a piece of a line.
type Part struct {
	Kind Kind
	// Text is the words of a Words, or the enumerated value that an If or Unless asks for.
	Text  string
	Field string
	Parts []Part
}

// A Kind is what a Part does.
type Kind uint8

const (
	Words    Kind = iota
	Value         // {field}
	Number        // {field as number}: the number, without its meaning
	If            // {if field} or {if field value}
	Unless        // {unless field} or {unless field value}
	Each          // {field: parts}, for a record or for each item of a list
	Optional      // [parts], left out if a value is missing or empty, or a condition fails
)

// Parse reads what follows the word brief.
func Parse(text string) (l Line, err error) {
	if by, rest, found := strings.Cut(text, ": "); found && strings.HasPrefix(by, "by ") && !strings.Contains(by, "{") {
		l.By, text = strings.TrimPrefix(by, "by "), rest
	}
	l.Parts, _, err = parseParts(text, "")
	return l, err
}

// parseParts reads up to a closing bracket, or to the end if closing is "".
func parseParts(text, closing string) (parts []Part, rest string, err error) {
	for {
		at := strings.IndexAny(text+"}", "{}[]")
		if at > 0 {
			parts = append(parts, Part{Text: text[:at]})
		}
		bracket := text[at:min(at+1, len(text))]
		part, inside := Part{Kind: Optional}, text[at+len(bracket):]
		switch bracket {
		case closing:
			return parts, inside, nil
		case "[":
			part.Parts, text, err = parseParts(inside, "]")
		case "{":
			part, text, err = parseField(inside)
		default:
			err = errors.New("its brackets do not pair up")
		}
		if err != nil {
			return nil, "", err
		}
		parts = append(parts, part)
	}
}

func parseField(text string) (p Part, rest string, err error) {
	end := strings.IndexAny(text, ":}")
	if end < 0 {
		return p, "", errors.New("a { is not closed")
	}
	words, rest := strings.Fields(text[:end]), text[end+1:]
	condition, isCondition := Kind(0), false
	if len(words) == 2 || len(words) == 3 {
		condition, isCondition = map[string]Kind{"if": If, "unless": Unless}[words[0]]
	}
	switch nested := text[end] == ':'; {
	case nested && len(words) == 1:
		p = Part{Kind: Each, Field: words[0]}
		p.Parts, rest, err = parseParts(strings.TrimPrefix(rest, " "), "}")
	case !nested && len(words) == 1:
		p = Part{Kind: Value, Field: words[0]}
	case !nested && isCondition:
		p = Part{Kind: condition, Field: words[1], Text: strings.Join(words[2:], "")}
	case !nested && len(words) == 3 && words[1] == "as" && words[2] == "number":
		p = Part{Kind: Number, Field: words[0]}
	default:
		err = fmt.Errorf("{%s} is neither a field nor a condition", text[:end])
	}
	return p, rest, err
}
