package replay

import (
	"bytes"
	"io"
	"slices"
	"testing"
)

const chunkRequest = "GET /observer-mode/rest/consumer/getGameDataChunk/EUW1/1234/7/token"

// loggedBodies takes entries with a bar between them.
func loggedBodies(entries []byte) (bodies []string) {
	var log httpLog
	for entry := range bytes.SplitSeq(entries, []byte("|")) {
		_ = log.add(0, entry)
	}
	log.endReply()
	for _, s := range log.segments {
		r, _ := s.open()
		body, _ := io.ReadAll(r)
		bodies = append(bodies, string(body))
	}
	return bodies
}

const (
	wholeRequest = chunkRequest + " HTTP/1.1\r\n\r\n|"
	sealedReply  = "HTTP/1.1 200 OK\r\ncontent-TYPE: application/octet-stream\r\n|Content-Length: 4\r\n\r\n"
)

func TestHTTPLog(t *testing.T) {
	for entries, want := range map[string][]string{
		"POST /x|reply|" + chunkRequest + "|body|stray":                                       {"body"},
		chunkRequest + "|" + chunkRequest + "|body":                                           {"body"},
		wholeRequest + sealedReply + "b|od|y and more":                                        {"body"},
		wholeRequest + sealedReply + "bo|" + wholeRequest + sealedReply + "body":              {"bo", "body"},
		wholeRequest + "HTTP/1.1 404 No\r\nContent-Type: text/html\r\n\r\nnone|HEAD /\r\n|ok": nil,
	} {
		if got := loggedBodies([]byte(entries)); !slices.Equal(got, want) {
			t.Errorf("%q gave %q", entries, got)
		}
	}
}

func FuzzHTTPLog(f *testing.F) {
	f.Add([]byte(wholeRequest + sealedReply + "bo|dy|" + chunkRequest + "|body"))
	f.Fuzz(func(t *testing.T, entries []byte) {
		size := 0
		for _, body := range loggedBodies(entries) {
			size += len(body)
		}
		if size > len(entries) {
			t.Errorf("%d bytes came out of %d", size, len(entries))
		}
	})
}
