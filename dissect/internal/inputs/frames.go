package inputs

import (
	"sort"
	"sync/atomic"
)

// FrameFiles says which capture file holds a frame, as their frames are numbered in one run.
// One goroutine adds files while another asks.
type FrameFiles struct{ files atomic.Pointer[[]frameFile] }

type frameFile struct {
	firstFrame int
	name       string
}

func (f *FrameFiles) list() []frameFile {
	if files := f.files.Load(); files != nil {
		return *files
	}
	return nil
}

func (f *FrameFiles) add(firstFrame int, name string) {
	files := append(f.list(), frameFile{firstFrame, name})
	f.files.Store(&files)
}

// Of gives "" for a frame that is in no file.
func (f *FrameFiles) Of(frame int) string {
	files := f.list()
	if later := sort.Search(len(files), func(i int) bool { return files[i].firstFrame > frame }); later > 0 {
		return files[later-1].name
	}
	return ""
}
