package check

import (
	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/tables"
)

var penetrationShare = &Rule{
	Name: "penetration-share", Severity: Error,
	When:   "A champion's percent penetration is 0, and stays so past the spawn.",
	Effect: "The client takes it as all armour or magic resistance cut through. With both shares 0, its panel shows 200%.",
	Fix:    "Send the share that is left: 1 for no penetration, 0.65 for 35%.",
	start: func(w *watch) hooks {
		shares := zeroShares{watch: w, open: suspicions[unitField, zeroShare]{}, lasting: map[unitField]bool{}}
		return hooks{
			entry: func(e *entry) {
				if e.Unit.Kind != tables.Champion || !w.Build.Shows(builds.ModifiersFact) {
					return
				}
				for i := range e.Values {
					if v := &e.Values[i]; v.Style == tables.ShareLeft {
						shares.take(e, v)
					}
				}
			},
			tick:  func() { shares.settle(w.played - spawnPatience) },
			close: func() { shares.settle(w.played) },
		}
	},
}

// Riot's servers put the 0 of a spawn right within a third of a second. It is given
// spawnPatience seconds, in case the network stalls. If the capture ends first, it is given spawnGrace,
// unless play has begun and the state was not blank.
const spawnGrace, spawnPatience = 2, 10

type zeroShares struct {
	*watch
	open suspicions[unitField, zeroShare]
	// lasting has the shares that have been reported, whose every further 0 counts at once.
	lasting map[unitField]bool
}

func (z *zeroShares) take(e *entry, v *layout.Node) {
	key, at := unitField{e.Unit, v.Field}, e.place().of(v.Field)
	switch {
	case v.Float32() != 0:
		if s, open := z.open[key]; open && s.about.inPlay && z.played-s.since >= spawnGrace {
			z.reportZero(Error, s.Place)
		}
		delete(z.open, key)
		delete(z.lasting, key)
	case v.Dropped == tables.StaleSync:
	case z.lasting[key]:
		z.reportZero(Error, at)
	default:
		reach := e.find(tables.AttackRange)
		blank := reach != nil && reach.Bits == 0
		z.open.raise(key, at, z.played, zeroShare{blank: blank, inPlay: !blank && v.HasPrevious && !v.Repeated})
		if s, open := z.open[key]; open && (z.played-s.since >= spawnGrace || at.Clock.Seconds >= spawnPatience || !blank && at.Clock.Seconds >= spawnGrace) {
			s.about.inPlay = true
			z.open[key] = s
		}
	}
}

func (z *zeroShares) settle(by float64) {
	for _, s := range z.open.settle(by) {
		if s.about.inPlay || !z.loss && (!s.about.blank && z.started || z.played-s.since >= spawnGrace) {
			z.lasting[unitField{s.Unit, s.Field}] = true
			z.reportZero(errorIf(s.about.inPlay || !s.about.blank), s.Place)
		}
	}
}

func (z *zeroShares) reportZero(severity Severity, at Place) {
	z.report(severity, at, func() string { return at.Field.Name + " is 0, where 1 means none" })
}

type unitField struct {
	unit  *dissect.Unit
	field *tables.Field
}

type zeroShare struct {
	// blank says that the 0 came with an attack range of 0, as in the state that Riot's servers
	// send before they have worked out a champion's stats. The capture may have missed the true one.
	blank bool
	// inPlay says that the server sent the 0 after the spawn, which no loss explains.
	inPlay bool
}
