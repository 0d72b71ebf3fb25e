package tables

// A Point is a place on the ground in game units. X runs right and Z up, with blue at the bottom left.
type Point struct{ X, Z float32 }

// A Map is what the game's files say of a map and no message does.
type Map struct {
	Number int
	Name   string
	// Origin is what packed paths count from: a point is Origin + 2*packed. It is the middle of
	// the client's navigation grid. An emulator with a grid of its own uses another.
	Origin Point
	// Sites is what never moves, as far as it is known.
	Sites []Site
}

// A Site is a fixed place on a map.
type Site struct {
	Kind SiteKind
	Side int
	// Name is the map's own, as in CreateTurret. Fountains and capture points have none.
	Name string
	At   Point
}

// A SiteKind says what stands at a Site.
type SiteKind uint8

// The kinds of site.
const (
	TurretSite SiteKind = iota
	InhibitorSite
	NexusSite
	FountainSite
	CapturePointSite
)

// Maps is in the order of their numbers.
var Maps = []Map{
	{1, "Summoner's Rift (old)", Point{6991, 7223}, oldRiftSites},
	{2, "Summoner's Rift (autumn)", Point{6991, 7223}, nil},
	{3, "The Proving Grounds", Point{7479, 7147}, nil},
	{4, "The Twisted Treeline (old)", Point{6710, 6696}, nil},
	{8, "The Crystal Scar", Point{6947, 6609}, crystalScarSites},
	{10, "The Twisted Treeline", Point{7708, 7227}, treelineSites},
	{11, "Summoner's Rift", Point{7358, 7412}, riftSites},
	{12, "The Howling Abyss", Point{6560, 6309}, abyssSites},
}

// MapByNumber is nil for a map that is not known.
func MapByNumber(number int) *Map {
	for i := range Maps {
		if Maps[i].Number == number {
			return &Maps[i]
		}
	}
	return nil
}

// MapName is "" for a map that is not known.
func MapName(number int) string {
	if m := MapByNumber(number); m != nil {
		return m.Name
	}
	return ""
}

// Bounds is a frame to draw the map in: it has Origin in its middle, and holds 0,0 and every site.
// The true edges are in the game's files.
func (m *Map) Bounds() (low, high Point) {
	half := m.Origin
	for _, site := range m.Sites {
		x, z := site.At.X-m.Origin.X, site.At.Z-m.Origin.Z
		half = Point{max(half.X, x, -x), max(half.Z, z, -z)}
	}
	return Point{m.Origin.X - half.X, m.Origin.Z - half.Z}, Point{m.Origin.X + half.X, m.Origin.Z + half.Z}
}

// Turret finds a turret by the name that CreateTurret gives it. m may be nil.
func (m *Map) Turret(name string) (Site, bool) {
	return m.find(func(s *Site) bool { return s.Kind == TurretSite && s.Name == name })
}

// Building finds an inhibitor or a nexus by its id. m may be nil.
func (m *Map) Building(id uint32) (Site, bool) {
	return m.find(func(s *Site) bool {
		return (s.Kind == InhibitorSite || s.Kind == NexusSite) && mapObjectID(s.Name) == id
	})
}

// Fountain finds where a side's champions start. m may be nil.
func (m *Map) Fountain(side int) (Site, bool) {
	return m.find(func(s *Site) bool { return s.Kind == FountainSite && s.Side == side })
}

func (m *Map) find(is func(*Site) bool) (Site, bool) {
	for i := 0; m != nil && i < len(m.Sites); i++ {
		if is(&m.Sites[i]) {
			return m.Sites[i], true
		}
	}
	return Site{}, false
}
