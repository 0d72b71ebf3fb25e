package dissect_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
)

func TestEverySubscriberGetsItsOwnMessages(t *testing.T) {
	c := joined("4.20.0.315")
	gain(c, 1)
	var calls []string
	d := dissect.Dissector{Messages: builds.SetOf(builds.ExperienceGained)}
	for name, set := range []builds.Set{builds.SetOf(builds.CreateChampion), nil} {
		d.Subscribe(dissect.Subscriber{
			Messages:  set,
			OnMessage: func(m *dissect.Message) error { calls = append(calls, fmt.Sprint(name, " ", m.Type)); return nil },
			OnClose:   func(*dissect.Connection) error { calls = append(calls, fmt.Sprint(name, " closed")); return nil },
		})
	}
	for _, name := range []string{"first", "second"} {
		match.Follow(&d, func(e *match.Event) error { calls = append(calls, fmt.Sprint(name, " ", e.Type)); return nil })
	}
	if _, err := d.Read(t.Context(), dissect.Reader("test", bytes.NewReader(c.Pcap()))); err != nil {
		t.Fatal(err)
	}
	expect(t, calls, "0 CreateChampion", "1 ExperienceGained", "first ExperienceGained", "second ExperienceGained", "0 closed", "1 closed")
}
