package record

import "github.com/riftcap/riftcap/cmd/internal/render"

// Format is the record's, for a member that has another shape in CSV than in JSON.
func (r *Record) Format() render.Format { return r.writer.Format }
