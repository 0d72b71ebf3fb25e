package diff_test

import (
	"testing"

	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/diff"
	. "github.com/riftcap/riftcap/dissect/dissecttest"
)

func TestOneServersMatchesHaveTheSameHabits(t *testing.T) {
	var keys []dissect.Key
	for _, c := range Cases(t) {
		for _, text := range c.Keys {
			key, err := dissect.ParseKey(text)
			if err != nil {
				t.Fatal(err)
			}
			keys = append(keys, key)
		}
	}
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
