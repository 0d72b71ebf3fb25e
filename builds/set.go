package builds

import "slices"

// A Set is a set of messages.
type Set []bool

// SetOf makes a set of the given messages.
func SetOf(members ...*Message) Set { return Set(nil).With(members...) }

// AllMessages makes the set of every message.
func AllMessages() Set { return SetOf(Messages()...) }

// With is a copy of the set with more members.
func (s Set) With(members ...*Message) Set {
	wider := make(Set, len(messages))
	copy(wider, s)
	for _, m := range members {
		wider[m.Index] = true
	}
	return wider
}

// Members lists the set's messages.
func (s Set) Members() []*Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m *Message) bool { return !s.Has(m) })
}

// Has says whether m is a member.
func (s Set) Has(m *Message) bool { return m.Index < len(s) && s[m.Index] }
