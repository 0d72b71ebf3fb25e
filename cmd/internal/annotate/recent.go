package annotate

// mostRecent is how many entries a recent is sure to keep. A full match has a few hundred buffs and missiles at a time.
const mostRecent = 4096

// A recent is a map that forgets what has not been used for long, so that its memory is bounded.
type recent[K comparable, V any] struct{ newer, older map[K]V }

func (r *recent[K, V]) put(key K, value V) {
	if len(r.newer) >= mostRecent {
		clear(r.older)
		r.newer, r.older = r.older, r.newer
	}
	if r.newer == nil {
		r.newer = map[K]V{}
	}
	r.newer[key] = value
}

func (r *recent[K, V]) get(key K) (value V, found bool) {
	if value, found = r.newer[key]; !found {
		if value, found = r.older[key]; found {
			r.put(key, value)
		}
	}
	return value, found
}

func (r *recent[K, V]) forget(key K) {
	delete(r.newer, key)
	delete(r.older, key)
}

func (r *recent[K, V]) forgetAll() {
	clear(r.newer)
	clear(r.older)
}
