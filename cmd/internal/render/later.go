package render

import (
	"bytes"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var anchorField = &tables.Field{Name: "anchor", Type: tables.Bool, Style: tables.Heading, Meaning: "the others are printed for being near this one"}

// The margins of a table that has anchors, and the line between its groups.
const anchorMargin, plainMargin, groupBreak = "> ", "  ", "--\n"

// AppendForLater appends an event as it stands now, for WriteLater to take or for the caller to drop.
// An anchor is marked in a table's margin, and by a member in JSON.
func (s *Stream) AppendForLater(b []byte, e *match.Event, anchor bool) []byte {
	if s.options.Format != Table {
		// A pcapng puts its header before the first packet, which may be dropped.
		s.buffer = s.form.appendHeading(s.buffer)
	}
	margin := plainMargin
	if anchor {
		margin = anchorMargin
	}
	if anchor && s.options.Format == JSON {
		end := uint32(len(e.Body))
		e.Nodes = append(e.Nodes, layout.Node{Field: anchorField, Bits: 1, Start: end, End: end})
	}
	return s.appendBehind(b, margin, func(b []byte) []byte { return s.form.appendEvent(b, e) })
}

// WriteLater writes what AppendForLater gave. In a table, apart puts a line between it and what came before.
func (s *Stream) WriteLater(event []byte, apart bool) error {
	if apart && s.options.Format == Table {
		s.buffer = append(s.buffer, groupBreak...)
	}
	if s.buffer = append(s.appendBehind(s.buffer, plainMargin, s.form.appendHeading), event...); len(s.buffer) >= flushSize {
		return s.sendBuffer()
	}
	return nil
}

// appendBehind gives each line of a table a margin.
func (s *Stream) appendBehind(b []byte, margin string, appendLines func([]byte) []byte) []byte {
	start := len(b)
	if b = appendLines(b); s.options.Format != Table {
		return b
	}
	end := len(b)
	for line := range bytes.Lines(b[start:end]) {
		if len(line) > 1 {
			b = append(b, margin...)
		}
		b = append(b, line...)
	}
	return append(b[:start], b[end:]...)
}
