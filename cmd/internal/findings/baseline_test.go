package findings

import (
	"strings"
	"testing"
)

func FuzzReadBaseline(f *testing.F) {
	f.Add(`{"rule":"a","count":1,"version":1,"subjects":[{"message":"Damage","field":null,"severity":"error"}]}`)
	f.Add("\ufeff" + `[{"rule":"a","count":9,"examples":[{"severity":"note"}]}] null`)
	f.Fuzz(func(t *testing.T, text string) {
		baseline, err := ReadBaseline(strings.NewReader(text))
		if (baseline == nil) == (err == nil) {
			t.Fatalf("got %v with error %v", baseline, err)
		}
		for rule, known := range baseline {
			if rule == "" || len(known.Subjects) == 0 {
				t.Errorf("rule %q has %d subjects", rule, len(known.Subjects))
			}
		}
	})
}
