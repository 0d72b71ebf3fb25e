package diff

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/riftcap/riftcap/dissect/match"
)

// takeRoute counts a message's channel and reliability.
func (s *sending) takeRoute(e *match.Event) {
	s.channel.all.add(e.Frame, nil)
	s.channel.take(cmp.Or(e.Conn.Build.Channel(e.Channel).Name, "unnamed"), e.Frame, nil)
	s.reliability.all.add(e.Frame, nil)
	s.reliability.take(e.Delivery.String(), e.Frame, nil)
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
			// A spectator's stream does not say how a player was sent a message.
			c.add(0, Difference{Aspect: Delivery, Message: m, Habits: habits, weight: otherRoute, Apart: unless(c.sameView(), Spectator)})
		}
	}
}

// manyTimes is how far two rates must be apart. A busy match has several times the messages of a quiet one.
const manyTimes = 10

// compareRates finds the messages that one side sends many times as often, for the same number of occasions.
func compareRates(c *comparison) {
	for m, both := range c.inBoth {
		i := slices.IndexFunc(known().occasions[m.Index], func(o *occasion) bool {
			return o.least > few && min(o.in(c.sides[0]).count, o.in(c.sides[1]).count) >= o.least
		})
		if i < 0 {
			continue
		}
		o := known().occasions[m.Index][i]
		var rates [2]float64
		var habits [2]Habit
		for side, p := range c.sides {
			rates[side] = both[side].inPlay.share(o.in(p))
			habits[side] = both[side].inPlay.habit(rateText(rates[side])+" per "+o.one, counter{})
		}
		for side := range c.sides {
			if rates[side] > 0 && rates[side]*manyTimes <= rates[1-side] {
				c.add(0, Difference{
					Aspect: Delivery, Message: m, Habits: habits, weight: otherRate,
					Apart: cmp.Or(c.excuse(side, m), unless(habits[1-side].Count >= plenty && known().traits[m.Index]&steady != 0, Chance)),
				})
			}
		}
	}
}

// rateText has two significant digits, and no exponent.
func rateText(rate float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(rate, 'g', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
