//go:build unix

package main

import (
	"fmt"
	"strings"
)

// A table is Markdown, with text in its first column and figures in the others.
type table struct{ strings.Builder }

func newTable(titles ...string) *table {
	t := new(table)
	t.add(titles...)
	t.WriteString("|---|" + strings.Repeat("--:|", len(titles)-1) + "\n")
	return t
}

func (t *table) add(cells ...string) { t.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

func (b *bench) print(t *table) {
	if b.err == nil {
		fmt.Println(t)
	}
}

func code(text string) string { return "`" + text + "`" }
