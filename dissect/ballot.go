package dissect

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
)

// A ballot tells command maps apart by how much sense each makes of the traffic.
// A wrong map still names most commands, but puts messages on channels where
// they do not belong and gives them bodies of the wrong size.
type ballot struct {
	// candidates are in order of score, and the newest first among equals.
	candidates []candidateBuild
}

type candidateBuild struct {
	build        *builds.Build
	pro, against int
	batches      int
}

func (c candidateBuild) score() int { return c.pro - c.against }

func newBallot(within builds.Span) *ballot {
	b := new(ballot)
	for _, build := range builds.Candidates(within) {
		b.candidates = append(b.candidates, candidateBuild{build: build})
	}
	return b
}

func (b *ballot) vote(d *bodyDecoder, e *enet.Envelope, payload []byte) {
	if !builds.IsGameChannel(e.Channel) {
		return
	}
	for i := range b.candidates {
		c := &b.candidates[i]
		var f frame
		if !isContainer(builds.Game, payload) {
			f.cut(c.build, builds.Game, payload)
			c.weigh(d, e, &f)
			continue
		}
		for entries := openContainer(payload); entries.next(c.build, &f); {
			c.weigh(d, e, &f)
		}
	}
	slices.SortFunc(b.candidates, func(x, y candidateBuild) int {
		if x.score() != y.score() {
			return y.score() - x.score()
		}
		return int(y.build.From - x.build.From)
	})
}

func (c *candidateBuild) weigh(d *bodyDecoder, e *enet.Envelope, f *frame) {
	if f.err != nil {
		return
	}
	kind := c.build.Lookup(builds.Game, e.Sender, f.Command)
	layout := c.build.Layout(kind, len(f.body))
	var fits bool
	switch {
	case kind == builds.Replication:
		surplus, whole := d.split(c.build, f.body)
		if fits = whole && surplus == 0; fits {
			c.batches++
		}
	case e.Channel == builds.TransientChannel || e.Channel == builds.ClockChannel:
		fits = kind.Channel == c.build.Channel(e.Channel).Name
	case layout != nil && layout.Whole:
		fits = len(f.body) >= layout.Size && len(f.body) <= layout.Size+longestOptionalTail
	default:
		return
	}
	if fits {
		c.pro++
	} else {
		c.against++
	}
}

const longestOptionalTail = 5

func (b *ballot) leader() *builds.Build { return b.candidates[0].build }

func (b *ballot) sawBatch() bool { return b.candidates[0].batches > 0 }

// plausible says that the leader reads a batch, or that nothing speaks against it.
func (b *ballot) plausible() bool {
	return b.sawBatch() || b.candidates[0].against == 0 || len(b.candidates) == 1
}

// decided says that more traffic is unlikely to change the leader.
func (b *ballot) decided() bool {
	const safeLead = 4
	return len(b.candidates) == 1 || b.sawBatch() && b.candidates[0].score()-b.candidates[1].score() >= safeLead
}
