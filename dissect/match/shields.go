package match

// Shielding follows [Entity.Shields].
var Shielding = NewPart(func(m *Model) {
	added := m.On("ShieldAdded")
	flags, amount := added.Field("flags"), added.Field("amount")
	added.Update(func(e *Event, u *Entity) { shields.Of(u).add(e.Field(flags).Bits, e.Field(amount).Float32()) })

	entered := m.On("EnterSight").WithCopies()
	physical, magical, either := entered.Field("physicalShield"), entered.Field("magicShield"), entered.Field("shield")
	follows := entered.Field("appearance")
	entered.Update(func(e *Event, u *Entity) {
		// A body that goes on past the shields without stating any says that there are none.
		if e.Find(follows).Exists() {
			*shields.Of(u) = Shields{e.Find(physical).Float32(), e.Find(magical).Float32(), e.Find(either).Float32()}
		}
	})
})

var shields = NewPerUnit[Shields]()

// Shields are a unit's three shields, as its last EnterSight stated them and ShieldAdded has changed them.
type Shields struct{ Physical, Magical, Either float32 }

// Shields are the unit's shields.
func (u *Entity) Shields() Shields { return *shields.Of(u) }

func (s *Shields) add(flags uint64, amount float32) {
	const physicalAndMagical, least = 0b11, 0.001
	if shield := [...]*float32{nil, &s.Physical, &s.Magical, &s.Either}[flags&physicalAndMagical]; shield != nil {
		if *shield += amount; *shield < least {
			*shield = 0
		}
	}
}
