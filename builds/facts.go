package builds

import (
	"strings"

	"github.com/riftcap/riftcap/builds/brief"
)

// Briefs parses the ways to tell the message in a line. The first that fits a body is the one to use.
func (m *Message) Briefs() (lines []brief.Line) {
	for keyword, rest := range m.Facts() {
		if keyword == "brief" {
			lines = append(lines, must(brief.Parse(rest)))
		}
	}
	return lines
}

// Recorded lists the patches in whose recordings the message occurs, and always ends on its last byte.
func (m *Message) Recorded() (patches []Patch) {
	listed, _ := m.Fact("recorded")
	for word := range strings.FieldsSeq(strings.TrimPrefix(listed, "in ")) {
		patches = append(patches, must(ParsePatch(word)))
	}
	return patches
}
