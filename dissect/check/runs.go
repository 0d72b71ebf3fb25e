package check

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/internal/replication"
	"github.com/riftcap/riftcap/tables"
)

var runLength = &Rule{
	Name: "run-length", Severity: Error,
	When:   "A group's values, read by the unit's table, do not end where its length byte says.",
	Effect: "The client reads wrong numbers, and may lose its place in the batch.",
	Fix:    "Write each value in the shape that the unit's table gives it, and count the run's bytes after writing them.",
	start: func(w *watch) hooks {
		return hooks{entry: func(e *entry) {
			w.reportMisfits(e, wrongLength, func(run *dissect.Run, _ builds.TableSet) string {
				return fmt.Sprintf("its %d bytes do not end with its values", len(run.Bytes))
			})
		}}
	},
}

var unknownBit = &Rule{
	Name: "unknown-bit", Severity: Error,
	When:   "A mask names a value, or a whole group, that the unit's table does not have.",
	Effect: "The client has nowhere to put the value, and cannot tell how wide it is.",
	Fix:    "Set only the bits of the table that goes with the unit's creating message; `riftcap tables` lists them.",
	start: func(w *watch) hooks {
		return hooks{entry: func(e *entry) {
			w.reportMisfits(e, strayBit, func(run *dissect.Run, allowed builds.TableSet) string {
				return fmt.Sprintf("there is no bit %d", bits.TrailingZeros32(run.Mask&^w.Build.First(allowed).Possible[run.Group]))
			})
		}}
	},
}

var floatEscape = &Rule{
	Name: "float-escape", Severity: Error,
	When:   "A float whose first byte is 254 or 255 lacks the 254 before it. A 254 before any other float is a warning.",
	Effect: "The client takes the float's first byte for a marker, and misreads the rest of the run. A needless 254 only wastes a byte.",
	Fix:    "Put 254 before exactly those floats whose lowest byte is 254 or 255.",
	start: func(w *watch) hooks {
		return hooks{entry: func(e *entry) {
			w.reportMisfits(e, missingEscape, func(run *dissect.Run, _ builds.TableSet) string {
				return fmt.Sprintf("%x fits only if a float in it lacks its 254", run.Bytes)
			})
			for i := range e.Runs {
				if v := needlesslyEscaped(&e.Runs[i], e.Values); v != nil {
					w.report(Warning, e.place().of(v.Field), func() string {
						return fmt.Sprintf("%s %v has a 254 before it, though its first byte is %d", v.Name, v.Float32(), uint8(v.Bits))
					})
				}
			}
		}}
	},
}

var tableLayout = &Rule{
	Name: "table-layout", Severity: Error,
	When:   "A champion's group 0 has the layout of another build: the early one in 4.20, or the late one up to 4.13.",
	Effect: "From bit 4 up the client takes each value for another, so spell costs and summoner spells are wrong.",
	Fix:    "Up to 4.13, start the spell costs at bit 6. In 4.20, put the summoner slots at bits 4 and 5 and start the costs at bit 8.",
	start: func(w *watch) hooks {
		return hooks{entry: func(e *entry) {
			own := w.Build.ChampionTables
			if e.Unit.Kind != tables.Champion || e.Tables&own != 0 || !w.Build.Shows(builds.ChampionLayoutFact) {
				return
			}
			sent, expected := w.Build.First(e.Tables), w.Build.First(own)
			for i := range e.Runs {
				if run := &e.Runs[i]; run.Fault == dissect.NoFault && readsDifferently(run, sent, expected) {
					w.report(errorIf(e.Unit.Created), w.placeOfRun(e, run), func() string {
						return fmt.Sprintf("%s is in the %s layout, and build %s has the %s one", nameOfRun(run), sent.Layout, w.Build, expected.Layout)
					})
				}
			}
		}}
	},
}

func nameOfRun(run *dissect.Run) string {
	return fmt.Sprintf("group %d, mask %#x,", run.Group, run.Mask)
}

func readsDifferently(run *dissect.Run, a, b *tables.Table) bool {
	for bit, field := range &a.Rows[run.Group] {
		if run.Mask>>bit&1 != 0 && field != b.Rows[run.Group][bit] {
			return true
		}
	}
	return false
}

// needlesslyEscaped finds, among an entry's values, the first of the run's that has a 254 to no purpose.
func needlesslyEscaped(run *dissect.Run, values []layout.Node) *layout.Node {
	if !run.Packed || run.Fault != dissect.NoFault || bytes.IndexByte(run.Bytes, replication.FloatEscape) < 0 {
		return nil
	}
	rest := run.Bytes
	for i := range values {
		v, size := &values[i], 0
		switch {
		case v.Group != run.Group:
		case v.Type != tables.Float:
			_, size = replication.ReadCounted(rest)
		case rest[0] == replication.FloatEscape && uint8(v.Bits) < replication.FloatEscape:
			return v
		default:
			_, size = replication.ReadMeasured(rest)
		}
		rest = rest[size:]
	}
	return nil
}

// A misfit is why a run fits no table that its unit may have. Each has one rule.
type misfit uint8

const (
	fits misfit = iota
	strayBit
	missingEscape
	wrongLength
)

// reportMisfits reports an entry's runs that have one misfit, and says which other tables they would fit.
func (w *watch) reportMisfits(e *entry, wanted misfit, describe func(*dissect.Run, builds.TableSet) string) {
	for i := range e.Runs {
		run := &e.Runs[i]
		if run.Fault == dissect.NoFault {
			continue
		}
		allowed, subject := e.Tables, "the "+e.Unit.Kind.String()+" table"
		if !e.Unit.Created || e.Unit.Kind == tables.Unknown {
			// A kind that was inferred binds no server.
			allowed, subject = w.Build.TablesOf(tables.Unknown), "any table"
		}
		if misfitOf(run, w.Build, allowed) != wanted {
			continue
		}
		w.report(errorIf(w.provesMisfit(e.Unit, run)), w.placeOfRun(e, run), func() string {
			detail := fmt.Sprintf("%s does not fit %s: %s", nameOfRun(run), subject, describe(run, allowed))
			if others := fittingTables(run, w.Build); len(others) > 0 {
				detail += "; it would fit " + strings.Join(others, ", ")
			}
			return detail
		})
	}
}

func misfitOf(run *dissect.Run, build *builds.Build, allowed builds.TableSet) misfit {
	found := strayBit
	for _, t := range build.Each(allowed) {
		switch {
		case run.Fits(t):
			return fits
		case run.Mask&^t.Possible[run.Group] != 0:
		case fitsWithoutEscapes(run, t):
			found = missingEscape
		case found == strayBit:
			found = wrongLength
		}
	}
	return found
}

// fitsWithoutEscapes says whether a run ends on its length if any of its floats may be four plain bytes.
func fitsWithoutEscapes(run *dissect.Run, t *tables.Table) bool {
	const plainSize = 4
	if !run.Packed || run.Mask&^t.Known[run.Group] != 0 {
		return false
	}
	// starts marks every offset at which the next value may begin.
	starts := [256]bool{0: true}
	for mask := run.Mask; mask != 0; mask &= mask - 1 {
		var next [256]bool
		for at := range run.Bytes {
			if !starts[at] {
				continue
			}
			read, rest := replication.ReadCounted, run.Bytes[at:]
			if t.Measured[run.Group]&mask&-mask != 0 {
				if read = replication.ReadMeasured; len(rest) >= plainSize {
					next[at+plainSize] = true
				}
			}
			if _, size := read(rest); size > 0 {
				next[at+size] = true
			}
		}
		starts = next
	}
	return starts[len(run.Bytes)]
}

// provesMisfit says that the tables which a run fails are surely the client's.
func (c *connection) provesMisfit(u *dissect.Unit, run *dissect.Run) bool {
	if u.Kind == tables.Unknown && (u.Created || tables.FromMap(u.ID)) {
		// Nobody has recorded the tables of markers, followers and shops.
		return false
	}
	if !c.guessed() {
		return c.Build.Shows(builds.UnitTablesFact)
	}
	return !slices.ContainsFunc(commandMaps(), func(other *builds.Build) bool {
		kind := u.Kind
		if !u.Created {
			kind = tables.Unknown
		}
		return misfitOf(run, other, other.TablesOf(kind)) == fits
	})
}

func fittingTables(run *dissect.Run, build *builds.Build) (names []string) {
	for _, t := range build.Tables {
		if run.Fits(t) && !slices.Contains(names, t.String()) {
			names = append(names, t.String())
		}
	}
	return names
}
