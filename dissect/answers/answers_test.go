package answers

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
)

func TestPairsNameRealFields(t *testing.T) {
	for _, p := range Pairs() {
		if len(p.keys) > maxKeys || !slices.Contains(p.Request.Senders, builds.Client) || !slices.Contains(p.Answer.Senders, builds.Server) {
			t.Errorf("%s cannot answer %s", p.Answer, p.Request)
		}
		for _, k := range p.keys {
			if !slices.Contains(p.Request.FieldNames(), k.request) || !slices.Contains(p.Answer.FieldNames(), k.answer) {
				t.Errorf("%s: the two lack the key %v", p.Answer, k)
			}
		}
	}
}

const own, other = 0x40000001, 0x40000002

// outcome lists the answers with their delays, and then the requests that got none.
func outcome(t *testing.T, c *dt.Capture) string {
	var (
		tracker Tracker
		lines   []string
	)
	s := dissect.Subscriber{Messages: builds.SetOf(Messages()...)}
	s.OnMessage = func(m *dissect.Message) error {
		if r, found := tracker.Take(m); found && m.Type.Part() != "joining" {
			delay, _ := r.Delay(m)
			lines = append(lines, fmt.Sprint(m.Type, " ", delay.Round(100*time.Millisecond)))
		}
		return nil
	}
	s.OnClose = func(conn *dissect.Connection) error {
		all, known := tracker.Unanswered(conn)
		for _, u := range all {
			lines = append(lines, fmt.Sprintf("%d of %d %s unanswered", u.Count, u.Asked, u.Request))
		}
		if !known {
			lines = append(lines, "not known")
		}
		return nil
	}
	var d dissect.Dissector
	d.Subscribe(s)
	if _, err := d.Read(t.Context(), dissect.File(c.File(t))); err != nil {
		t.Fatal(err)
	}
	return strings.Join(lines, "; ")
}

func TestPairing(t *testing.T) {
	send := func(c *dt.Client, name string, unit uint32, slot byte) {
		c.SendFields(builds.MustMessage(name), unit, dt.Fields{"slot": {slot}, "syncId": {slot}})
		c.Wait(200 * time.Millisecond)
	}
	for want, play := range map[string]func(*dt.Client){
		"SpellUpgraded 600ms; 1 of 2 UpgradeSpell unanswered": func(c *dt.Client) {
			send(c, "UpgradeSpell", own, 0)
			send(c, "UpgradeSpell", own, 1)
			send(c, "SpellUpgraded", other, 1)
			send(c, "SpellUpgraded", own, 2)
			send(c, "SpellUpgraded", own, 1)
			c.Wait(time.Second)
			send(c, "SpellUpgraded", own, 0)
		},
		"CameraAck 200ms": func(c *dt.Client) {
			send(c, "CameraAck", 0, 1)
			send(c, "Camera", 0, 1)
			send(c, "Camera", 0, 2)
			send(c, "CameraAck", 0, 2)
			c.Wait(time.Minute)
			// The capture ends before this one's answer is due.
			send(c, "Camera", 0, 3)
		},
		"SpellCastAnswer 400ms; SpellCastAnswer 200ms": func(c *dt.Client) {
			cast := func(name string, at ...float32) {
				c.SendFields(builds.MustMessage(name), own, dt.Fields{"targetAt": dt.Vector(at...)})
				c.Wait(200 * time.Millisecond)
			}
			cast("CastSpell", 1, 2)
			cast("CastSpell", 3, 4)
			cast("SpellCastAnswer", 1, 50, 2)
			cast("CastSpell", 5, 6)
			cast("SpellCastAnswer", 7, 50, 8)
		},
		"not known": func(c *dt.Client) {
			send(c, "UpgradeSpell", own, 0)
			c.Missed(func() { send(c, "SpellUpgraded", own, 0) })
			c.Wait(2 * time.Second)
			send(c, "SpellUpgraded", other, 0)
		},
	} {
		capture := dt.New()
		c := capture.Client("4.20.0.315", 50000).Join("CLASSIC")
		c.Champion(own, "Annie", "one", 100, 0)
		c.Champion(other, "Ezreal", "two", 200, 1)
		play(c)
		c.Sync(100)
		if got := outcome(t, capture); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
