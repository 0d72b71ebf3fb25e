package render

import (
	"fmt"

	"github.com/riftcap/riftcap/dissect"
)

// longestMessageColumn fits all but a few rare names, which take room from the next column.
const longestMessageColumn = 20

// columns are what the two kinds of table have in common.
type columns struct {
	headed, several bool
	messageWidth    int
	connections     connectionText
}

func newColumns(o Options) columns {
	c := columns{messageWidth: len("MESSAGE")}
	for _, m := range o.Messages {
		c.messageWidth = min(max(c.messageWidth, len(m.Name)), longestMessageColumn)
	}
	c.connections.render = func(b []byte, c *dissect.Connection) []byte {
		if b = fmt.Appendf(b, "#%d", c.Number); c.Recorded() {
			return b
		}
		return fmt.Appendf(b, " %d", c.Client.Port())
	}
	return c
}

func (c *columns) nameConnections() {
	if !c.several {
		c.several, c.headed = true, false
	}
}
