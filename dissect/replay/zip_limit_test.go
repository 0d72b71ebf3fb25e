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
	for suffix, limit := range map[string]int{".chunk": replay.MaxZipFiles, "/1.chunk": replay.MaxZipFolders} {
		files := dt.Files{}
		for i := range limit + 1 {
			files[fmt.Sprint(i, suffix)] = []byte{0}
		}
		file, err := replay.Stream("many.zip", bytes.NewReader(files.Zip()))
		if err == nil {
			err = (&replay.Reader{Context: t.Context()}).Read(file)
		}
		if err == nil || !strings.Contains(err.Error(), "over the limit") {
			t.Errorf("%d times %s gave %v", limit+1, suffix, err)
		}
	}
}
