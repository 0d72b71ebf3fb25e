package filter

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect"
)

// A MessageChoice is the messages that a flag such as -m names. The zero value has none.
type MessageChoice struct {
	// Possible are the messages that it may select, in the order in which they were named.
	// A command number makes possible all that any build means by it.
	Possible []*builds.Message

	named    builds.Set
	commands []uint16
}

// ChooseMessages reads names, LeaguePackets' names, parts of the game, patterns such as Effect*, and command numbers.
func ChooseMessages(typed []string) (c MessageChoice, err error) {
	for _, term := range terms(typed) {
		var found []*builds.Message
		if command, isNumber := parseCommand(term); isNumber {
			c.commands, found = append(c.commands, command), messagesNumbered(command)
		} else if found, err = messagesCalled(term); err != nil {
			return MessageChoice{}, err
		} else {
			c.named = c.named.With(found...)
		}
		for _, m := range found {
			if !slices.Contains(c.Possible, m) {
				c.Possible = append(c.Possible, m)
			}
		}
	}
	return c, nil
}

// Has says whether a message is chosen. A number goes by the command that was on the wire.
func (c *MessageChoice) Has(m *dissect.Message) bool {
	return c.named.Has(m.Type) || len(c.commands) > 0 && !m.Broken && m.Family != builds.Bare && slices.Contains(c.commands, m.Command)
}

// HasIn says whether a kind of message is chosen in a build, for when no message is at hand.
func (c *MessageChoice) HasIn(b *builds.Build, m *builds.Message) bool {
	if c.named.Has(m) || len(c.commands) == 0 || b == nil {
		return c.named.Has(m)
	}
	command, exists := b.Number(m)
	return exists && slices.Contains(c.commands, uint16(command))
}

// MessageNames lists the words that ChooseMessages takes.
func MessageNames() (names []string) {
	for _, m := range builds.Messages() {
		names = append(append(names, m.Name), m.Aliases()...)
	}
	return append(names, builds.Parts()...)
}

func parseCommand(term string) (command uint16, isNumber bool) {
	base := 10
	digits, isHex := strings.CutPrefix(strings.ToLower(term), "0x")
	if isHex {
		base = 16
	}
	number, err := strconv.ParseUint(digits, base, 16)
	return uint16(number), err == nil
}

// messagesNumbered includes Unknown, which any command is in a build that lacks it.
func messagesNumbered(command uint16) []*builds.Message {
	return append(messagesWhere(func(m *builds.Message) bool { return m.EverNumbered(int(command)) }), builds.Unknown)
}

// messagesCalled tries LeaguePackets' names last, so that they add nothing to what a name or pattern of ours selects.
func messagesCalled(term string) ([]*builds.Message, error) {
	pattern := strings.ToLower(term)
	if _, err := path.Match(pattern, ""); err != nil {
		return nil, fmt.Errorf("%q is not a pattern; write * for any letters and ? for one, as in 'Effect*'", term)
	}
	fits := func(name string) bool {
		matched, _ := path.Match(pattern, strings.ToLower(name))
		return matched
	}
	for _, called := range []func(*builds.Message) bool{
		func(m *builds.Message) bool { return fits(m.Name) },
		func(m *builds.Message) bool { return strings.EqualFold(m.Part(), term) },
		func(m *builds.Message) bool { return slices.ContainsFunc(m.Aliases(), fits) },
	} {
		if found := messagesWhere(called); len(found) > 0 {
			return found, nil
		}
	}
	hint := offer(term, MessageNames())
	if hint == "" {
		hint = "; riftcap tables commands lists them"
	}
	return nil, fmt.Errorf("there is no message %q%s", term, hint)
}

func messagesWhere(wanted func(*builds.Message) bool) []*builds.Message {
	return slices.DeleteFunc(slices.Clone(builds.Messages()), func(m *builds.Message) bool { return !wanted(m) })
}
