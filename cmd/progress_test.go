package cmd

import (
	"strings"
	"testing"
)

func TestProgressMakesWayForNotes(t *testing.T) {
	var screen strings.Builder
	n := &notes{out: &screen, bar: &progress{total: 4, amount: amountOfFiles}}
	n.advance(1)
	n.say("a note")
	n.endProgress()
	n.advance(1)
	const bar = "reading [======                  ]  25% of 4 files"
	if want := "\r" + bar + "\r" + strings.Repeat(" ", len(bar)) + "\rriftcap: a note\n"; screen.String() != want {
		t.Errorf("got %q", screen.String())
	}
	if grown := (&progress{done: 12e6, total: 9e6, amount: amountOfBytes}).String(); !strings.HasSuffix(grown, "=] 100% of 9.0 MB") {
		t.Errorf("got %q", grown)
	}
}
