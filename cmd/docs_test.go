package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/reference"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/tables"
)

const fieldsOpening = `# Fields

These are the [replicated values and tallies](glossary.md#units-and-their-values), which have the same names in every build.
` + "`riftcap tables -b BUILD`" + ` lists their groups, bits and offsets in any build.
The other messages' fields are in the [message reference](messages/README.md).
This page is generated from the same data: ` + "`go test ./cmd -update`" + ` rewrites it.
`

func TestFieldReferenceIsCurrent(t *testing.T) {
	keepCurrent(t, filepath.Join(dt.Root(), "docs", "fields.md"), fieldsOpening+replicatedValuesSection()+talliesSection())
}

// keepCurrent compares a page with what it should say, or rewrites it.
func keepCurrent(t *testing.T, path, want string) {
	t.Helper()
	if got, _ := os.ReadFile(path); string(got) == want {
		return
	}
	if !*update {
		t.Errorf("%s is out of date; run go test ./cmd -update", filepath.Base(path))
	} else if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
		t.Fatal(err)
	}
}

func placeOf(field *tables.Field, table *tables.Table) string {
	for group, row := range table.Rows {
		if bit := slices.Index(row[:], field); bit >= 0 {
			return fmt.Sprintf("%d/%d", group, bit)
		}
	}
	return ""
}

func replicatedValuesSection() string {
	text := "\n## Replicated values\n\nThe last columns give the group and bit of each value in the 4.x builds. A value that has none exists only in older builds.\n\n| Field | In LeagueSandbox | Meaning |"
	for _, table := range tables.Season4 {
		text += " " + table.String() + " |"
	}
	text += "\n|---|---|---|" + strings.Repeat("---|", len(tables.Season4)) + "\n"
	var all []*tables.Table
	for _, patch := range builds.Patches() {
		all = append(all, builds.Of(patch).Tables...)
	}
	for _, field := range tables.Fields() {
		if !field.Named() || !slices.ContainsFunc(all, func(t *tables.Table) bool { return placeOf(field, t) != "" }) {
			continue
		}
		text += fmt.Sprintf("| `%s` | %s | %s |", field.Name, field.Alias(), reference.Describe(field))
		for _, table := range tables.Season4 {
			text += " " + placeOf(field, table) + " |"
		}
		text += "\n"
	}
	return text
}

func talliesSection() string {
	lists := append(builds.Newest().OtherTallies(), tables.Classic38Tallies)
	text := "\n## Tallies\n\nThe tallies are listed in the order in which they are sent. During play, Riot's servers leave the level, experience, items, name and ping empty.\n\n| Tally | Meaning | Not in |\n|---|---|---|\n"
	for _, field := range tables.Fields() {
		var lacking []string
		for _, list := range lists {
			if !slices.Contains(list.Fields, field) {
				lacking = append(lacking, list.Name)
			}
		}
		if len(lacking) == len(lists)-1 && slices.Contains(tables.DominionTallies.Fields, field) {
			lacking = []string{"any but Dominion"}
		}
		if len(lacking) < len(lists) {
			text += fmt.Sprintf("| `%s` | %s | %s |\n", field.Name, field.Meaning, strings.Join(lacking, ", "))
		}
	}
	return text
}

// consoleExample matches a block that opens with a riftcap command and goes on with its output.
var consoleExample = regexp.MustCompile("(?s)```console\n\\$ riftcap ([^\n]*)\n.*?```")

// shellWords splits a command line at the spaces that are not in single quotes.
func shellWords(line string) []string {
	return namesOf(regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1), func(word string) string { return strings.Trim(word, "'") })
}

func TestExamplesInTheDocsAreReal(t *testing.T) {
	t.Chdir(dt.Root())
	pages, _ := filepath.Glob("docs/*.md")
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		keepCurrent(t, page, consoleExample.ReplaceAllStringFunc(string(text), func(block string) string {
			args := consoleExample.FindStringSubmatch(block)[1]
			r := run(t, shellWords(args)...)
			if r.status == exitTrouble || r.stdout == "" {
				t.Errorf("%s: riftcap %s: %s", page, args, r.stderr)
			}
			return "```console\n$ riftcap " + args + "\n" + r.stdout + "```"
		}))
	}
}
