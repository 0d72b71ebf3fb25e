package match

import (
	"cmp"
	"fmt"
	"regexp"
	"sync"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// A Chat is a line of chat. Its Unit is nil for a line of the server's own.
type Chat struct {
	Occasion
	// Audience is "everyone", "team", or "" if it is not stated.
	Audience string
	// Text comes from the wire, and may be anything.
	Text string
}

// A Ping is a mark that a player has put on the map.
type Ping struct {
	Occasion
	// Type is the name of PingPlaced's kind, such as "danger", or "" if it has none.
	Type string
	// Target is the unit that was pinged, or nil.
	Target *dissect.Unit
}

// Talk emits [Chat] and [Ping].
var Talk = NewPart(func(m *Model) {
	m.Use(champions)
	list := championList.Of(m)

	chat := m.On("Chat").WithCopies()
	clientID, source, audience, text := chat.Field("clientId"), chat.Field("source"), chat.Field("audience"), chat.Field("text")
	// The copies of a line differ in their colours or in leftover memory, so they are told by who says what.
	var lines copies
	say := func(e *Event, line *Chat) {
		var speaker uint32
		if line.Unit != nil {
			speaker = line.Unit.ID
		}
		if !lines.seen(e, fmt.Append(nil, speaker, line.Text), m.from, m.viewers.joined) {
			m.Emit(line)
		}
	}
	chat.Do(func(e *Event) {
		// A player's own line counts when the server passes it on.
		if e.Sender == builds.Server {
			speaker := cmp.Or(list.seated(e.Field(clientID)), e.Field(source).Unit())
			say(e, &Chat{m.occasion("chat", speaker), e.Field(audience).Label(), string(e.Field(text).Text())})
		}
	})
	system := m.On("SystemMessage").WithCopies()
	systemText := system.Field("text")
	system.Do(func(e *Event) { say(e, systemLine(m, string(e.Field(systemText).Text()))) })

	pinged := m.On("PingPlaced")
	at, kind, target, throttled := pinged.Field("at"), pinged.Field("kind"), pinged.Field("target"), pinged.Field("throttled")
	pinged.Do(func(e *Event) {
		ping := &Ping{m.occasion("ping", e.Unit), e.Field(kind).Label(), m.bestKnown(e.Field(target).Unit())}
		if ping.At = positionIn(e.Field(at)); !e.Field(throttled).Bool() {
			m.Emit(ping)
		}
	})
})

// sandboxLine is how LeagueSandbox passes a player's line on.
var sandboxLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^<font color="#\w+">(\[All\] |\[Team\] )?(.*?): </font><font color="#\w+">(.*)$`)
})

// styling is the markup that the client draws, and does not show.
var styling = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)</?(font|b|i)( [^<>]*)?>`) })

func systemLine(m *Model, text string) *Chat {
	line := &Chat{Occasion: m.occasion("chat", nil), Text: text}
	found := sandboxLine().FindStringSubmatch(text)
	if found == nil {
		line.Text = styling().ReplaceAllString(text, "")
		return line
	}
	if line.Audience, line.Text = "team", found[2]+": "+found[3]; found[1] == "[All] " {
		line.Audience = "everyone"
	}
	for _, u := range championList.Of(m).all {
		if found[2] == u.Player+" ("+u.Name+")" {
			line.Unit, line.Text = u, found[3]
		}
	}
	return line
}
