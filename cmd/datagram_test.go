package cmd

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
)

type decodedLine struct{ Message, Sender, Channel, Hex string }

func hexLines(c *dt.Capture) string {
	var text strings.Builder
	for _, d := range c.Datagrams {
		fmt.Fprintf(&text, "%x\n", d.Payload)
	}
	return text.String()
}

func TestDecodeReadsDatagramsAsACaptureIsRead(t *testing.T) {
	for _, version := range []string{"1.0.0.126", "3.8.0.100", "4.13.0.262", "4.20.0.315"} {
		for _, key := range []string{dt.PublishedKey, dt.OtherKey} {
			c := dt.New().Client(version, 50000)
			c.Key, c.MTU = key, 100
			c.Join("CLASSIC").Champion(firstChampion, "Ezreal", "Ada", 100, 0)
			c.Replicate(1)
			c.Disconnect()
			args := []string{"-b", version, "-k", dt.OtherKey, "-x", "--json"}
			want := dt.ParseLines[decodedLine](t, succeed(t, append(args, c.File(t), "--all")...))
			r := runWithInput(t, hexLines(c.Capture), append([]string{"decode"}, args...)...)
			got := dt.ParseLines[decodedLine](t, r.stdout)
			same := func(a, b decodedLine) bool { return a.Message == b.Message && a.Hex == b.Hex && a.Channel == b.Channel }
			if r.status != 0 || !slices.EqualFunc(got, want, same) || !strings.Contains(r.stderr, "a Disconnect") {
				t.Errorf("%s: %v\nand not %v\n%s", version, got, want, r.stderr)
			}
		}
	}
}

func TestDecodeSaysWhatBytesAre(t *testing.T) {
	c := dt.New().Client("4.20.0.315", 50000)
	gold := c.Message(builds.GoldGained, firstChampion, dt.U32(firstChampion), dt.U32(0), dt.F32(25))
	last := func(send func()) []byte { return c.Missed(send)[0].Payload }
	send := func() { c.Payload(builds.Server, builds.EventsChannel, enet.Reliable, gold) }
	published := last(send)
	const headers, pcapHeaders = 8, 24 + 16
	several := last(func() {
		c.Datagram(builds.Server, []byte{1, 1, 0, 9, 0, 9, 0, 0, 0x85, 0xFF, 0, 2}, published[headers:])
	})
	send()
	frame := c.Pcap()[pcapHeaders:]
	tcp := slices.Clone(frame)
	copy(tcp, []byte{0x3C, 0x22, 0xFB, 0x12, 0x34, 0x56})
	tcp[23] = 6
	c.Key = dt.OtherKey
	locked := last(send)
	c.MTU = 8
	fragment := last(send)
	const linkHeader, payloadHeader = 14, 6

	for _, test := range []struct {
		bytes          []byte
		status         int
		stdout, stderr string
	}{
		{published, 0, "GoldGained", ""},
		{several, 0, "GoldGained", "an acknowledgement of reliable 9 on channel 1\nriftcap: input 1 is a datagram with a ping"},
		{frame, 0, "GoldGained", "a whole frame from 198.51.100.7:5119"},
		{frame[linkHeader:], 0, "GoldGained", "a whole frame"},
		{published[headers+payloadHeader:], 0, "GoldGained", "an enciphered message"},
		{tcp, exitTrouble, "", "holds no whole UDP datagram"},
		{locked, exitTrouble, "", "no key fits"},
		{fragment, exitTrouble, "", "fragment 1 of 3"},
		// A WaypointGroup's command opens an IPv6 header too.
		{slices.Concat([]byte{0x61, 0, 0, 0, 0, 9, 17}, make([]byte, 33), []byte{0, 1, 0, 2, 0, 9, 0, 0, 7}), 0, "WaypointGroup", ""},
		// A LevelUp with three bytes too many, which is also an acknowledgement behind the short header.
		{[]byte{0x3F, 0x19, 0x01, 0, 0x40, 6, 1, 0, 0, 0}, 0, "LevelUp", ""},
	} {
		r := run(t, "decode", "-b", "4.20", hex.EncodeToString(test.bytes))
		if r.status != test.status || !strings.Contains(r.stdout, test.stdout) || test.stdout == "" && r.stdout != "" ||
			!strings.Contains(r.stderr, test.stderr) || test.stderr == "" && r.stderr != "" {
			t.Errorf("%x: %+v", test.bytes, r)
		}
	}
}

func TestDecodeTakesNoMessageForADatagram(t *testing.T) {
	var input strings.Builder
	lines := slices.DeleteFunc(dt.ParseLines[decodedLine](t, succeed(t, dt.Duel(), "--all", "-x", "--json")), func(l decodedLine) bool {
		number, _ := builds.Newest().ChannelNamed(l.Channel)
		return !builds.IsGameChannel(number) && l.Message != "Register" || l.Sender == "client" && l.Message != "Register"
	})
	for _, line := range lines {
		input.WriteString(line.Hex + "\n")
	}
	if r := runWithInput(t, input.String(), "decode", "-b", "4.20", "--json"); r.stderr != "" || strings.Count(r.stdout, "\n") < len(lines) {
		t.Error(r.stderr)
	}
}
