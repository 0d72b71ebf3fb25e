package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/cmd/internal/annotate"
	"github.com/riftcap/riftcap/cmd/internal/reference"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

const messagesOpening = `# Messages

Each page describes the messages of one part of the game. The part's name also selects them, as in ` + "`riftcap match.pcap -m combat`" + `.

A layout is **confirmed** in a build if the message occurs in recordings of that build and every body ends on its last byte. That confirms
the sizes of its fields, and not always their meanings. The recordings of 3.8, 4.12 and 4.13 are of Riot's servers. Those of 4.20 are of
LeagueSandbox, and count only for the server's messages. Every other layout rests on the specification, dacevedo12/trueshot-spec (CC0),
and for 4.20 on LeaguePackets.

` + "`riftcap tables -b BUILD -m MESSAGE`" + ` gives one build's fields in wire order, with their offsets. Where builds name a field's values
differently, these pages have the newest names. [layouts.md](../layouts.md) explains the
column "On the wire". These pages are generated from ` + "`builds/messages/`, and `go test ./cmd -update`" + ` rewrites them.

| Part | Messages | Confirmed in some build | Names |
|---|---|---|---|
`

func TestMessageReferenceIsCurrent(t *testing.T) {
	folder, index := filepath.Join(dt.Root(), "docs", "messages"), messagesOpening
	if *update {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, part := range builds.Parts() {
		var names []string
		contents, sections, confirmed := "", "", 0
		for _, m := range builds.Messages() {
			if m.Part() == part {
				names, confirmed = append(names, m.Name), confirmed+min(len(m.Recorded()), 1)
				contents += fmt.Sprintf("| [%s](#%s) | %s |\n", m, strings.ToLower(m.Name), markdown(m.Meaning))
				sections += messageSection(m)
			}
		}
		index += fmt.Sprintf("| [%s](%s.md) | %d | %d | %s |\n", part, part, len(names), confirmed, strings.Join(names, ", "))
		keepCurrent(t, filepath.Join(folder, part+".md"), fmt.Sprintf(
			"# Messages: %s\n\nThis page is generated. The [index](README.md) says how to read it.\n\n| Message | Meaning |\n|---|---|\n%s%s%s",
			part, contents, sections, sharedNotes(part)))
	}
	keepCurrent(t, filepath.Join(folder, "README.md"), index)
}

var markdown = strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`).Replace

func messageSection(m *builds.Message) string {
	sender := "the " + m.Senders[0].String()
	if len(m.Senders) > 1 {
		sender = "both sides"
	}
	text := fmt.Sprintf("\n## %s\n\n%s\n\n- Sent by %s on the %s channel.\n", m, markdown(m.Meaning), sender, m.Channel)
	switch m.About {
	case layout.AboutNone:
	case layout.AboutHeader:
		text += "- It is about the unit in the header.\n"
	default:
		text += "- It is about the unit in `" + m.About + "`.\n"
	}
	text += "- Command: " + commandsOf(m) + ".\n"
	if aliases := m.Aliases(); len(aliases) > 0 {
		text += "- In LeaguePackets: `" + strings.Join(aliases, "`, `") + "`.\n"
	}
	if recorded := m.Recorded(); len(recorded) > 0 {
		text += "- Recordings confirm it in " + strings.Join(namesOf(recorded, builds.Patch.String), ", ") + ".\n"
	} else {
		text += "- No recording confirms it.\n"
	}
	return text + fieldsTable(m) + notesOf(m.Definition)
}

func commandsOf(m *builds.Message) string {
	line, _ := m.Fact("command")
	parts := strings.Split(line, ", ")
	for i, part := range parts {
		digits, in, _ := strings.Cut(part, " in ")
		number, _ := strconv.Atoi(digits)
		parts[i] = fmt.Sprintf("%d (0x%02X) in %s", number, number, strings.ReplaceAll(in, " ", " and "))
	}
	return strings.Join(parts, ", ")
}

// A fieldRow is a field as some builds have it.
type fieldRow struct {
	path, wire, meaning string
	patches             []builds.Patch
}

var tableClauses = regexp.MustCompile(` (empty|as) .*`)

func onTheWire(f layout.Placed) string {
	if f.Width == 1 {
		return "1 bit"
	} else if f.Width > 1 {
		return fmt.Sprint(f.Width, " bits")
	}
	_, written, _ := strings.Cut(f.Written, " ")
	return "`" + strings.ReplaceAll(tableClauses.ReplaceAllString(written, ""), "|", `\|`) + "`"
}

// fieldsTable has the newest build's fields in wire order. One that only older builds have follows the field that it follows there.
func fieldsTable(m *builds.Message) string {
	var (
		rows      []*fieldRow
		described []builds.Patch
	)
	for _, p := range slices.Backward(builds.Patches()) {
		l := m.Layout(p)
		if _, exists := builds.Of(p).Number(m); !exists || l == nil {
			continue
		}
		described = append(described, p)
		at := -1
		for _, f := range l.Outline() {
			wire := onTheWire(f)
			if known := slices.IndexFunc(rows, func(r *fieldRow) bool { return r.path == f.Path && r.wire == wire }); known >= 0 {
				at = known
			} else {
				at++
				rows = slices.Insert(rows, at, &fieldRow{path: f.Path, wire: wire, meaning: reference.Describe(f.Field)})
			}
			if !slices.Contains(rows[at].patches, p) {
				rows[at].patches = append(rows[at].patches, p)
			}
		}
	}
	text := "- Its body is described for " + patchRanges(described) + ".\n"
	if len(rows)+len(annotate.Fields(m)) == 0 {
		return text + "\nIt has no fields.\n"
	}
	text += "\n| Field | On the wire | Builds | Meaning |\n|---|---|---|---|\n"
	for _, r := range rows {
		in := "all"
		if len(r.patches) < len(described) {
			in = patchRanges(r.patches)
		}
		text += fmt.Sprintf("| `%s` | %s | %s | %s |\n", r.path, r.wire, in, markdown(r.meaning))
	}
	for _, f := range annotate.Fields(m) {
		text += fmt.Sprintf("| `%s` | not sent; from earlier messages | all | %s |\n", f.Name, markdown(f.Meaning))
	}
	return text
}

// patchRanges writes patches that are listed newest first as ranges. A range stays within one series, or joins 3.x to 4.x.
func patchRanges(patches []builds.Patch) string {
	all := builds.Patches()
	var ranges []string
	for i := 0; i < len(all); i++ {
		if !slices.Contains(patches, all[i]) {
			continue
		}
		first := i
		for i > 0 && i+1 < len(all) && slices.Contains(patches, all[i+1]) {
			i++
		}
		if ranges = append(ranges, all[first].String()); i > first {
			ranges[len(ranges)-1] += "-" + all[i].String()
		}
	}
	return strings.Join(ranges, ", ")
}

func notesOf(d *layout.Definition) (text string) {
	for keyword, note := range d.Facts() {
		if keyword == "note" {
			text += "\n" + markdown(note) + "\n"
		}
	}
	return text
}

// sharedNotes has the notes on the groups of fields that a part defines for several messages.
func sharedNotes(part string) (text string) {
	for _, d := range builds.Types() {
		if notes := notesOf(d); d.File == part && notes != "" {
			text += fmt.Sprintf("\n### %s\n\n%s\n%s", d.Name, markdown(d.Meaning), notes)
		}
	}
	if text == "" {
		return ""
	}
	return "\n## Notes on shared fields\n" + text
}
