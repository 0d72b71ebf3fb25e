// Package byid is a map for net ids, which nearly every message looks up several times.
package byid

import (
	"iter"
	"maps"
)

// A Map has a *T for some ids. The zero value is ready. Even Get changes it, so it is for one goroutine.
type Map[T any] struct {
	all map[uint32]*T
	// recent caches the entries last used, indexed by the id's low bits. Servers count ids up, so those in play seldom clash.
	recent []entry[T]
}

type entry[T any] struct {
	id    uint32
	value *T
}

const maxRecent = 4096

// Get is nil for an id that the map lacks.
func (m *Map[T]) Get(id uint32) *T {
	if i := int(id) & (len(m.recent) - 1); uint(i) < uint(len(m.recent)) && m.recent[i].id == id {
		return m.recent[i].value
	}
	return m.lookUp(id)
}

func (m *Map[T]) lookUp(id uint32) *T {
	value := m.all[id]
	if len(m.recent) > 0 {
		m.recent[int(id)&(len(m.recent)-1)] = entry[T]{id, value}
	}
	return value
}

// Put adds or replaces an id's value.
func (m *Map[T]) Put(id uint32, value *T) {
	if m.all == nil {
		m.all = map[uint32]*T{}
	}
	m.all[id] = value
	if size := max(2*len(m.recent), 16); 8*len(m.all) > len(m.recent) && size <= maxRecent {
		m.recent = make([]entry[T], size)
		// An empty cache entry would claim that id 0 is absent, so fill that one in.
		m.lookUp(0)
	}
	m.lookUp(id)
}

// Len counts the ids.
func (m *Map[T]) Len() int { return len(m.all) }

// Values yields the values, in no order.
func (m *Map[T]) Values() iter.Seq[*T] { return maps.Values(m.all) }
