package units

// WithoutUnits is a copy that is good only for SlotNames.
func (r *Registry) WithoutUnits() *Registry { return &Registry{build: r.build, champions: r.champions} }

// SameSlotNames says that two registries are sure to give the same SlotNames.
func (r *Registry) SameSlotNames(other *Registry) bool {
	return r.build == other.build && r.champions == other.champions
}
