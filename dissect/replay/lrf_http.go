package replay

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// An httpLog picks the chunks and key frames out of a spectator's .lrf. That stores either
// pairs of a bare request and a bare reply, or the HTTP as it was sent, in pieces.
// The chunks are held, still packed, because nothing says that they were fetched in order.
type httpLog struct {
	segments []storedSegment
	held     int
	gameID   uint64
	platform string

	// asked is what the latest request was for, or nil if that was no segment.
	asked *Segment
	// paired says that the next entry is the whole of the reply's body.
	paired bool
	// reply is what has come of an HTTP reply: with its headers until inBody, then without.
	reply  []byte
	inBody bool
	length int
}

var segmentRequest = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^GET \S*/consumer/(getGameDataChunk|getKeyFrame)/(\w+)/(\d+)/(\d{1,9})\b`)
})

func isRequest(entry []byte) bool {
	method, _, _ := bytes.Cut(entry[:min(len(entry), len("OPTIONS "))], []byte(" "))
	return len(method) < len(entry) && (string(method) == "GET" || string(method) == "POST" || string(method) == "HEAD" || string(method) == "OPTIONS")
}

func (l *httpLog) add(_ float64, entry []byte) error {
	switch {
	case isRequest(entry):
		l.endReply()
		l.request(entry)
	case l.paired:
		l.reply, l.inBody = bytes.Clone(entry), true
		l.endReply()
	case l.asked == nil:
	case l.reply != nil || bytes.HasPrefix(entry, []byte("HTTP")):
		l.continueReply(entry)
	}
	if len(l.segments) > MaxSegments || l.held+len(l.reply) > MaxHeld {
		return fmt.Errorf("its chunks pass the limit of %d chunks or %d MiB", MaxSegments, MaxHeld>>20)
	}
	return nil
}

func (l *httpLog) request(entry []byte) {
	l.paired = !bytes.Contains(entry, []byte("\r\n"))
	found := segmentRequest().FindSubmatch(entry)
	if found == nil {
		return
	}
	id, _ := strconv.Atoi(string(found[4]))
	l.asked = &Segment{ID: uint32(id), KeyFrame: string(found[1]) == "getKeyFrame"}
	l.platform = string(found[2])
	l.gameID, _ = strconv.ParseUint(string(found[3]), 10, 64)
}

func (l *httpLog) continueReply(piece []byte) {
	if l.reply = append(l.reply, piece...); !l.inBody {
		const longestHeaders = 8 << 10
		headers, body, whole := bytes.Cut(l.reply, []byte("\r\n\r\n"))
		if !whole && len(l.reply) < longestHeaders {
			return
		}
		// Another type is the text of an error, and the client asks again.
		if !whole || !strings.HasPrefix(httpHeader(headers, "content-type"), "application/octet-stream") {
			l.endReply()
			return
		}
		length, err := strconv.Atoi(httpHeader(headers, "content-length"))
		if err != nil || length < 0 {
			// The body then runs to the next request.
			length = MaxHeld
		}
		l.reply, l.inBody, l.length = body, true, length
	}
	if len(l.reply) >= l.length {
		l.reply = l.reply[:l.length]
		l.endReply()
	}
}

// endReply keeps the body of a reply that has ended, whole or not.
func (l *httpLog) endReply() {
	if l.asked != nil && l.inBody && len(l.reply) > 0 {
		l.segments = append(l.segments, inMemory(*l.asked, bytes.Clone(l.reply)))
		l.held += len(l.reply)
	}
	l.asked, l.paired, l.reply, l.inBody = nil, false, nil, false
}

// httpHeader gives a header's value in lower case.
func httpHeader(headers []byte, name string) string {
	for line := range strings.Lines(strings.ToLower(string(headers))) {
		if value, found := strings.CutPrefix(line, name+":"); found {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
