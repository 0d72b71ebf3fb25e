package diff

import (
	"cmp"
	"strconv"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/match"
)

// takeRoute counts a message's channel and reliability.
func (s *sending) takeRoute(e *match.Event) {
	s.channel.all.add(placeOf(e))
	s.channel.take(cmp.Or(e.Conn.Build.Channel(e.Channel).Name, "unnamed"), placeOf(e))
	s.reliability.all.add(placeOf(e))
	s.reliability.take(e.Delivery.String(), placeOf(e))
}

// compareRoutes finds the messages that go on another channel, or with another reliability.
func compareRoutes(c *comparison) {
	for m, both := range c.inBoth {
		if habits, differ := contrast(&both[0].channel, &both[1].channel); differ {
			for side := range habits {
				habits[side].Does = "on channel " + habits[side].Does
			}
			c.add(0, Difference{Aspect: Delivery, Message: m, Habits: habits, weight: otherRoute})
		}
		if habits, differ := contrast(&both[0].reliability, &both[1].reliability); differ {
			// Only the server's own datagrams to a player show how it sends a player a message.
			apart := cmp.Or(unless(c.sameView(), Spectator), unless(!c.sides[0].repacked && !c.sides[1].repacked, Incomplete))
			c.add(0, Difference{Aspect: Delivery, Message: m, Habits: habits, weight: otherRoute, Apart: apart})
		}
	}
}

// manyTimes is how far two rates must be apart. A busy match has several times the messages of a quiet one.
const manyTimes = 10

// compareRates finds the messages that one side sends many times as often, for the same number of occasions.
func compareRates(c *comparison) {
	for m, both := range c.inBoth {
		for side := range c.sides {
			if habits, rarer := c.rarer(side, m, both); rarer {
				measured := habits[1].Count >= plenty && (habits[0].Count >= many || is(m, periodic)) && c.sides[side].outlasts(both[side].inPlay.clock)
				apart := cmp.Or(c.excuseFewer(side, m), unless(measured && is(m, steady), Chance))
				c.add(side, Difference{Aspect: Delivery, Message: m, Habits: habits, Apart: apart, weight: otherRate, detail: true})
			}
		}
	}
}

// rarer says that a side sends a message far less often than the other, by every occasion that the message has.
// The rates are those by the last of them.
func (c *comparison) rarer(side int, m *builds.Message, both [2]*sending) (habits [2]Habit, rarer bool) {
	for _, o := range known().occasions[m.Index] {
		if o.least <= few {
			continue
		}
		var rates [2]float64
		for i, s := range [2]int{side, 1 - side} {
			had := o.in(c.sides[s])
			if rates[i] = both[s].inPlay.share(had); had.count < o.least || rates[i] == 0 {
				return habits, false
			}
			habits[i] = both[s].inPlay.habit(rateText(rates[i])+" per "+o.name, counter{})
		}
		if rarer = rates[0]*manyTimes <= rates[1]; !rarer {
			break
		}
	}
	return habits, rarer
}

// rateText has two significant digits, and no exponent.
func rateText(rate float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(rate, 'g', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
