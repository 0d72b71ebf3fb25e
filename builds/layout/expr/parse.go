package expr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/scanner"
)

// Parse reads one whole expression.
func Parse(source string) (*Expr, error) {
	if len(source) > MaxLength {
		return nil, fmt.Errorf("it is longer than the limit of %d KiB", MaxLength>>10)
	}
	p := new(parser)
	p.in.Init(strings.NewReader(source))
	p.in.Mode = scanner.ScanIdents | scanner.ScanFloats | scanner.ScanStrings
	p.in.Error = func(_ *scanner.Scanner, reason string) { p.fail(reason) }
	p.next()
	e := p.binary(1)
	if p.kind != scanner.EOF {
		p.fail(fmt.Sprintf("%q is not expected", p.word))
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// A parser keeps its first error, after which its input seems to have ended.
type parser struct {
	in   scanner.Scanner
	kind rune
	word string
	err  error
}

var twoLetterOperators = []string{"&&", "||", "==", "!=", "<=", ">=", "//"}

func (p *parser) next() {
	p.kind = p.in.Scan()
	p.word = p.in.TokenText()
	if pair := p.word + string(p.in.Peek()); slices.Contains(twoLetterOperators, pair) {
		at := p.in.Position
		p.in.Next()
		p.word, p.in.Position = pair, at
	}
	if p.err != nil {
		p.kind, p.word = scanner.EOF, ""
	}
}

func (p *parser) fail(reason string) {
	if p.err == nil {
		p.err = &SyntaxError{max(p.in.Column, 1), reason}
	}
	p.kind, p.word = scanner.EOF, ""
}

func (p *parser) accept(word string) bool {
	found := p.word == word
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

// binary reads operands and the operators between them that have at least a rank.
func (p *parser) binary(rank int) *Expr {
	left := p.unary()
	for {
		o := operatorNamed(p.word)
		if o.rank < rank {
			return left
		}
		p.next()
		if o.op == In {
			left = &Expr{Op: In, Args: append([]*Expr{left}, p.list()...)}
		} else {
			left = &Expr{Op: o.op, Args: []*Expr{left, p.binary(o.rank + 1)}}
		}
	}
}

// list reads expressions in round, square or curly brackets. The commas may be left out, as in Wireshark.
func (p *parser) list() (items []*Expr) {
	closing, opens := map[string]string{"(": ")", "[": "]", "{": "}"}[p.word]
	if !opens {
		p.fail("a list in brackets is missing")
	}
	for p.next(); p.word != closing && p.kind != scanner.EOF; p.accept(",") {
		items = append(items, p.binary(1))
	}
	p.expect(closing)
	return items
}

func (p *parser) unary() *Expr {
	switch {
	case p.accept("!"), p.accept("not"):
		return &Expr{Op: Not, Args: []*Expr{p.binary(comparisonRank)}}
	case p.accept("-"):
		return &Expr{Op: Negate, Args: []*Expr{p.unary()}}
	}
	for e := p.operand(); ; {
		switch {
		case p.accept("."):
			if e = (&Expr{Op: Member, Word: p.word, Args: []*Expr{e}}); p.kind != scanner.Ident {
				p.fail("a name is missing")
			}
			p.next()
		case p.accept("["):
			e = &Expr{Op: Index, Args: []*Expr{e, p.binary(1)}}
			p.expect("]")
		default:
			return e
		}
	}
}

func (p *parser) operand() *Expr {
	e := &Expr{Word: p.word}
	var err error
	switch p.kind {
	case scanner.Ident:
		e.Op = Name
	case scanner.String:
		e.Op = Text
		e.Word, err = strconv.Unquote(p.word)
	case scanner.Int, scanner.Float:
		e.Number, err = parseNumber(p.word)
	case '(':
		p.next()
		e = p.binary(1)
		p.expect(")")
		return e
	default:
		p.fail("a name, a number or a text in double quotes is missing")
	}
	if err != nil {
		p.fail(p.word + " cannot be read")
	}
	if p.next(); e.Op == Name && p.word == "(" {
		e.Op, e.Args = Call, p.list()
	}
	return e
}

func parseNumber(word string) (float64, error) {
	if digits, isHex := strings.CutPrefix(strings.ToLower(word), "0x"); isHex {
		whole, err := strconv.ParseUint(digits, 16, 64)
		return float64(whole), err
	}
	return strconv.ParseFloat(word, 64)
}
