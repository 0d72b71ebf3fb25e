package inputs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/riftcap/riftcap/dissect/replay"
)

// maxZipDepth allows for a zip of zips.
const maxZipDepth = 2

// maxListed is how many chunks' places are kept from Expand until they are read. Further zips are read as one input each.
const maxListed = 2 * replay.MaxZipFiles

var (
	errZipTooDeep   = &replay.ForeignError{Kind: replay.OtherArchive, What: "a zip inside two others"}
	errNothingInZip = &replay.ForeignError{Kind: replay.Unrelated, What: "a zip without chunks, replays or captures"}
)

// partsOf gives the inputs in a zip, which are valid while that is open, and an error if there may be others.
func (x *expansion) partsOf(zip Input, file *replay.File) ([]Input, error) {
	if zip.depth == maxZipDepth {
		return nil, errZipTooDeep
	}
	members, err := file.ListZip()
	parts := x.among(members, func(m replay.Member, folder *replay.Folder) Input {
		part := Input{Name: strings.TrimSuffix(zip.Name+"/"+m.Path, "/."), Open: m.Open, reopen: m.Open, zipped: m.InZip, root: zip.Name}
		if folder != nil {
			part = folderInput(part.Name, zip.Name, folder)
		} else {
			part.Size = m.InZip.Packed
		}
		part.depth = zip.depth + 1
		return part
	})
	if len(parts) == 1 {
		parts[0].Name = zip.Name
	}
	return parts, err
}

// inspectZip splits a zip on disk that has several inputs, so that they can be read at the same time.
func (x *expansion) inspectZip(zip Input, file *replay.File) (found []Input, ours bool) {
	inside := expansion{ctx: x.ctx}
	parts, err := inside.partsOf(zip, file)
	if len(parts) == 0 && err == nil {
		return nil, false
	}
	x.passedOver += inside.passedOver
	var chunks int
	for _, part := range parts {
		if part.folder != nil {
			chunks += len(part.folder.Segments)
		}
		zip.Independent, zip.several = zip.Independent && part.Independent, len(parts) > 1 || part.several
	}
	if zip.Collected = zip.Collected || zip.several; len(parts) < 2 || !file.InPlace() || x.listed+chunks > maxListed {
		return []Input{zip}, true
	}
	x.listed += chunks
	for _, part := range parts {
		part = part.OpenedBy(openFile)
		part.reopen = part.Open
		found = append(found, part)
	}
	if err != nil {
		found = append(found, failing(zip.Name, err))
	}
	return found, true
}

// readZip reads a zip that has not been split.
func (in *Reader) readZip(ctx context.Context, zip Input, file *replay.File) error {
	parts, listErr := (&expansion{ctx: ctx}).partsOf(zip, file)
	if len(parts) == 0 && listErr == nil {
		return errNothingInZip
	}
	var faults []error
	for _, part := range inTimeOrder(ctx, parts) {
		err := in.readInput(ctx, part)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if below, named := strings.CutPrefix(part.Name, zip.Name+"/"); named && err != nil {
			err = fmt.Errorf("%s: %w", below, err)
		}
		faults = append(faults, err)
	}
	return errors.Join(append(faults, listErr)...)
}

// openEntry opens a file of a zip on disk.
func openEntry(open func(path string) (io.ReadCloser, error), zip string, entry *replay.ZipEntry) (io.ReadCloser, error) {
	file, err := open(zip)
	if err != nil {
		return nil, err
	}
	archive, ok := file.(io.ReaderAt)
	if !ok {
		return nil, errors.Join(errors.New("the zip was opened without ReadAt"), file.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{entry.Open(archive), file}, nil
}
