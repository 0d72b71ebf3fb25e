package builds

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/riftcap/riftcap/builds/layout"
	"github.com/riftcap/riftcap/tables"
)

// A Message is a kind of message, the same whatever a build numbers it. Its definition is in a file of messages/.
type Message struct {
	*layout.Definition
	Family  Family
	Channel string // where it is usually sent
	Senders []Sender
	// Creates says that the message puts the unit that it is about on the field, as one of this Kind.
	Creates bool
	Kind    tables.Kind
	// Identifies says that the sources agree on the body's size, so that the size can tell command maps apart.
	Identifies bool
	// Index is the message's place in Messages, for lookup tables.
	Index int

	numbers    func() []row[int]
	fieldNames func() []string
	compiled   compiledLayouts
}

func (m *Message) String() string { return m.Name }

// Part is the part of the game that the message belongs to, such as combat or shop.
func (m *Message) Part() string { return m.File }

// Aliases are the message's names in LeaguePackets.
func (m *Message) Aliases() []string {
	aliases, _ := m.Fact("alias")
	return strings.Fields(aliases)
}

// Messages lists every message of every build, after Unknown.
func Messages() []*Message { return messages }

// Types lists the groups of fields that several messages share.
func Types() []*layout.Definition { return library.Types }

// Parts lists the parts of the game.
func Parts() (parts []string) {
	for _, m := range messages[1:] {
		parts = append(parts, m.Part())
	}
	return slices.Compact(parts)
}

// MessageNamed finds a message by its exact name.
func MessageNamed(name string) (*Message, error) {
	if i := slices.IndexFunc(messages, func(m *Message) bool { return m.Name == name }); i >= 0 {
		return messages[i], nil
	}
	return nil, fmt.Errorf("there is no message %q", name)
}

// MustMessage is MessageNamed for a name in a program's source. It panics if no message has it.
func MustMessage(name string) *Message { return must(MessageNamed(name)) }

// FieldNames lists the names of the message's fields, at any depth and in any build.
func (m *Message) FieldNames() []string { return m.fieldNames() }

// Field checks a field's name, so that a misspelt one fails before anything is read. It gives the name back.
func (m *Message) Field(name string) (string, error) {
	if !slices.Contains(m.FieldNames(), name) {
		return "", fmt.Errorf("%s has no field %q; its fields are %s", m, name, strings.Join(m.FieldNames(), ", "))
	}
	return name, nil
}

//go:embed messages/*.txt
var messageFiles embed.FS

var library, messages = readMessages()

func readMessages() (*layout.Library, []*Message) {
	l := new(layout.Library)
	l.Add("", "message Unknown about none  # A command that the build's map lacks.")
	for _, file := range must(messageFiles.ReadDir("messages")) {
		l.Add(strings.TrimSuffix(file.Name(), ".txt"), string(must(messageFiles.ReadFile("messages/"+file.Name()))))
	}
	all := make([]*Message, len(l.Messages))
	for i, d := range l.Messages {
		all[i] = newMessage(d, i)
	}
	return l, all
}

var (
	sendersNamed    = map[string][]Sender{"server": {Server}, "client": {Client}, "both": Senders}
	familyOfChannel = map[string]Family{"registration": Registration, "roster": Session, "chat": Session}
)

func newMessage(d *layout.Definition, index int) *Message {
	m := &Message{Definition: d, Index: index, fieldNames: sync.OnceValue(d.FieldNames)}
	m.numbers = sync.OnceValue(m.readNumbers)
	for keyword, rest := range d.Facts() {
		switch keyword {
		case "sent":
			sender, channel, _ := strings.Cut(strings.TrimPrefix(rest, "by "), " on ")
			m.Senders, m.Channel, m.Family = sendersNamed[sender], channel, familyOfChannel[channel]
		case "creates":
			m.Creates = true
			m.Kind = tables.Kinds[slices.IndexFunc(tables.Kinds, func(k tables.Kind) bool { return k.String() == rest })]
		case "identifies":
			m.Identifies = true
		}
	}
	return m
}

// must is for the package's own data, which its tests check.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
