package detection

import (
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/framing"
	"github.com/riftcap/riftcap/dissect/internal/replication"
)

// scores tell command maps apart by how much sense each makes of the traffic.
// A wrong map still names most commands, but puts messages on channels where
// they do not belong and gives them bodies of the wrong size.
type scores struct {
	// candidates are in order of score, and the newest first among equals.
	candidates  []candidate
	replication replication.Reader
}

type candidate struct {
	build        *builds.Build
	pro, against int
	replications int
}

func (c candidate) score() int { return c.pro - c.against }

func newScores(within builds.Span) *scores {
	s := new(scores)
	for _, build := range builds.Candidates(within) {
		s.candidates = append(s.candidates, candidate{build: build})
	}
	return s
}

// add scores a payload under every candidate.
func (s *scores) add(e *enet.Envelope, payload []byte) {
	if !builds.IsGameChannel(e.Channel) {
		return
	}
	for i := range s.candidates {
		c := &s.candidates[i]
		for m := range framing.Messages(c.build, payload) {
			c.weigh(&s.replication, e, &m)
		}
	}
	slices.SortFunc(s.candidates, func(x, y candidate) int {
		if x.score() != y.score() {
			return y.score() - x.score()
		}
		return int(y.build.From - x.build.From)
	})
}

func (c *candidate) weigh(r *replication.Reader, e *enet.Envelope, m *framing.Message) {
	if m.Err != nil {
		return
	}
	kind := c.build.Lookup(builds.Game, e.Sender, m.Command)
	size, sized := identifyingSize(c.build, kind, len(m.Body))
	var fits bool
	switch {
	case kind == builds.Replication:
		surplus, whole := r.Split(c.build, m.Body)
		if fits = whole && surplus == 0; fits {
			c.replications++
			c.pro += r.FullStates(c.build)
		}
	case sized && kind.Creates:
		// Sources disagree on how creations end, so only a body of quite another size speaks against one.
		const longestTail = 40
		if fits = len(m.Body) >= size && len(m.Body) <= size+longestTail; !fits && len(m.Body) > size/2 {
			return
		}
	case e.Channel == builds.TransientChannel || e.Channel == builds.ClockChannel:
		fits = kind.Channel == c.build.Channel(e.Channel).Name
	case sized:
		fits = len(m.Body) >= size && len(m.Body) <= size+longestOptionalTail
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

// rival is another build that the traffic fits as well as the leader, or nil.
func (s *scores) rival() *builds.Build {
	if len(s.candidates) > 1 && s.candidates[1].score() == s.candidates[0].score() {
		return s.candidates[1].build
	}
	return nil
}

// allows says that the traffic does not rule a build out.
func (s *scores) allows(build *builds.Build) bool {
	for _, c := range s.candidates {
		if c.build.Covers(build.Span) {
			return s.candidates[0].score()-c.score() < safeLead
		}
	}
	return false
}

// outdates says that one map now leads alone, and that the build is not that one's.
func (s *scores) outdates(build *builds.Build) bool {
	return s.rival() == nil && s.candidates[0].build.String() != build.String()
}

// leader is the best build so far. While another fits as well, only what holds for both can be named.
func (s *scores) leader() *builds.Build {
	best := s.candidates[0].build
	if rival := s.rival(); rival != nil {
		return best.Or(rival)
	}
	return best
}

func (s *scores) sawReplication() bool { return s.candidates[0].replications > 0 }

// plausible says that the leader reads a Replication, or that nothing speaks against it.
func (s *scores) plausible() bool {
	return s.sawReplication() || s.candidates[0].against == 0 || len(s.candidates) == 1
}

const safeLead = 4

// decided says that more traffic is unlikely to change the leader.
func (s *scores) decided() bool {
	return len(s.candidates) == 1 || s.sawReplication() && s.candidates[0].score()-s.candidates[1].score() >= safeLead
}
