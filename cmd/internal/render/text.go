package render

import (
	"github.com/riftcap/riftcap/cmd/internal/encode"
)

// These have moved to package encode. Call them there: this file goes once the last callers are changed.
var (
	Plain          = encode.Plain
	Cell           = encode.Cell
	AppendRounded  = encode.AppendRounded
	AppendSeconds  = encode.AppendSeconds
	AppendClock    = encode.AppendClock
	AppendJSONText = encode.AppendJSONText[string]
	appendCSVText  = encode.AppendCSVText[string]
	finite         = encode.Finite
)
