package capture

import (
	"cmp"
	"fmt"
	"strings"
)

// An Encapsulation is a link type or tunnel that cannot be read.
type Encapsulation struct {
	field  field
	number int
}

// A field is the place in a packet that names an encapsulation.
type field uint8

const (
	linkField field = iota
	etherTypeField
	ipProtocolField
	udpPortField
	wifiCipher
)

var fieldFormats = [...]string{linkField: "link type %d", etherTypeField: "EtherType %#04x", ipProtocolField: "IP protocol %d", udpPortField: "UDP port %d"}

var encapsulationNames = map[Encapsulation]string{
	{linkField, 6}: "Token Ring", {linkField, 9}: "PPP", {linkField, 10}: "FDDI", {linkField, 50}: "PPP in HDLC",
	{linkField, 51}: "PPPoE without Ethernet", {linkField, 104}: "Cisco HDLC", {linkField, 117}: "pflog",
	{linkField, 119}: "Wi-Fi with a Prism header", {linkField, 163}: "Wi-Fi with an AVS header",
	{linkField, 187}: "Bluetooth", {linkField, 189}: "USB", {linkField, 197}: "ERF", {linkField, 201}: "Bluetooth",
	{linkField, 220}: "USB", {linkField, 239}: "NFLOG", {linkField, 249}: "USB", {linkField, 252}: "Wireshark's exported PDUs",
	{linkField, 253}: "Netlink", {linkField, 290}: "Event Tracing for Windows",

	{etherTypeField, 0x8847}: "MPLS", {etherTypeField, 0x8848}: "MPLS", {etherTypeField, 0x88e5}: "MACsec",
	{etherTypeField, 0x88e7}: "MAC in MAC", {etherTypeField, 0x4305}: "batman-adv",

	{ipProtocolField, 4}: "IP in IP", {ipProtocolField, 41}: "IPv6 in IP", {ipProtocolField, 47}: "GRE", {ipProtocolField, 50}: "IPsec ESP",
	{ipProtocolField, 51}: "IPsec AH", {ipProtocolField, 97}: "EtherIP", {ipProtocolField, 115}: "L2TP", {ipProtocolField, 137}: "MPLS in IP",

	{udpPortField, 1194}: "OpenVPN", {udpPortField, 1701}: "L2TP", {udpPortField, 2152}: "GTP", {udpPortField, 3544}: "Teredo",
	{udpPortField, 4500}: "IPsec", {udpPortField, 6081}: "Geneve", {udpPortField, 9993}: "ZeroTier", {udpPortField, 37008}: "TZSP",
	{udpPortField, 41641}: "Tailscale", {udpPortField, 51820}: "WireGuard",

	{wifiCipher, 0}: "encrypted Wi-Fi",
}

func (e Encapsulation) String() string {
	name := encapsulationNames[e]
	if e.field == wifiCipher {
		return name
	}
	return strings.TrimSuffix(fmt.Sprintf(fieldFormats[e.field]+" (%s)", e.number, name), " ()")
}

// Certain is false for what only may hold other packets: a tunnel known by no
// more than its usual port, and an EtherType that has no name here.
func (e Encapsulation) Certain() bool {
	return e.field != udpPortField && (e.field != etherTypeField || encapsulationNames[e] != "")
}

// Compare orders encapsulations from the link up.
func (e Encapsulation) Compare(other Encapsulation) int {
	return cmp.Or(cmp.Compare(e.field, other.field), cmp.Compare(e.number, other.number))
}

// skip counts the packet in hand as one that cannot be looked into.
func (d *decoder) skip(e Encapsulation) {
	if d.stats.Unread == nil {
		d.stats.Unread = map[Encapsulation]int{}
	}
	d.stats.Unread[e]++
}

// skipIfTunnel counts the packet in hand if number names a tunnel. The latest
// numbers that were found harmless are remembered, because nearly
// every packet repeats them.
func (d *decoder) skipIfTunnel(f field, number int) {
	switch e, known := (Encapsulation{f, number}), &d.harmless[uint(number)%uint(len(d.harmless))]; {
	case e == *known:
	case encapsulationNames[e] != "":
		d.skip(e)
	default:
		*known = e
	}
}
