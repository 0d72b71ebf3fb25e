package spool

import (
	"bytes"
	"io"
)

// A Seam is how an output follows an earlier one.
type Seam uint8

const (
	// Plain adds and drops nothing.
	Plain Seam = iota
	// SharedHeading drops its first line, which the earlier one began with too.
	SharedHeading
	// BlankLine sets it apart.
	BlankLine
)

// A Joiner writes outputs one after another, each of which was made as if it were the only one.
type Joiner struct {
	Out   io.Writer
	Seam  Seam
	begun bool
}

// Next gives the writer for an output. The outputs must be written one at a time.
func (j *Joiner) Next() io.Writer { return &joined{Joiner: j} }

type joined struct {
	*Joiner
	pastSeam bool
}

func (j *joined) Write(text []byte) (_ int, err error) {
	rest := text
	switch {
	case len(text) == 0:
		return 0, nil
	case j.pastSeam || !j.begun || j.Seam == Plain:
		j.pastSeam, j.begun = true, true
	case j.Seam == SharedHeading:
		_, rest, j.pastSeam = bytes.Cut(text, []byte("\n"))
	default:
		j.pastSeam, rest = true, append([]byte("\n"), text...)
	}
	if _, err = j.Out.Write(rest); err != nil {
		return 0, err
	}
	return len(text), nil
}
