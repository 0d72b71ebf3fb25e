package render

import (
	"github.com/riftcap/riftcap/dissect/match"
)

// spreadAfter is how much text a stream makes itself before it starts workers, which do not pay for a short output.
const spreadAfter = 1 << 20

// spread hands the formatting to workers. It follows an event that the stream has formatted itself, so the heading is out.
func (s *Stream) spread(last *match.Event) {
	o, forms := s.options, []form{s.form}
	for range min(o.Workers, o.usefulForms()) - 1 {
		f := newForm(o)
		if s.several {
			nameConnections(f)
		}
		// The heading and any file header are written already, so make the new form write its own now, and discard them.
		f.appendEvent(f.appendHeading(nil), last)
		forms = append(forms, f)
	}
	if s.workers == nil {
		s.workers = newWorkers(s.send, o.Format == Table && !o.Brief && !o.Bytes)
	}
	s.workers.start(forms)
}

// usefulForms is 1 where a line depends on earlier ones: colour dims what the line above has,
// and --brief names a champion's player once it has met two champions of that name.
func (o *Options) usefulForms() int {
	if o.Format == Table && (o.Color || o.Brief) {
		return 1
	}
	return mostWorkers + 1
}

// gather writes what the workers have, and takes the formatting back.
func (s *Stream) gather() error {
	if s.workers.running() {
		s.made = 0
		return s.workers.stop(nil)
	}
	return s.failed
}
