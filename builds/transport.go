package builds

import "slices"

// A Header is a form of the bytes that open each datagram.
type Header struct {
	Name string
	Span Span
	// Skip is the length of the address check, which a receiver ignores.
	Skip int
	// SessionSize and PeerSize are the widths of the two ids. The peer id's
	// top bit says that two bytes of time follow.
	SessionSize, PeerSize int
	// Stock is set for ENet's own header, which other programs use too.
	Stock bool
}

// Headers lists the forms of the datagram header.
var Headers = []*Header{
	{Name: "short", Span: span("3.03", "4.19"), SessionSize: 1, PeerSize: 1},
	{Name: "address-checked", Span: just("4.20"), Skip: 4, SessionSize: 1, PeerSize: 1},
	{Name: "stock", Span: upTo("3.02"), SessionSize: 4, PeerSize: 2, Stock: true},
}

// Header is the form of the build's datagram header, or nil if no one form is known to be.
func (b *Build) Header() *Header {
	for _, h := range Headers {
		if h.Span.Covers(b.Span) {
			return h
		}
	}
	return nil
}

// SafeDatagram is the largest UDP payload that every build's client accepts.
const SafeDatagram = 996

var datagramLimits = []row[int]{{patch126, 4096}, {since("3.01"), SafeDatagram}}

// MaxDatagram is the largest UDP payload that the build's client accepts.
func (b *Build) MaxDatagram() int { return certain(datagramLimits, b.Span) }

// A Sender is an end of a connection.
type Sender uint8

const (
	Server Sender = iota
	Client
	senders
)

// Senders lists both ends.
var Senders = []Sender{Server, Client}

func (s Sender) String() string { return [...]string{"server", "client"}[s] }

// A Channel is one of a connection's ENet channels.
type Channel struct {
	Name   string
	Family Family
}

// A Family is a set of messages that share a header and a numbering.
type Family uint8

const (
	// Game messages open with a command and a net id.
	Game Family = iota
	// Registration and Session messages open with a command.
	Registration
	Session
	// Bare messages have no header. They are chat.
	Bare
	families
)

// The channels whose numbers never change.
const (
	RegistrationChannel = iota
	RequestsChannel
	ClockChannel
	EventsChannel
	TransientChannel
	MaxChannels = 8
)

// SoleSender is the only end that sends on a channel, where that is so.
func SoleSender(channel uint8) (sender Sender, known bool) {
	switch channel {
	case RequestsChannel:
		return Client, true
	case EventsChannel, TransientChannel:
		return Server, true
	}
	return Server, false
}

// IsGameChannel says whether a channel carries the Game family, as it does in every build.
func IsGameChannel(channel uint8) bool {
	return channel >= RequestsChannel && channel <= TransientChannel
}

func channels(chat Family, sixth string) *[MaxChannels]Channel {
	return &[MaxChannels]Channel{
		{"registration", Registration}, {"requests", Game}, {"clock", Game}, {"events", Game}, {"transient", Game},
		{"chat", chat}, {sixth, Session}, {"roster", Session},
	}
}

var channelMaps = []row[*[MaxChannels]Channel]{
	{patch126, channels(Bare, "roster")},
	{Span{0, patch("3.12")}, channels(Session, "roster")},
	{Span{patch("3.13"), 1 << 30}, channels(Session, "quickChat")},
}

// Channel describes a channel, whose number must be below MaxChannels.
func (b *Build) Channel(number uint8) *Channel { return &b.channels[number] }

// ChannelOf is the number of the channel that a message usually travels on.
func (b *Build) ChannelOf(m *Message) (number uint8, known bool) { return b.ChannelNamed(m.Channel) }

// ChannelNames lists the build's channels by number.
func (b *Build) ChannelNames() (names []string) {
	for _, channel := range b.channels {
		names = append(names, channel.Name)
	}
	return names
}

// ChannelNamed is a channel's number. Of two that share a name, it is the higher.
func (b *Build) ChannelNamed(name string) (number uint8, known bool) {
	for i, channel := range slices.Backward(b.channels[:]) {
		if channel.Name == name {
			return uint8(i), true
		}
	}
	return 0, false
}

// Commands of the Game family that frame other messages.
const (
	WideCommand      = 254
	ContainerCommand = 255
)

var wideCommands = since("3.6")
