package dissecttest

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/tables"
)

// Connect opens the connection and registers.
func (c *Client) Connect() {
	c.Handshake()
	id := binary.LittleEndian.AppendUint64(nil, c.PlayerID)
	register := Fields{"playerId": id, "proof": c.encipher(id), "version": c.versionNumber()}
	c.Clear(builds.Client, builds.RegistrationChannel, enet.Reliable, append([]byte{0}, c.Body(builds.Register, register)...))
	c.Payload(builds.Server, builds.RegistrationChannel, enet.Reliable, slices.Concat(make([]byte, 4), U32(uint32(c.PlayerID)), id))
}

// versionNumber is the version as Register has it.
func (c *Client) versionNumber() []byte {
	var major, minor, third, last uint32
	_, _ = fmt.Sscanf(c.Version, "%d.%d.%d.%d", &major, &minor, &third, &last)
	return U32(major*10_000_000 + minor*100_000 + last)
}

// Join connects and goes through joining a match on map 1, up to SpawnStart.
func (c *Client) Join(mode string) *Client {
	c.Connect()
	version := []byte("Version " + c.Version + " [PUBLIC]")
	c.SendFields(builds.ClientVersion, 0, Fields{"text": version})
	c.SendFields(builds.VersionSync, 0, Fields{"text": version, "map": U32(1), "mode": []byte(mode)})
	if _, numbered := c.Build.Number(builds.SpawnStart); numbered {
		c.Send(builds.SpawnStart, 0, []byte{0, 0})
	}
	return c
}

// Champion creates a champion. With the client's own PlayerID as the seat, it is the client's.
func (c *Client) Champion(id uint32, character, player string, side int, seat uint64) {
	blue := []byte{0}
	if side == tables.Blue {
		blue[0] = 1
	}
	c.SendFields(builds.CreateChampion, 0, Fields{"champion": U32(id), "clientId": U32(uint32(seat)), "blue": blue, "name": []byte(player), "asset": []byte(character)})
}

// Minion creates a lane minion at the blue side's top spawn point.
func (c *Client) Minion(id uint32) {
	const spawnPoint = 0xFFEB364C
	c.SendFields(builds.SpawnFromBarracks, spawnPoint, Fields{"unit": U32(id), "barracks": U32(spawnPoint)})
}

// Turret creates the blue side's top outer turret.
func (c *Client) Turret(id uint32) {
	c.SendFields(builds.CreateTurret, id, Fields{"turret": U32(id), "name": []byte("Turret_T1_L_03_A")})
}

// Sync sends ClockSync.
func (c *Client) Sync(seconds float32) { c.Send(builds.ClockSync, 0, F32(seconds)) }

// Replicate sends a batch.
func (c *Client) Replicate(syncID uint32, entries ...[]byte) {
	c.Send(builds.Replication, 0, Batch(syncID, entries...))
}

// Send sends a message from its usual end, on its usual channel: unreliably on transient, and otherwise reliably.
func (c *Client) Send(m *builds.Message, netID uint32, body ...[]byte) {
	channel, how := uint8(builds.EventsChannel), enet.Reliable
	if number, known := c.Build.ChannelOf(m); known {
		channel = number
	}
	if channel == builds.TransientChannel {
		how = enet.Unreliable
	}
	c.Payload(m.Senders[0], channel, how, c.Message(m, netID, body...))
}

// SendFields sends a message whose body is laid out from fields.
func (c *Client) SendFields(m *builds.Message, netID uint32, fields Fields) {
	c.Send(m, netID, c.Body(m, fields))
}

// Message is a game message with its header.
func (c *Client) Message(m *builds.Message, netID uint32, body ...[]byte) []byte {
	command, numbered := c.Build.Number(m)
	if !numbered {
		panic(fmt.Sprintf("build %s has no %s", c.Build, m))
	}
	header := append([]byte{byte(command)}, U32(netID)...)
	if command > 0xFF {
		header[0] = builds.WideCommand
		header = append(header, U16(uint16(command))...)
	}
	return append(header, slices.Concat(body...)...)
}
