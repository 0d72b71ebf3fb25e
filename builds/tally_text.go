package builds

var longestTallyTexts = []row[int]{{since("4.18"), 63}, {season4, 254}}

// LongestTallyText is how many bytes a text of ChampionStats may have, or 0 if that is not known.
func (b *Build) LongestTallyText() int { return certain(longestTallyTexts, b.Span) }
