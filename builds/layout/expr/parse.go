package expr

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parse reads one whole expression.
func Parse(source string) (*Expr, error) {
	if len(source) > MaxLength {
		return nil, fmt.Errorf("it is longer than the limit of %d KiB", MaxLength>>10)
	}
	p := &parser{source: source}
	p.next()
	e := p.binary(1)
	if p.word != "" {
		p.fail(fmt.Sprintf("%q is not expected", p.word))
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// A parser keeps its first error, after which its input seems to have ended.
type parser struct {
	source string
	token
	// start is the token's offset, and end is where the one before it ends.
	start, end int
	err        error
}

func (p *parser) next() {
	if p.err != nil {
		return
	}
	p.end = p.start + len(p.word)
	rest := strings.TrimLeftFunc(p.source[p.end:], unicode.IsSpace)
	p.start, p.token = len(p.source)-len(rest), scan(rest)
}

// advice is for the symbols that people write by a slip.
func advice(word string) string {
	switch word {
	case "=":
		return "to compare, write =="
	case "|":
		return "write || or the word or"
	case "..":
		return "a range goes in a set, as in level in {6..11}"
	case ":":
		return `put a time or an address in quotes, as in "12:30"`
	case "“", "”", "‘", "’", "`":
		return `write a text in straight quotes, as in "Annie"`
	}
	return ""
}

func (p *parser) fail(reason string) {
	if p.err == nil {
		p.err = &SyntaxError{utf8.RuneCountInString(p.source[:p.start]) + 1, reason, advice(p.word)}
	}
	p.token = token{kind: symbol}
}

// accept takes a symbol, or a word in any letter case.
func (p *parser) accept(word string) bool {
	found := strings.EqualFold(p.word, word)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(word string) {
	if !p.accept(word) {
		p.fail(word + " is missing")
	}
}

// made finishes an expression that began at an offset and ends with the last token taken.
func (p *parser) made(start int, op Op, args ...*Expr) *Expr {
	return &Expr{Op: op, Args: args, Source: p.source[start:max(start, p.end)]}
}

// binary reads operands and the operators between them that have at least a rank.
func (p *parser) binary(rank int) *Expr {
	start := p.start
	left := p.unary()
	for {
		negated := rank <= comparisonRank && p.accept("not")
		o := operatorNamed(strings.ToLower(p.word))
		if negated && o.op != In && o.op != Contains && o.op != Matches {
			p.fail("in, contains or matches is missing")
		}
		if o.rank < rank {
			return left
		}
		if p.next(); o.op == In {
			left = p.made(start, In, append([]*Expr{left}, p.list()...)...)
		} else {
			left = p.made(start, o.op, left, p.binary(o.rank+1))
		}
		left.Negated = negated
	}
}

// list reads expressions and ranges in round, square or curly brackets. The commas may be left out, as in Wireshark.
func (p *parser) list() (items []*Expr) {
	closing, opens := map[string]string{"(": ")", "[": "]", "{": "}"}[p.word]
	if !opens {
		p.fail("a list in brackets is missing")
	}
	for p.next(); p.word != closing && p.word != ""; p.accept(",") {
		start := p.start
		item := p.binary(1)
		if p.accept("..") {
			item = p.made(start, Range, item, p.binary(1))
		}
		items = append(items, item)
	}
	p.expect(closing)
	return items
}

func (p *parser) unary() *Expr {
	start := p.start
	switch {
	case p.accept("!"), p.accept("not"):
		return p.made(start, Not, p.binary(comparisonRank))
	case p.accept("-"):
		return p.made(start, Negate, p.unary())
	}
	for e := p.operand(); ; {
		switch {
		case p.accept("."):
			name := p.word
			if p.kind != Name {
				p.fail("a name is missing")
			}
			p.next()
			e = p.made(start, Member, e)
			e.Word = name
		case p.accept("["):
			index := p.binary(1)
			p.expect("]")
			e = p.made(start, Index, e, index)
		default:
			return e
		}
	}
}

func (p *parser) operand() *Expr {
	if p.accept("(") {
		e := p.binary(1)
		p.expect(")")
		return e
	}
	start, e := p.start, &Expr{Op: p.kind, Word: p.word, Source: p.word}
	switch p.kind {
	case Text:
		var closed bool
		if e.Word, closed = unquote(p.word); !closed {
			p.fail("the closing quote is missing from the text")
		}
	case Number:
		var err error
		if e.Number, err = parseNumber(p.word); err != nil {
			p.fail(p.word + " is not a number")
		}
	case symbol:
		p.fail("a name, a number or a text in quotes is missing")
	}
	if p.next(); e.Op == Name && p.word == "(" {
		name := e.Word
		e = p.made(start, Call, p.list()...)
		e.Word = name
	}
	return e
}
