package layout

import "strconv"

// AppendStep extends the path of a node's holder to the node's own, as tables print it. The index is its place in a list, or negative in a record.
func (n *Node) AppendStep(path []byte, index int) []byte {
	switch {
	case n.Flat:
		return path
	case index >= 0:
		return append(strconv.AppendInt(append(path, '['), int64(index), 10), ']')
	case len(path) > 0:
		path = append(path, '.')
	}
	return append(path, n.Name...)
}
