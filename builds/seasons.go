package builds

import "slices"

// SameSeason says whether two builds may be from one season. Within a season, recordings show Riot's servers to keep their habits.
func SameSeason(a, b *Build) bool {
	return slices.ContainsFunc([]Span{patch126, season3, season4}, func(season Span) bool {
		return season.overlaps(a.Span) && season.overlaps(b.Span)
	})
}
