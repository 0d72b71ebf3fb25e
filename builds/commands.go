package builds

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
)

// A Message is a kind of message, the same whatever a build numbers it.
type Message struct {
	Name    string
	Family  Family
	Channel string // where it is usually sent, or "" if that is not known
	Senders []Sender
	// Index is the message's place in Messages, for lookup tables.
	Index int

	numbers []int // one for each of commandMaps, -1 where there is none
	since   Patch
}

func (m *Message) String() string { return m.Name }

// Messages lists every message of every build, after Unknown.
func Messages() []*Message { return messages }

//go:embed commands.tsv
var commandTable string

// commandMaps are the ranges that head the table's columns of numbers.
var commandMaps, messages = readCommandTable()

func readCommandTable() (maps []Span, all []*Message) {
	const firstMap = 4
	lines := strings.Split(strings.TrimSpace(commandTable), "\n")
	heading := strings.Fields(lines[0])
	for _, column := range heading[firstMap : len(heading)-1] {
		ends := strings.Split(column, "-")
		maps = append(maps, span(ends[0], ends[len(ends)-1]))
	}
	familyNamed := map[string]Family{"game": Game, "registration": Registration, "session": Session}
	sendersNamed := map[string][]Sender{"server": {Server}, "client": {Client}, "both": {Server, Client}}
	all = []*Message{{Name: "Unknown"}}
	for _, line := range lines[1:] {
		cells := strings.Fields(line)
		m := &Message{Name: cells[0], Family: familyNamed[cells[1]], Channel: strings.Trim(cells[2], "-"), Senders: sendersNamed[cells[3]], Index: len(all)}
		for _, cell := range cells[firstMap : firstMap+len(maps)] {
			number := -1
			if cell != "-" {
				number, _ = strconv.Atoi(cell)
			}
			m.numbers = append(m.numbers, number)
		}
		if first := cells[len(cells)-1]; first != "-" {
			m.since = patch(first)
		}
		all = append(all, m)
	}
	return maps, all
}

// Number is the command under which the build sends a message.
func (b *Build) Number(m *Message) (command int, exists bool) {
	column := slices.IndexFunc(commandMaps, func(s Span) bool { return s.Covers(b.Span) })
	if column < 0 || m == Unknown || b.To < m.since {
		return -1, false
	}
	return m.numbers[column], m.numbers[column] >= 0
}

// Lookup finds the message that a command stands for, or Unknown.
func (b *Build) Lookup(family Family, from Sender, command uint16) *Message {
	if numbered := b.commands[family][from]; int(command) < len(numbered) {
		return numbered[command]
	}
	return Unknown
}

func (b *Build) takeCommands() {
	for _, m := range messages {
		command, exists := b.Number(m)
		if !exists {
			continue
		}
		for _, from := range m.Senders {
			numbered := &b.commands[m.Family][from]
			for len(*numbered) <= command {
				*numbered = append(*numbered, Unknown)
			}
			(*numbered)[command] = m
		}
	}
	b.commands[Bare] = [senders][]*Message{{Chat}, {Chat}}
}
