package match

// Forget lets go of all that the parts know of a dead unit, as the minions of a long match add up to
// many megabytes. The unit itself stays, with its name, its side and Dead.
func (u *Entity) Forget() {
	u.replicated, u.states = replicated{build: u.build}, nil
}
