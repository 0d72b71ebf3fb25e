// Package match follows a match through its messages.
//
// [Follow] passes each message on as an [Event]: stamped with the match clock, and with
// how each value changed and whether a client takes it.
//
// A [Model] is one match as its clients together know it. By itself it has the clock and
// the units. All else comes from the parts that it is told to [Model.Use], such as [Values]
// or [Gold], and only their messages need to be decoded. A part offers what it knows as
// methods of [Entity] or [Model], and tells what happens as a [GameEvent] or a [Warning],
// to any number of observers.
//
// # Adding a part
//
// A part is one new file, in this package or any other, and no list names it:
//
//	// Hurt sums the damage that each unit has taken.
//	var Hurt = match.NewPart(func(m *match.Model) {
//		m.Use(match.Values) // the parts that it builds on, if any
//		damage := m.On("Damage")
//		amount := damage.Field("amount") // a misspelt name fails here, before reading
//		damage.Update(func(e *match.Event, u *match.Entity) {
//			*hurt.Of(u) += e.Field(amount).Number()
//		})
//	})
//
//	var hurt = match.NewPerUnit[float64]()
//
// State for the whole match goes in a [PerMatch], or in a local variable if nothing outside
// the part reads it. [Subscription] has the other ways to take messages. [Model.OnValue],
// [Model.OnChange], [Model.OnAdvance], [Model.BeforeMessage] and [Model.OnFinish] are the
// other times at which a part can act, and [Model.Emit] and [Model.Warn] tell the observers.
package match
