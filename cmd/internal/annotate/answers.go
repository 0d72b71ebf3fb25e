package annotate

import (
	"math"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/answers"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

var (
	requestFrame = &tables.Field{Name: "frame", Type: tables.Unsigned, Meaning: "the request's frame"}
	answerDelay  = &tables.Field{Name: "seconds", Type: tables.Double, Meaning: "the time from the request to the answer"}
)

// answerSubjects has one for each pair, so that only the chosen answers' requests are decoded.
func answerSubjects() (all []subject) {
	for _, pair := range answers.Pairs() {
		record := &tables.Field{
			Name: "answers", Type: tables.Record, Optional: true, Members: []*tables.Field{requestFrame, answerDelay},
			Meaning: "the " + pair.Request.Name + " that it answers",
		}
		if slices.Contains(builds.ValueMessages, pair.Answer) {
			// Every row of a value message is taken for one of a unit's values, so the answer gets no row.
			record.Style = tables.Heading
		}
		all = append(all, subject{
			adds: func(m *builds.Message) []*tables.Field {
				if m != pair.Answer {
					return nil
				}
				return []*tables.Field{record}
			},
			needs: func() []*builds.Message { return []*builds.Message{pair.Request} },
			begin: func() func(*match.Event) {
				queue := answers.Queue{Pair: pair}
				return func(e *match.Event) {
					if request, found := queue.Take(e.Message); found {
						addRequest(e, record, request)
					}
				}
			},
		})
	}
	return all
}

func addRequest(e *match.Event, record *tables.Field, request answers.Request) {
	end := len(e.Body)
	place := e.Add(record, 0, end, end)
	e.Add(requestFrame, uint64(request.Frame), end, end)
	delay, known := request.Delay(e.Message)
	seconds := e.Add(answerDelay, math.Float64bits(float64(delay.Round(time.Millisecond).Milliseconds())/1000), end, end)
	e.Nodes[seconds].Null = !known
	e.Close(place, end)
}
