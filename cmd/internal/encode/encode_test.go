package encode

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/dissect/match"
)

func TestFloatIsWhatStrconvGives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 300_000 {
		number := float32(math.Ldexp(1+random.Float64(), random.IntN(50)-19))
		if i%2 == 0 {
			number = float32(random.IntN(2e6)-1e6) / [...]float32{8, 10, 64, 1000}[random.IntN(4)]
		}
		if got, want := string(AppendFloat(nil, number)), strconv.FormatFloat(float64(number), 'f', -1, 32); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestForms(t *testing.T) {
	at := match.Moment{Seconds: 750.257, Known: true}
	for want, got := range map[string][]byte{
		"-0": AppendFloat(nil, float32(math.Copysign(0, -1))), "1e-07": AppendFloat(nil, 1e-7), "0.5": AppendJSONFloat(nil, 0.5),
		"NaN": AppendFloat(nil, float32(math.NaN())), `"-Infinity"`: AppendJSONFloat(nil, float32(math.Inf(-1))),
		"-1.05": AppendRounded(nil, -1.0504, 3), "750.257": AppendSeconds(nil, at, ""), "12:30.25": AppendClock(nil, at),
		"1970-01-01T00:00:01.000002Z":  new(TimeText).Append(nil, 1e9+2000),
		`"a\"\\\u001b,é�\udb40\udc01"`: AppendJSONText(nil, "a\"\\\x1b,é\xff\U000E0001"),
		`"'=A1,""b"";'+1"`:             AppendCSVText(nil, `=A1,"b";+1`), "' @a": AppendCSVText(nil, " @a"), `a\nb`: AppendPlain(nil, "a\nb"),
	} {
		if string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"", "Doran's Blade", "=1;-2", " +", "a,\"b\"\r\n", "\xff\x1b[2J\u202e한"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		inJSON, inCSV := AppendJSONText(nil, text), AppendCSVText(nil, text)
		if !bytes.Equal(inJSON, AppendJSONText(nil, []byte(text))) || !bytes.Equal(inCSV, AppendCSVText(nil, []byte(text))) {
			t.Error("bytes and strings differ")
		}
		var back string
		if err := json.Unmarshal(inJSON, &back); err != nil || back != string([]rune(text)) || Plain(string(inJSON)) != string(inJSON) {
			t.Errorf("JSON %q reads back as %q, %v", inJSON, back, err)
		}
		if row, err := csv.NewReader(strings.NewReader(string(inCSV) + ",")).Read(); err != nil || row[0] != Cell(text) {
			t.Errorf("CSV %q reads back as %q, %v", inCSV, row, err)
		}
		if got := string(AppendPlain(nil, text)); got != Plain(text) {
			t.Errorf("AppendPlain gives %q", got)
		}
	})
}

func TestAppendingDoesNotAllocate(t *testing.T) {
	b, raw := make([]byte, 0, 512), []byte("a name from the wire that is longer than a small buffer")
	if n := testing.AllocsPerRun(10, func() {
		AppendCSVText(AppendCSVText(AppendJSONText(AppendJSONText(AppendFloat(b, 1.7), raw), "é\x00"), raw), "é, b")
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
