package builds

import (
	"slices"
	"strconv"
	"strings"
)

// commandMaps are the ranges of patches within which no command changes its meaning.
var commandMaps = []Span{patch126, season3, span("4.1", "4.10"), since("4.11")}

// readNumbers reads a line such as "command 13 in 1.0.0.126, 12 in 3.01-4.20".
func (m *Message) readNumbers() (rows []row[int]) {
	line, found := m.Fact("command")
	if !found {
		return nil
	}
	for part := range strings.SplitSeq(line, ", ") {
		number, builds, _ := strings.Cut(part, " in ")
		for s := range spans(builds) {
			rows = append(rows, row[int]{s, must(strconv.Atoi(number))})
		}
	}
	return rows
}

// Number is the command under which the build sends a message.
func (b *Build) Number(m *Message) (command int, exists bool) {
	for _, r := range m.numbers() {
		if r.span.overlaps(b.Span) && b.Readable() {
			return r.value, true
		}
	}
	return -1, false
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
		family := m.Family
		if channel, known := b.ChannelOf(m); known {
			// In the oldest build, chat has no header.
			family = b.Channel(channel).Family
		}
		for _, from := range m.Senders {
			numbered := &b.commands[family][from]
			for len(*numbered) <= command {
				*numbered = append(*numbered, Unknown)
			}
			(*numbered)[command] = m
		}
	}
}

// EverNumbered says whether any build sends the message under a command.
func (m *Message) EverNumbered(command int) bool {
	return slices.ContainsFunc(m.numbers(), func(r row[int]) bool { return r.value == command })
}
