package spool

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

func TestAWriterWaitsAtTheLimit(t *testing.T) {
	for _, kept := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			var (
				out    strings.Builder
				writes int
				err    error
			)
			s := New()
			go func() {
				for w := s.To(&out); writes < 3 && err == nil; writes++ {
					_, err = w.Write(make([]byte, MaxHeld/2))
				}
			}()
			if synctest.Wait(); writes != 2 || out.Len() > 0 {
				t.Fatalf("%d writes were taken, and %d bytes passed", writes, out.Len())
			}
			want := 0
			if kept {
				want = 3 * MaxHeld / 2
				s.Release()
			} else {
				s.Discard()
			}
			if synctest.Wait(); out.Len() != want || (err == nil) != kept {
				t.Errorf("kept %v: %d bytes passed, with %v", kept, out.Len(), err)
			}
		})
	}
}

func TestSeams(t *testing.T) {
	for seam, want := range map[Seam]string{Plain: "top\na\ntop\nb\n", SharedHeading: "top\na\nb\n", BlankLine: "top\na\n\ntop\nb\n"} {
		var out strings.Builder
		j := Joiner{Out: &out, Seam: seam}
		for _, output := range [][]string{{""}, {"top\n", "a\n"}, {}, {"t", "op\nb", "\n"}} {
			w := j.Next()
			for _, text := range output {
				_, _ = io.WriteString(w, text)
			}
		}
		if out.String() != want {
			t.Errorf("seam %d gives %q", seam, &out)
		}
	}
}
