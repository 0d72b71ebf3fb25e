package render

import (
	"bytes"

	"github.com/clipperhouse/displaywidth"

	"github.com/riftcap/riftcap/cmd/internal/encode"
	"github.com/riftcap/riftcap/dissect/match"
)

const fileHeading = "FILE"

// A fileForm adds to each line of another form the file that its message is from:
// as the first member in JSON, the last column in CSV, and the first column in a table.
type fileForm struct {
	form
	Options
	palette Palette
	// text is what name adds to a line.
	name        string
	text, lines []byte
}

// withFiles gives the form as it is unless files are to be named.
func withFiles(f form, format Format, o Options) form {
	if o.FileWidth == 0 {
		return f
	}
	o.Format, o.FileWidth = format, max(o.FileWidth, len(fileHeading))
	return &fileForm{form: f, Options: o, palette: NewPalette(o.Color)}
}

func (f *fileForm) nameConnections() { nameConnections(f.form) }

func (f *fileForm) appendHeading(b []byte) []byte {
	switch f.lines = f.form.appendHeading(f.lines[:0]); {
	case len(f.lines) == 0:
		return b
	case f.Format == CSV:
		return f.appendLines(b, f.appendName(nil, "file", Ink{}))
	}
	return f.appendLines(b, f.appendName(nil, fileHeading, f.palette.Heading))
}

func (f *fileForm) appendEvent(b []byte, e *match.Event) []byte {
	if name := e.Conn.FileOf(e.Frame); name != f.name || f.text == nil {
		f.name, f.text = name, f.appendName(f.text[:0], name, f.palette.Dim)
	}
	if f.Format == JSON {
		brace := len(b) + len(f.text)
		b = f.form.appendEvent(append(b, f.text...), e)
		b[brace] = ','
		return b
	}
	f.lines = f.form.appendEvent(f.lines[:0], e)
	return f.appendLines(b, f.text)
}

func (f *fileForm) appendName(b []byte, name string, ink Ink) []byte {
	switch f.Format {
	case JSON:
		return encode.AppendJSONText(append(b, `{"file":`...), name)
	case CSV:
		return append(encode.AppendCSVText(append(b, ','), name), '\n')
	}
	name = encode.Plain(name)
	return append(append(b, ink.Paint(name)...), bytes.Repeat([]byte(" "), max(f.FileWidth-displaywidth.String(name), 0)+gutter)...)
}

func (f *fileForm) appendLines(b, name []byte) []byte {
	for line := range bytes.Lines(f.lines) {
		switch {
		case f.Format == CSV:
			b = append(append(b, line[:len(line)-1]...), name...)
		case len(line) == 1:
			b = append(b, line...)
		default:
			b = append(append(b, name...), line...)
		}
	}
	return b
}
