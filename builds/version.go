package builds

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Patch is a game version without its build number: 4.12, 3.8 or 1.0.0.126.
// Later patches are greater.
type Patch int

// Before 3.01 only the last of a version's four parts changed, and it is the patch.
const perMajor = 1000

// ParsePatch reads a version such as 4.20, 4.20.0.315 or 1.0.0.126.
func ParsePatch(version string) (Patch, error) {
	bad := func() error { return fmt.Errorf("%q is not a build; write one as 4.20 or 4.20.0.315", version) }
	parts := make([]int, 0, 4)
	for text := range strings.SplitSeq(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(version)), "v"), ".") {
		part, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return 0, bad()
		}
		parts = append(parts, int(part))
	}
	switch {
	case len(parts) == 4 && slices.Equal(parts[:3], []int{1, 0, 0}) && parts[3] < perMajor:
		return Patch(parts[3]), nil
	case len(parts) < 2 || len(parts) > 4 || parts[0] == 0 || parts[1] >= perMajor:
		return 0, bad()
	}
	return Patch(parts[0]*perMajor + parts[1]), nil
}

// RegisteredVersion turns the number in a client's Register into a version.
// Clients before 4.5 send zero or a stale number, which is refused.
func RegisteredVersion(number uint32) (string, bool) {
	major, minor, last := number/10_000_000, number/100_000%100, number%100_000
	plausible := major <= 9 && minor >= 1 && minor <= 24 && last < 10_000
	if !plausible || Patch(major*perMajor+minor) < patch("4.5") {
		return "", false
	}
	return fmt.Sprintf("%d.%d.0.%d", major, minor, last), true
}

func (p Patch) String() string {
	switch major, minor := int(p)/perMajor, int(p)%perMajor; {
	case major == 0:
		return fmt.Sprintf("1.0.0.%d", minor)
	case major == 3 && minor < 5:
		return fmt.Sprintf("3.%02d", minor)
	default:
		return fmt.Sprintf("%d.%d", major, minor)
	}
}

// A Span is a range of patches with both ends included.
type Span struct{ From, To Patch }

func (s Span) String() string {
	if s.From == s.To {
		return s.From.String()
	}
	return s.From.String() + "-" + s.To.String()
}

// Covers says whether all of other lies in s.
func (s Span) Covers(other Span) bool { return s.From <= other.From && other.To <= s.To }

func (s Span) has(p Patch) bool { return s.From <= p && p <= s.To }

func (s Span) overlaps(other Span) bool { return s.From <= other.To && other.From <= s.To }

func patch(version string) Patch { return must(ParsePatch(version)) }

func span(from, to string) Span { return Span{patch(from), patch(to)} }

func just(version string) Span { return span(version, version) }

func since(version string) Span { return Span{patch(version), Everything.To} }

func upTo(version string) Span { return Span{Everything.From, patch(version)} }

// Everything runs from the oldest known build to the newest.
var Everything = span("1.0.0.126", "4.20")

var (
	patch126 = just("1.0.0.126")
	season3  = span("3.01", "3.15")
	season4  = span("4.1", "4.20")
)

// A row says that a value holds over a range of patches.
type row[T comparable] struct {
	span  Span
	value T
}

// possible lists, once each, the values that hold anywhere in s.
func possible[T comparable](rows []row[T], s Span) []T {
	var values []T
	for _, r := range rows {
		if r.span.overlaps(s) && !slices.Contains(values, r.value) {
			values = append(values, r.value)
		}
	}
	return values
}

// certain is the value that holds throughout s, or the zero value.
func certain[T comparable](rows []row[T], s Span) (value T) {
	for _, r := range rows {
		if r.span.Covers(s) {
			return r.value
		}
	}
	return value
}
