package inputs

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fvbommel/sortorder"

	"github.com/riftcap/riftcap/dissect/replay"
)

// An expansion finds the inputs among the files of folders and zips.
type expansion struct {
	ctx context.Context
	// passedOver counts the files that are not ours, and listed the chunks of zips that have been split.
	passedOver, listed int
}

// inspect gives the inputs that a file stands for: itself, or the several in a zip.
// One that cannot be read counts as ours, so that its fault is reported.
func (x *expansion) inspect(input Input) (found []Input, ours bool) {
	input.Independent = true
	err := input.open(x.ctx, nil, func(c content) error {
		switch {
		case c.packets != nil:
			input.Independent, ours = false, true
		case c.file.IsZip():
			found, ours = x.inspectZip(input, c.file)
		default:
			ours = c.file.Recognised() || namedAsOurs(input.Name)
		}
		return nil
	})
	if found == nil {
		found = []Input{input}
	}
	_, unreadable := errors.AsType[*fs.PathError](err)
	return found, ours || unreadable || err != nil && namedAsOurs(input.Name)
}

// namedAsOurs tells a replay, capture or zip whose start is damaged from an unrelated file.
func namedAsOurs(name string) bool {
	return slices.Contains([]string{".rofl", ".lrf", ".pcap", ".pcapng", ".zip"}, filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")))
}

// among gives the inputs in a tree of files. inputOf makes one of a file, or of a spectator folder if that is not nil.
func (x *expansion) among(files []replay.Member, inputOf func(replay.Member, *replay.Folder) Input) (inputs []Input) {
	folders, others := replay.Group(slices.DeleteFunc(files, isMacMetadata))
	for _, folder := range folders {
		inputs = append(inputs, inputOf(replay.Member{Path: folder.Path}, folder))
	}
	for _, m := range others {
		input := inputOf(m, nil)
		input.Collected = true
		if found, ours := x.inspect(input); ours {
			inputs = append(inputs, found...)
		} else {
			x.passedOver++
		}
	}
	slices.SortStableFunc(inputs, naturalOrder)
	return inputs
}

// isMacMetadata knows the twin that macOS gives each file in a zip or on another system's disk.
func isMacMetadata(m replay.Member) bool { return strings.HasPrefix(path.Base(m.Path), "._") }

// naturalOrder compares names as a file manager lists them: without regard to case, and game2 before game10.
func naturalOrder(a, b Input) int {
	fold := func(name string) string {
		return strings.ReplaceAll(strings.ToLower(filepath.ToSlash(name)), "/", "\x00")
	}
	switch x, y := fold(a.Name), fold(b.Name); {
	case sortorder.NaturalLess(x, y):
		return -1
	case sortorder.NaturalLess(y, x):
		return 1
	}
	return strings.Compare(a.Name, b.Name)
}
