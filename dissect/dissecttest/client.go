package dissecttest

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"net/netip"
	"slices"

	"golang.org/x/crypto/blowfish"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/enet"
)

// Keys for tests. A Client has the first unless it is given another.
const (
	PublishedKey = "17BLOhi6KZsTtldTsizvHg=="
	OtherKey     = "cmlmdGNhcCB0ZXN0IGtleQ=="
)

// A Client is both ends of one connection. Its fields may be changed before it sends anything.
type Client struct {
	*Capture
	// Version is what the client states, and Build how both ends number and lay out messages.
	Version         string
	Build           *builds.Build
	Header          *builds.Header
	Address, Server netip.AddrPort
	// Key is in base64, or "" for a client that enciphers nothing.
	Key      string
	PlayerID uint64
	Session  byte
	// MTU is the size above which a reliable payload is cut into fragments.
	MTU int

	sent [2]counters
}

type counters struct {
	reliable, unreliable [256]uint16
	unsequenced          uint16
}

// Client makes a client of a version, such as 4.20.0.315, on a port. It sends nothing yet.
func (c *Capture) Client(version string, port uint16) *Client {
	patch, err := builds.ParsePatch(version)
	must(err)
	build := builds.Of(patch)
	header := cmp.Or(build.Header(), builds.Newest().Header())
	return &Client{
		Capture: c, Version: version, Build: build, Header: header, Key: PublishedKey, PlayerID: uint64(port), Session: 0x29, MTU: 960,
		Address: netip.AddrPortFrom(netip.MustParseAddr("192.0.2.10"), port), Server: netip.MustParseAddrPort("198.51.100.7:5119"),
	}
}

// Handshake sends Connect and VerifyConnect, and starts the counters afresh.
func (c *Client) Handshake() {
	c.sent = [2]counters{}
	settings := []byte{0, 0, 0x03, 0xE4, 0, 0, 0x80, 0, 0, 0, 0, 8, 31: 0}
	session := make([]byte, 4)
	copy(session, c.sessionID())
	c.Datagram(builds.Client, c.command(builds.Client, 0x82, 0xFF), settings, session)
	c.Datagram(builds.Server, c.command(builds.Server, 0x83, 0xFF), settings)
}

// Disconnect ends the connection.
func (c *Client) Disconnect() {
	c.Datagram(builds.Client, c.command(builds.Client, 0x84, 0xFF), U32(0))
}

// Payload enciphers a payload and sends it.
func (c *Client) Payload(from builds.Sender, channel uint8, how enet.Delivery, payload []byte) {
	c.Clear(from, channel, how, c.encipher(payload))
}

// Clear sends a payload as it is.
func (c *Client) Clear(from builds.Sender, channel uint8, how enet.Delivery, payload []byte) {
	sent, length := &c.sent[from], be16(uint16(len(payload)))
	switch {
	case how == enet.Unreliable:
		sent.unreliable[channel]++
		c.Datagram(from, []byte{0x07, channel}, be16(sent.reliable[channel]), be16(sent.unreliable[channel]), length, payload)
	case how == enet.Unsequenced:
		sent.unsequenced++
		c.Datagram(from, []byte{0x49, channel, 0, 0}, be16(sent.unsequenced), length, payload)
	case len(payload) <= c.MTU:
		c.Datagram(from, c.command(from, 0x86, channel), length, payload)
	default:
		start, pieces := sent.reliable[channel]+1, slices.Collect(slices.Chunk(payload, c.MTU))
		for i, piece := range pieces {
			c.Datagram(from, c.command(from, 0x88, channel), be16(start), be16(uint16(len(piece))),
				be32(len(pieces)), be32(i), be32(len(payload)), be32(i*c.MTU), piece)
		}
	}
}

// Datagram sends ENet commands behind the connection's header.
func (c *Client) Datagram(from builds.Sender, commands ...[]byte) {
	peer := make([]byte, c.Header.PeerSize)
	peer[0] = 0x80
	header := slices.Concat(make([]byte, c.Header.Skip), c.sessionID(), peer, be16(uint16(c.Now.UnixMilli())))
	source, destination := c.Server, c.Address
	if from == builds.Client {
		source, destination = destination, source
	}
	c.Add(source, destination, append(header, slices.Concat(commands...)...))
}

func (c *Client) sessionID() []byte { return slices.Repeat([]byte{c.Session}, c.Header.SessionSize) }

// command opens a reliable command.
func (c *Client) command(from builds.Sender, number, channel byte) []byte {
	sent := &c.sent[from]
	sent.reliable[channel]++
	sent.unreliable[channel] = 0
	return append([]byte{number, channel}, be16(sent.reliable[channel])...)
}

func (c *Client) encipher(plain []byte) []byte {
	if c.Key == "" {
		return plain
	}
	key, err := base64.StdEncoding.DecodeString(c.Key)
	must(err)
	return Encipher(key, plain)
}

// Encipher is Blowfish in ECB mode, with a short tail left clear.
func Encipher(key, plain []byte) []byte {
	cipher, err := blowfish.NewCipher(key)
	must(err)
	data := slices.Clone(plain)
	for block := range slices.Chunk(data, blowfish.BlockSize) {
		if len(block) == blowfish.BlockSize {
			cipher.Encrypt(block, block)
		}
	}
	return data
}

func be16(n uint16) []byte { return binary.BigEndian.AppendUint16(nil, n) }
func be32(n int) []byte    { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
