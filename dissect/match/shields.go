package match

// Shielding follows [Entity.Shields].
var Shielding = NewPart(func(m *Model) {
	added := m.On("ShieldAdded")
	flags, amount := added.Field("flags"), added.Field("amount")
	added.Update(func(e *Event, u *Entity) { shields.Of(u).add(e.Field(flags).Bits, e.Field(amount).Float32()) })
})

var shields = NewPerUnit[Shields]()

// Shields are what ShieldAdded has left of a unit's three shields.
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
