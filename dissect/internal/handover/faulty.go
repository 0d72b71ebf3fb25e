package handover

// Faulty marks the place at which an input turned out to be faulty.
func (q *Queue) Faulty() { q.add(Event{Kind: Faulty}) }
