package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPagesAndCompletionsAreWritten(t *testing.T) {
	folder := t.TempDir()
	if err := write(folder); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"man/riftcap.1": "--key-file", "man/riftcap-check.1": "--ignore", "completions/riftcap.bash": "__complete",
		"completions/_riftcap": "#compdef riftcap", "completions/riftcap.fish": "complete -c riftcap", "completions/riftcap.ps1": "Register-ArgumentCompleter",
	} {
		if text, err := os.ReadFile(filepath.Join(folder, name)); !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
}
