package detection_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/riftcap/riftcap/builds"
	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/enet"
	"github.com/riftcap/riftcap/dissect/internal/detection"
	"github.com/riftcap/riftcap/dissect/internal/ecb"
	"github.com/riftcap/riftcap/tables"
)

// A log is a detection.Listener that writes down what it is told.
type log struct {
	lines     []string
	sameMatch []detection.Finding
}

func (l *log) Found(f detection.Finding) {
	l.lines = append(l.lines, fmt.Sprint(f.Build, ": ", f.From))
}
func (l *log) Waited(p []detection.Payload)   { l.lines = append(l.lines, fmt.Sprint(len(p), " waited")) }
func (l *log) SameMatch() []detection.Finding { return l.sameMatch }

func TestPayloadsWaitForTheBestEvidence(t *testing.T) {
	c := dt.New().Client("4.12.0.356", 1)
	values := c.Message(builds.Replication, 0, dt.Batch(1, dt.Entry(tables.FirstMadeID+1, dt.Run(0, 1, dt.Measured(1)))))
	version := c.Message(builds.VersionSync, 0, c.Body(builds.VersionSync, dt.Fields{"text": []byte("Version " + c.Version)}))
	for _, test := range []struct {
		last      []byte
		sameMatch []detection.Finding
		want      []string
	}{
		{version, nil, []string{"4.12: VersionSync", "1 waited"}},
		{values, nil, []string{"4.11-4.19 or 3.03-3.15: assumed from the traffic", "2 waited"}},
		{values, []detection.Finding{{Build: c.Build, From: detection.FromClientVersion}}, []string{"4.12: another connection of the match", "2 waited"}},
	} {
		told := log{sameMatch: test.sameMatch}
		d := detection.Detector{Shared: new(detection.Shared), Listener: &told}
		d.Begin(nil, "", c.Header)
		e := enet.Envelope{Sender: builds.Server, Channel: builds.EventsChannel}
		if d.Take(&e, &ecb.Payload{Bytes: values}, false) {
			t.Error("a payload is to be read before there is a build")
		}
		d.Take(&e, &ecb.Payload{Bytes: test.last}, false)
		if d.End(); !slices.Equal(told.lines, test.want) {
			t.Errorf("got %q, want %q", told.lines, test.want)
		}
	}
}
