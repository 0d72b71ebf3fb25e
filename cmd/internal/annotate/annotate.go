// Package annotate adds to a message's tree what only earlier messages can tell,
// such as the spell that fired a missile. Writers and filters then treat the
// additions as they treat the body's own fields.
package annotate

import (
	"slices"
	"sync"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/match"
	"github.com/riftcap/riftcap/tables"
)

// A subject is one sort of addition.
type subject struct {
	// adds lists the fields that it may add to a message.
	adds func(*builds.Message) []*tables.Field
	// needs lists the messages that it learns from, besides those that it adds to.
	needs func() []*builds.Message
	// begin makes the function that follows one connection. It gets each of those messages, and appends its nodes after the body's.
	begin func() func(*match.Event)
}

// subjects is in the order in which their fields follow a body's.
var subjects = sync.OnceValue(func() []subject {
	return slices.Concat([]subject{buffNames, missileOrigins}, answerSubjects())
})

// Fields lists what may be added to a message.
func Fields(m *builds.Message) (fields []*tables.Field) {
	for _, s := range subjects() {
		fields = append(fields, s.adds(m)...)
	}
	return fields
}

// An Annotator adds to some messages. What it adds does not depend on which others were chosen.
type Annotator struct {
	// Messages are the chosen ones and those that it learns from. Take has to be given them all.
	Messages builds.Set

	subjects []subject
	// takes has, for each of subjects, the messages that it is given.
	takes     []builds.Set
	followers map[*dissect.Connection][]func(*match.Event)
}

// New makes an Annotator for the chosen messages.
func New(chosen builds.Set) *Annotator {
	a := &Annotator{Messages: chosen, followers: map[*dissect.Connection][]func(*match.Event){}}
	for _, s := range subjects() {
		added := slices.DeleteFunc(slices.Clone(builds.Messages()), func(m *builds.Message) bool { return len(s.adds(m)) == 0 })
		if slices.ContainsFunc(added, chosen.Has) {
			takes := builds.SetOf(s.needs()...).With(added...)
			a.subjects, a.takes, a.Messages = append(a.subjects, s), append(a.takes, takes), a.Messages.With(takes.Members()...)
		}
	}
	return a
}

// Take learns from an event, and adds to it.
func (a *Annotator) Take(e *match.Event) {
	for i, takes := range a.takes {
		if takes.Has(e.Type) {
			a.followersOf(e.Conn)[i](e)
		}
	}
}

func (a *Annotator) followersOf(c *dissect.Connection) []func(*match.Event) {
	followers := a.followers[c]
	if followers == nil {
		for _, s := range a.subjects {
			followers = append(followers, s.begin())
		}
		a.followers[c] = followers
	}
	return followers
}

// Close forgets a connection.
func (a *Annotator) Close(c *dissect.Connection) error {
	delete(a.followers, c)
	return nil
}
