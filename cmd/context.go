package cmd

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/around"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/render"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/match"
)

// An anchorContext prints the messages that are sought, its anchors, with those near them.
type anchorContext struct {
	// anchors is what --around names, and messages are those printed near them.
	anchors  filter.MessageChoice
	messages builds.Set
	window   around.Window

	hidden []bool
	text   []byte
}

// prepareContext gives nil without --around and --within.
func (f *selectionFlags) prepareContext(common *filter.Filter) (*anchorContext, error) {
	if len(f.around) == 0 && f.within == "" {
		return nil, nil
	}
	anchors, err := filter.ChooseMessages(f.around)
	if err != nil {
		return nil, err
	}
	if len(anchors.Possible)+len(f.where)+len(f.frames) == 0 && !common.NamesUnits() {
		return nil, errors.New("--within needs something to be near: give --around, --where, --frame or --unit")
	}
	const longest = 24 * 60 * 60
	seconds, err := filter.ParseClock("--within", cmp.Or(f.within, "1s"))
	if err != nil || seconds < 0 {
		return nil, fmt.Errorf("--within %q is not a length of time; write 0.5s, 200ms or 2", f.within)
	}
	within := time.Duration(min(seconds, longest) * float64(time.Second)).Round(time.Microsecond)
	return &anchorContext{anchors: anchors, window: around.Window{Within: within}}, nil
}

func momentOf(e *match.Event) around.Moment {
	if e.Conn.Recorded() {
		return around.Moment{UnixNano: e.UnixNano, Recording: e.Conn.Number}
	}
	return around.Moment{UnixNano: e.UnixNano}
}

// take writes an event down at once, as its units and their values will have changed by the time that an anchor comes.
func (c *anchorContext) take(s *selection, e *match.Event, out *render.Stream) error {
	if e.UnixNano == capture.NoTime {
		return errors.New("the capture has no times, so --around and --within cannot tell what is near; give --frame a range instead")
	}
	anchor := c.isAnchor(s, e)
	if anchor && !s.KeepFields(e) {
		// An anchor is printed even if it has none of the fields.
		c.unhide(e)
	}
	if wanted := anchor || c.messages.Has(e.Type) && s.Names(e) && s.KeepFields(e); !wanted {
		return nil
	}
	c.text = out.AppendForLater(c.text[:0], e, anchor)
	return c.window.Add(momentOf(e), c.text, anchor)
}

// isAnchor leaves the event as it was.
func (c *anchorContext) isAnchor(s *selection, e *match.Event) bool {
	named := s.Names(e)
	if len(c.anchors.Possible) > 0 {
		named = c.anchors.Has(e.Message)
	}
	if !named || !s.sought.Has(e.Type) {
		return false
	}
	c.hidden = c.hidden[:0]
	for i := range e.Nodes {
		c.hidden = append(c.hidden, e.Nodes[i].Hidden)
	}
	defer c.unhide(e)
	return s.chooses(e)
}

func (c *anchorContext) unhide(e *match.Event) {
	for i, hidden := range c.hidden {
		e.Nodes[i].Hidden = hidden
	}
}
