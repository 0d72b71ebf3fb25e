package record

import "strings"

// A row puts a record's members in the columns of a CSV.
type row struct {
	columns []string
	// cells has, for each column, its place in the record's text.
	cells []span
	// prefix is the path of the objects that are open, such as "at.".
	prefix []byte
	// column is being filled, or is noColumn. next is the one after the last that was found.
	column, next int
}

type span struct{ start, end int }

const noColumn = -1

func (r *row) reset() {
	clear(r.cells)
	r.prefix, r.next = r.prefix[:0], 0
}

// find begins after the last column that it found, as members mostly come in the columns' order.
func (r *row) find(name string) int {
	for range r.columns {
		if r.next == len(r.columns) {
			r.next = 0
		}
		r.next++
		if prefix, found := strings.CutSuffix(r.columns[r.next-1], name); found && prefix == string(r.prefix) {
			return r.next - 1
		}
	}
	return noColumn
}

func (r *row) begin(column, at int) {
	if r.column = column; column != noColumn {
		r.cells[column].start = at
	}
}

func (r *row) end(at int) {
	if r.column != noColumn {
		r.cells[r.column].end = at
	}
}

// appendLine appends the row to the text that holds its cells.
func (r *row) appendLine(text []byte) []byte {
	for i, cell := range r.cells {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, text[cell.start:cell.end]...)
	}
	return append(text, '\n')
}
