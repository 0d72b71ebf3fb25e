package render

import (
	"bytes"
	"time"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/match"
)

// pcapngForm writes each message's JSON line as a packet for Wireshark.
type pcapngForm struct {
	// lines writes the whole line, and envelopes that of a message whose fields do not fit in a packet.
	lines     form
	envelopes *jsonForm
	exporter  capture.Exporter
	packet    capture.Datagram
}

func newPcapng(o Options) *pcapngForm {
	if o.Bytes {
		lines := newPartsJSON(o)
		return &pcapngForm{lines: withFiles(lines, JSON, o), envelopes: lines.jsonForm}
	}
	lines := newJSON(o)
	return &pcapngForm{lines: withFiles(lines, JSON, o), envelopes: lines}
}

func (p *pcapngForm) appendHeading(b []byte) []byte { return p.exporter.AppendHeader(b) }

func (p *pcapngForm) appendEvent(b []byte, e *match.Event) []byte {
	line := bytes.TrimSuffix(p.lines.appendEvent(p.packet.Payload[:0], e), []byte("\n"))
	if len(line) > capture.MaxExported {
		line = append(p.envelopes.appendEnvelope(line[:0], e), `,"error":"its fields are too large for a packet; -o json has them"}`...)
	}
	if p.packet = (capture.Datagram{Frame: e.Frame, Payload: line}); e.UnixNano != capture.NoTime {
		p.packet.Time = time.Unix(0, e.UnixNano)
	}
	switch c := e.Conn; {
	case c.Recorded():
	case e.Sender == builds.Client:
		p.packet.Src, p.packet.Dst = c.Client, c.Server
	default:
		p.packet.Src, p.packet.Dst = c.Server, c.Client
	}
	return p.exporter.AppendPacket(b, e.Type.Name, &p.packet)
}
