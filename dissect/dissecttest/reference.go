package dissecttest

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
)

// A Case is one of the reference captures in ../shared.
type Case struct {
	Name, File string
	Keys       []string
	// Whole says that nothing is missing from the capture.
	Whole bool
}

// Cases lists the reference captures, with File as a path. The test is skipped if they are absent.
func Cases(t testing.TB) []Case {
	t.Helper()
	cases := Lines[Case](t, Shared(t, "captures/cases.jsonl"))
	for i := range cases {
		cases[i].File = Shared(t, "captures/"+cases[i].File)
	}
	return cases
}

// CaseNamed finds one of Cases.
func CaseNamed(t testing.TB, name string) Case {
	t.Helper()
	for _, c := range Cases(t) {
		if c.Name == name {
			return c
		}
	}
	t.Skipf("../shared has no capture %s", name)
	return Case{}
}

// Args are the capture and its keys on riftcap's command line.
func (c Case) Args() []string {
	args := []string{c.File}
	for _, key := range c.Keys {
		args = append(args, "--key", key)
	}
	return args
}

// Lines reads a file of JSON values.
func Lines[T any](t testing.TB, path string) []T {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return ParseLines[T](t, string(text))
}

// ParseLines reads a JSON value from each line of a text.
func ParseLines[T any](t testing.TB, text string) (values []T) {
	t.Helper()
	for line := range bytes.Lines([]byte(text)) {
		var value T
		if err := json.Unmarshal(line, &value); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		values = append(values, value)
	}
	return values
}
