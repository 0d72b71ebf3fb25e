package diff_test

import (
	"testing"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/diff"
	. "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/match"
)

func referenceKeys(t *testing.T) (keys []dissect.Key) {
	for _, c := range Cases(t) {
		for _, text := range c.Keys {
			key, err := dissect.ParseKey(text)
			if err != nil {
				t.Fatal(err)
			}
			keys = append(keys, key)
		}
	}
	return keys
}

func TestStretchesOfRiotsMatchesHaveTheSameHabits(t *testing.T) {
	stretches := [][2]float64{{0, 120}, {20, 35}, {45, 9999}, {65, 80}, {100, 130}, {240, 270}, {485, 530}, {520, 535}, {552, 597}, {525, 9999}, {650, 750}, {690, 9999}}
	var matches [2][]*diff.Profile
	for i, name := range []string{"riot-4.13-5v5.pcap.gz", "riot-4.13-spectated.zip"} {
		for _, s := range stretches {
			p := diff.NewProfile()
			p.Selects = func(e *match.Event) bool { return e.Clock.Seconds >= s[0] && e.Clock.Seconds <= s[1] }
			matches[i] = append(matches[i], p)
		}
		read(t, dissect.File(Shared(t, "captures/"+name)), func(e *match.Event) {
			for _, p := range matches[i] {
				p.Event(e)
			}
		}, func(c *dissect.Connection) {
			for _, p := range matches[i] {
				p.Close(c)
			}
		}, referenceKeys(t)...)
	}
	for i, first := range matches[0] {
		for j, second := range matches[1] {
			if habits := digest(diff.Compare(first, second), false); habits != "" {
				t.Errorf("seconds %v and %v differ:\n%s", stretches[i], stretches[j], habits)
			}
		}
	}
}

func TestOneServersMatchesHaveTheSameHabits(t *testing.T) {
	keys := referenceKeys(t)
	for _, names := range [][]string{
		{
			"riot-4.13-5v5.pcap.gz", "riot-4.13-spectated.zip", "riot-4.13-http.lrf", "riot-3.8.rofl", "riot-4.12-duel.pcap.gz", "riot-4.12-duel.lrf",
			"riot-4.12-late.pcap.gz", "riot-4.12-gaps.pcap.gz", "riot-4.12-rough.pcapng.gz", "renumbered-4.10.pcap.gz",
		},
		{"emulator-two-keys.pcap.gz", "emulator-duel.pcap.gz", "emulator-dominion.pcap.gz", "emulator-any.pcap.gz", "emulator-any.rlp.json", "emulator-any.lrf"},
	} {
		profiles := map[string]*diff.Profile{}
		for _, name := range names {
			p := diff.NewProfile()
			if read(t, dissect.File(Shared(t, "captures/"+name)), p.Event, p.Close, keys...); !p.Heard() {
				t.Fatalf("%s was not read", name)
			}
			profiles[name] = p
		}
		for _, first := range names {
			for _, second := range names {
				found := diff.Compare(profiles[first], profiles[second])
				if habits := digest(found, false); habits != "" || first == second && len(found) > 0 {
					t.Errorf("%s and %s have %d differences, and these of habit:\n%s", first, second, len(found), habits)
				}
			}
		}
	}
}
