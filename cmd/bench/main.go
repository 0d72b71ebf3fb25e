//go:build unix

// Bench times riftcap beside tshark on the same captures, in one run, and prints
// the tables of docs/performance.md. Run it from the top of the repository:
//
//	go run ./cmd/bench
//	go run ./cmd/bench -sections inputs,live
//
// It needs tshark, editcap, python3 and the reference captures in ../shared.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// sections are the tables that can be asked for.
var sections = map[string]func(*bench){
	"tshark":  (*bench).againstTshark,
	"growth":  (*bench).growth,
	"start":   (*bench).startUp,
	"live":    (*bench).promptness,
	"inputs":  (*bench).otherInputs,
	"archive": (*bench).archive,
}

func main() {
	log.SetFlags(0)
	b := &bench{made: map[string]bool{}}
	flag.StringVar(&b.shared, "shared", "../shared", "the `folder` with the reference captures")
	flag.StringVar(&b.riftcap, "binary", "", "time this `program`, and do not build one")
	flag.IntVar(&b.runs, "runs", 5, "how often riftcap is run for each figure at most; the median counts")
	chosen := flag.String("sections", "tshark,growth,start,live", "the `tables` to print; inputs and archive are two more")
	flag.Parse()
	if err := b.run(strings.Split(*chosen, ",")); err != nil {
		log.Fatal("bench: ", err)
	}
}

func (b *bench) run(chosen []string) (err error) {
	for _, name := range chosen {
		if sections[name] == nil {
			return fmt.Errorf("there is no section %q; they are %s", name, slices.Sorted(maps.Keys(sections)))
		}
	}
	if b.scratch, err = os.MkdirTemp("", "riftcap-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if b.riftcap == "" {
		b.riftcap = filepath.Join(b.scratch, "riftcap")
		b.once("go", "build", "-o", b.riftcap, ".")
	}
	b.writeKeys()
	for _, name := range chosen {
		if b.err == nil {
			sections[name](b)
		}
	}
	return b.err
}
