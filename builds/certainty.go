package builds

import "slices"

// A Fact is something about the protocol that a recording or the specification
// shows for some patches. For the others it is inferred, and no server can be held to it.
type Fact []Span

// The facts that are not shown for every patch.
var (
	UnitTablesFact     = Fact{patch126, just("3.8"), just("3.10"), season4}
	ChampionLayoutFact = Fact{span("4.1", "4.13"), just("4.20")}
	// TallyListFact is that Tallies gives the lists of the modes that it knows, and EveryModeFact that it knows them all.
	TallyListFact = Fact{just("3.8"), span("4.12", "4.13"), since("4.17")}
	EveryModeFact = Fact{since("4.18")}
	// ModifiersFact is that penetration travels as the share left, and a cooldown reduction as a negative.
	ModifiersFact = Fact{since("3.8")}
	// BuildingHealthFact is that a map gives its buildings the figures of tables.MapObject.
	BuildingHealthFact = Fact{season4}
	// QuickChatFact is that a client fails to load if VersionSync turns quickChat on.
	QuickChatFact = Fact{span("3.13", "4.17")}
	// SomeFeatureFact is that VersionSync must turn at least one feature on.
	SomeFeatureFact = Fact{since("4.18")}
	// StrictGroupFact is that a client loses its place in a WaypointGroup at a unit that it does not hold.
	StrictGroupFact = Fact{patch126}
)

// Shows says whether a fact is shown for every patch that the build may be.
func (b *Build) Shows(f Fact) bool {
	return slices.ContainsFunc(f, func(s Span) bool { return s.Covers(b.Span) })
}

// Confirms says that the build has one layout for a message, and that recorded traffic fits that layout.
// Any other rests on the specification alone.
func (b *Build) Confirms(m *Message) bool {
	layouts := b.Layouts(m)
	return len(layouts) == 1 && slices.ContainsFunc(m.Recorded(), func(p Patch) bool { return m.Layout(p) == layouts[0] })
}
