package dissecttest

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
)

// A Line is one message of a conversation between a client and its server.
type Line struct {
	Message string
	NetID   uint32
	Fields  Fields
	// After is the time since the line before.
	After time.Duration
}

// Joining is all that a client and a faultless server say from Register until play has begun on map 1.
// The client is the only player, in seat 0, and plays Ezreal under an id. A test may change the lines before it says them.
func (c *Client) Joining(mode string, champion uint32) []Line {
	const roundTrip = 30 * time.Millisecond
	player, version := U64(c.PlayerID), []byte("Version "+c.Version+" [PUBLIC]")
	yes := []byte{1}
	progress := func(player []byte, percent float32) Fields {
		return Fields{"playerId": player, "progress": F32(percent)}
	}
	return []Line{
		{Message: "Register", Fields: Fields{"playerId": player, "proof": c.encipher(player), "version": c.versionNumber()}},
		{Message: "Registered", Fields: Fields{"playerId": player}, After: roundTrip},
		{Message: "QueryStatus"},
		{Message: "QueryStatusAnswer", Fields: Fields{"ready": yes}, After: roundTrip},
		{Message: "ClientVersion", Fields: Fields{"text": version}},
		{Message: "VersionSync", After: roundTrip, Fields: Fields{
			"buildMatches": yes, "text": version, "map": U32(1), "mode": []byte(mode), "seats[0].playerId": player, "features.menuBack": yes,
		}},
		{Message: "JoinSide", After: time.Second},
		{Message: "Roster", Fields: Fields{"blueRoom": U32(1), "bluePlayers[0]": player, "blueCount": U32(1)}, After: roundTrip},
		{Message: "SeatName", Fields: Fields{"playerId": player, "_length": U32(6), "name": []byte("Quill")}},
		{Message: "SeatChampion", Fields: Fields{"playerId": player, "_length": U32(7), "asset": []byte("Ezreal")}},
		{Message: "LoadingProgress", Fields: progress(U64(^uint64(0)), 50), After: 2 * time.Second},
		{Message: "SeatLoadProgress", Fields: progress(player, 50), After: roundTrip},
		{Message: "CharacterSelected", After: 2 * time.Second},
		{Message: "SpawnStart", After: roundTrip},
		{Message: "CreateChampion", Fields: Fields{"champion": U32(champion), "blue": yes, "name": []byte("Quill"), "asset": []byte("Ezreal")}},
		{Message: "Loadout", NetID: champion},
		{Message: "EnterSight", NetID: champion},
		{Message: "SpawnEnd"},
		{Message: "ClientReady", After: time.Second},
		{Message: "StartGame", After: roundTrip},
		{Message: "ClockSync"},
		{Message: "MatchStarted"},
	}
}

// Before is the lines that come before a message.
func Before(lines []Line, message string) []Line {
	return slices.Clone(lines[:slices.IndexFunc(lines, func(l Line) bool { return l.Message == message })])
}

// Say sends lines, each from its usual end and on its usual channel.
func (c *Client) Say(lines ...Line) {
	for _, line := range lines {
		c.Wait(line.After)
		m := builds.MustMessage(line.Message)
		if m.Family == builds.Game {
			c.SendFields(m, line.NetID, line.Fields)
			continue
		}
		command, _ := c.Build.Number(m)
		channel, _ := c.Build.ChannelOf(m)
		send := c.Payload
		if m == builds.Register {
			send = c.Clear
		}
		send(m.Senders[0], channel, enet.Reliable, append([]byte{byte(command)}, c.Body(m, line.Fields)...))
	}
}

// Idle lets time pass in which both ends send only ENet's pings, one a second.
func (c *Client) Idle(d time.Duration) {
	for range d / time.Second {
		c.Wait(time.Second)
		for _, from := range builds.Senders {
			c.Datagram(from, c.command(from, 0x85, 0xFF))
		}
	}
}

// Drop makes the server end the connection.
func (c *Client) Drop() { c.Datagram(builds.Server, c.command(builds.Server, 0x84, 0xFF), U32(0)) }

// U64 is a little-endian number.
func U64(n uint64) []byte { return binary.LittleEndian.AppendUint64(nil, n) }
