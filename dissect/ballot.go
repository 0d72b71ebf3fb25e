package dissect

import (
	"math/bits"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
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
	size, sized := identifyingSize(c.build, kind, len(f.body))
	var fits bool
	switch {
	case kind == builds.Replication:
		surplus, whole := d.split(c.build, f.body)
		if fits = whole && surplus == 0; fits {
			c.batches++
			c.pro += fullStates(c.build, d.runs)
		}
	case sized && kind.Creates:
		// Sources disagree on how creations end, so only a body of quite another size speaks against one.
		const longestTail = 40
		if fits = len(f.body) >= size && len(f.body) <= size+longestTail; !fits && len(f.body) > size/2 {
			return
		}
	case e.Channel == builds.TransientChannel || e.Channel == builds.ClockChannel:
		fits = kind.Channel == c.build.Channel(e.Channel).Name
	case sized:
		fits = len(f.body) >= size && len(f.body) <= size+longestOptionalTail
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

// identifyingSize is the size of a message's body, if it is one of those that tell command maps
// apart. Of a range's sizes it is the largest that the body reaches, or else the smallest.
func identifyingSize(build *builds.Build, kind *builds.Message, bodySize int) (size int, sized bool) {
	if !kind.Identifies {
		return 0, false
	}
	for _, l := range build.Layouts(kind) {
		if !sized || size > bodySize && l.Size < size || l.Size > size && l.Size <= bodySize {
			size, sized = l.Size, true
		}
	}
	return size, sized
}

// fullStates counts the long runs that fit one of a build's whole tables. They tell apart builds that number their commands alike.
func fullStates(build *builds.Build, runs []Run) (count int) {
	const long = 12
	for i := range runs {
		run := &runs[i]
		if bits.OnesCount32(run.Mask) >= long && slices.ContainsFunc(build.Tables, func(t *tables.Table) bool { return t.Whole() && run.Fits(t) }) {
			count++
		}
	}
	return count
}

// rival is another build that the traffic fits as well as the leader, or nil.
func (b *ballot) rival() *builds.Build {
	if len(b.candidates) > 1 && b.candidates[1].score() == b.candidates[0].score() {
		return b.candidates[1].build
	}
	return nil
}

// allows says that the traffic does not rule a build out.
func (b *ballot) allows(build *builds.Build) bool {
	for _, c := range b.candidates {
		if c.build.Covers(build.Span) {
			return b.candidates[0].score()-c.score() < safeLead
		}
	}
	return false
}

// outdates says that one map now leads alone, and that the build is not that one's.
func (b *ballot) outdates(build *builds.Build) bool {
	return b.rival() == nil && b.candidates[0].build.String() != build.String()
}

// leader is the best build so far. While another fits as well, only what holds for both can be named.
func (b *ballot) leader() *builds.Build {
	best := b.candidates[0].build
	if rival := b.rival(); rival != nil {
		return best.Or(rival)
	}
	return best
}

func (b *ballot) sawBatch() bool { return b.candidates[0].batches > 0 }

// plausible says that the leader reads a batch, or that nothing speaks against it.
func (b *ballot) plausible() bool {
	return b.sawBatch() || b.candidates[0].against == 0 || len(b.candidates) == 1
}

const safeLead = 4

// decided says that more traffic is unlikely to change the leader.
func (b *ballot) decided() bool {
	return len(b.candidates) == 1 || b.sawBatch() && b.candidates[0].score()-b.candidates[1].score() >= safeLead
}
