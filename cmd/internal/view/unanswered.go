package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/riftcap/riftcap/cmd/internal/record"
	"github.com/riftcap/riftcap/dissect/answers"
)

// unanswered are a connection's requests that got no answer, if the capture can tell.
type unanswered struct {
	requests []answers.Unanswered
	known    bool
}

// SetUnanswered takes what [answers.Tracker.Unanswered] gives.
func (c *Connection) SetUnanswered(requests []answers.Unanswered, known bool) {
	c.unanswered = unanswered{requests, known}
}

func (u unanswered) addTo(r *record.Record, eachRequest bool) {
	if !u.known {
		r.Null("unanswered")
		return
	}
	total := 0
	for _, request := range u.requests {
		total += request.Count
	}
	if r.Int("unanswered", total); eachRequest && total > 0 {
		r.Open("unansweredRequests")
		for _, request := range u.requests {
			r.Open(request.Request.Name).Int("count", request.Count).Int("of", request.Asked).Int("frame", request.First.Frame).Close()
		}
		r.Close()
	}
}

// facts has none where nothing is known.
func (u unanswered) facts() []Fact {
	if !u.known {
		return nil
	}
	var parts []string
	for _, r := range u.requests {
		parts = append(parts, fmt.Sprintf("%s of %s %s (from frame %d)", count(r.Count), count(r.Asked), r.Request, r.First.Frame))
	}
	return []Fact{{"unanswered", cmp.Or(strings.Join(parts, ", "), "none"), false}}
}
