// Package expr parses the expressions of message layouts and of filters. It
// gives them no meaning: each user resolves the names and evaluates the tree.
package expr

import (
	"fmt"
	"strings"
)

// An Op is what an Expr is or does.
type Op uint8

const (
	// Number, Text and Name are leaves.
	Number Op = iota
	Text
	Name
	// Index is Args[0][Args[1]], and Member is Args[0].Word.
	Index
	Member
	// Call is Word(Args...).
	Call
	Not
	Negate
	Or
	And
	Equal
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	// In asks whether Args[0] is one of the other Args.
	In
	// Range is Args[0]..Args[1], in a list.
	Range
	Contains
	Matches
	BitAnd
	Add
	Subtract
	Multiply
	// Divide is the division of whole numbers, rounded down.
	Divide
	// Quotient keeps the fraction.
	Quotient
)

// An Expr is an expression and its parts.
type Expr struct {
	Op Op
	// Word is a name, a text without its quotes, or a number as it was written.
	Word   string
	Number float64
	Args   []*Expr
	// Negated marks "not in", "not contains" and "not matches".
	Negated bool
	// Source is the expression as it was written.
	Source string
}

// A SyntaxError says where an expression stops making sense.
type SyntaxError struct {
	// Column counts from 1.
	Column int
	Reason string
	// Advice, if any, says what to write instead.
	Advice string
}

func (e *SyntaxError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("%s at column %d; %s", e.Reason, e.Column, e.Advice), "; ")
}

// MaxLength is the size of the longest expression. It also bounds how deep one nests.
const MaxLength = 16 << 10

// An operator joins two expressions. One of a higher rank binds more tightly.
type operator struct {
	op   Op
	rank int
}

const comparisonRank = 3

func operatorNamed(word string) operator {
	switch word {
	case "||", "or":
		return operator{Or, 1}
	case "&&", "and":
		return operator{And, 2}
	case "==", "eq":
		return operator{Equal, comparisonRank}
	case "!=", "ne":
		return operator{NotEqual, comparisonRank}
	case "<", "lt":
		return operator{Less, comparisonRank}
	case "<=", "le":
		return operator{LessOrEqual, comparisonRank}
	case ">", "gt":
		return operator{Greater, comparisonRank}
	case ">=", "ge":
		return operator{GreaterOrEqual, comparisonRank}
	case "in":
		return operator{In, comparisonRank}
	case "contains":
		return operator{Contains, comparisonRank}
	case "matches", "~":
		return operator{Matches, comparisonRank}
	case "&":
		return operator{BitAnd, 4}
	case "/":
		return operator{Quotient, 6}
	case "+":
		return operator{Add, 5}
	case "-":
		return operator{Subtract, 5}
	case "*":
		return operator{Multiply, 6}
	case "//":
		return operator{Divide, 6}
	}
	return operator{}
}
