package replay_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/replay"
)

func TestZipOfTooManyFilesIsRefused(t *testing.T) {
	files := dt.Files{}
	for i := range replay.MaxZipFiles + 1 {
		files[fmt.Sprint(i, "/1.chunk")] = []byte{0}
	}
	file, err := replay.Stream("many.zip", bytes.NewReader(files.Zip()))
	if err == nil {
		err = (&replay.Reader{Context: t.Context()}).Read(file)
	}
	if err == nil || !strings.Contains(err.Error(), "20000 files") {
		t.Errorf("got %v", err)
	}
}
