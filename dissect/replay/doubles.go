package replay

import (
	"cmp"
	"context"
	"slices"
)

// mendDoubles replaces the copies of a segment that is stored more than once by the longest that unpacks.
// Length alone does not tell: a failed download may have the full size, and be all zeros.
func mendDoubles(ctx context.Context, segments []storedSegment, ring keyring) {
	copies := map[segmentID]int{}
	for _, s := range segments {
		copies[segmentID{s.ID, s.KeyFrame}]++
	}
	doubled := slices.DeleteFunc(slices.Clone(segments), func(s storedSegment) bool { return copies[segmentID{s.ID, s.KeyFrame}] == 1 })
	slices.SortStableFunc(doubled, func(a, b storedSegment) int { return cmp.Compare(a.size, b.size) })
	best := map[segmentID]storedSegment{}
	ahead := unpackAhead(ctx, doubled, ring)
	defer ahead.close()
	var damage damageCount
	for _, s := range doubled {
		unpacked := ahead.next()
		if unpacked == nil || !damage.add(unpacked, nil) {
			return
		}
		if unpacked.err == nil {
			best[segmentID{s.ID, s.KeyFrame}] = s
		}
	}
	for i, s := range segments {
		if whole, found := best[segmentID{s.ID, s.KeyFrame}]; found {
			segments[i] = whole
		}
	}
}
