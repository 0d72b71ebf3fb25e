package cmd

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
)

// expandPatterns replaces *.pcap and the like by the files that match, which
// Windows's shells leave to the program. What matches nothing stays as it is.
func expandPatterns(args []string) (paths []string) {
	for _, arg := range args {
		var matches []string
		if _, err := os.Lstat(arg); err != nil && strings.ContainsAny(arg, "*?") {
			// A pattern that is malformed matches nothing.
			matches, _ = filepath.Glob(globPattern(arg, runtime.GOOS == "windows"))
		}
		if len(matches) == 0 {
			matches = []string{arg}
		}
		paths = append(paths, matches...)
	}
	return paths
}

// globPattern leaves only * and ? special, because brackets are common in the
// names of files. With anyCase, the letters of the last name match in either case.
func globPattern(arg string, anyCase bool) string {
	folder, name := filepath.Split(arg)
	pattern := strings.ReplaceAll(folder, "[", "[[]")
	for _, r := range name {
		if r == '[' || anyCase && unicode.IsLetter(r) {
			pattern += string([]rune{'[', unicode.ToLower(r), unicode.ToUpper(r), ']'})
		} else {
			pattern += string(r)
		}
	}
	return pattern
}

// checkReadable names every input that is missing or may not be read, so that a mistyped command prints nothing.
func checkReadable(paths []string) error {
	var faults []error
	for _, path := range paths {
		if err := readable(path); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", path, cause(err)))
		}
	}
	return errors.Join(faults...)
}

func readable(path string) error {
	if path == "-" {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil && strings.ContainsAny(path, "*?") {
		return errors.New("no file matches")
	}
	// Opening a named pipe would wait for its writer, and closing it would end that writer.
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return file.Close()
}
