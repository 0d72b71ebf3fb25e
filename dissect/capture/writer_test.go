package capture

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"time"
)

func TestWrittenDatagramsReadBack(t *testing.T) {
	want := []Datagram{
		{1, start.Add(time.Nanosecond), client4, server4, []byte("x")},
		{2, start, server6, client6, []byte("second")},
		{3, start, server4, client4, nil},
		{4, start, client4, server4, make([]byte, 65507)},
		{5, start, client6, server6, make([]byte, 65527)},
	}
	var file bytes.Buffer
	w := NewWriter(&file)
	for i := range want {
		w.Write(&want[i])
	}
	check(t, w.Flush())
	got, _ := mustRead(t, file.Bytes())
	equal(t, got.whole, want)
}

func TestWriterKeepsItsFirstError(t *testing.T) {
	_, closed := io.Pipe()
	check(t, closed.Close())
	w := NewWriter(closed)
	w.Write(&bothDatagrams[0])
	for range 2 {
		if err := w.Flush(); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}

	w = NewWriter(io.Discard)
	w.Write(&Datagram{Src: client4, Dst: server4, Payload: make([]byte, 65508)})
	w.Write(&bothDatagrams[0])
	if w.Flush() == nil {
		t.Error("an oversized datagram was accepted")
	}
}
