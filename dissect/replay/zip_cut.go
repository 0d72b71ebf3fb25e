package replay

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/riftcap/riftcap/dissect/internal/wire"
)

// localEntries lists a zip that lacks its list of files, from the header before each file. It always gives an error.
func localEntries(file *io.SectionReader) (entries []*ZipEntry, err error) {
	const sizesFollow = 8
	var names int
	search := bufio.NewReader(nil)
	for e := localEntry(file, 0); e != nil; {
		if names += len(e.name); names > MaxZipDirectory || len(entries) == MaxZipFiles {
			return nil, errZipDirectory
		}
		entries = append(entries, e)
		left, trailer := file.Size()-e.offset, 0
		if e.flags&sizesFollow != 0 {
			search.Reset(io.NewSectionReader(file, e.offset, left))
			trailer = e.findDescriptor(search)
		}
		if e.cut || e.Packed > left {
			e.cut, e.Packed, e.size = true, left, left
			break
		}
		e = localEntry(file, e.offset+e.Packed+int64(trailer))
	}
	return entries, errCutZip
}

// localEntry reads the header before a file, or gives nil if there is no whole one.
func localEntry(file io.ReaderAt, at int64) *ZipEntry {
	const headerSize, zip64Extra = 30, 1
	in := part(file, at, headerSize)
	if string(in.Take(4)) != zipMagic {
		return nil
	}
	in.U16()
	e := &ZipEntry{flags: in.U16(), method: in.U16()}
	in.U32()
	e.checksum, e.Packed, e.size = in.U32(), int64(in.U32()), int64(in.U32())
	nameSize, extraSize := uint32(in.U16()), uint32(in.U16())
	rest := part(file, at+headerSize, nameSize+extraSize)
	e.name, e.offset = string(rest.Take(nameSize)), at+headerSize+int64(nameSize+extraSize)
	extras := wire.Cursor{Rest: rest.Take(extraSize)}
	if in.Short || rest.Short {
		return nil
	}
	for len(extras.Rest) > 0 && !extras.Short {
		id := extras.U16()
		if extra := (wire.Cursor{Rest: extras.Take(uint32(extras.U16()))}); id == zip64Extra && e.Packed == math.MaxUint32 {
			e.size, e.Packed = int64(extra.U64()&math.MaxInt64), int64(extra.U64()&math.MaxInt64)
		}
	}
	return e
}

// findDescriptor takes the sizes from behind the entry, where macOS and web servers put them, and gives their length.
// The descriptor is known by its magic number and by stating its own distance, so nothing has to be unpacked.
func (e *ZipEntry) findDescriptor(content *bufio.Reader) (length int) {
	const magic, short, long = "PK\x07\x08", 16, 24
	u32 := binary.LittleEndian.Uint32
	for distance := int64(0); ; {
		ahead, _ := content.Peek(max(content.Buffered(), long))
		if len(ahead) < short {
			e.cut = true
			return 0
		}
		if bytes.HasPrefix(ahead, []byte(magic)) && u32(ahead[8:]) == uint32(distance) {
			e.checksum, e.Packed, e.size = u32(ahead[4:]), distance, int64(u32(ahead[12:]))
			if len(ahead) < long || e.size != 0 || string(ahead[short:short+4]) == zipMagic {
				return short
			}
			e.size = int64(binary.LittleEndian.Uint64(ahead[short:]) & math.MaxInt64)
			return long
		}
		skip := 1 + bytes.Index(ahead[1:], []byte(magic))
		if skip == 0 {
			skip = len(ahead) - len(magic) + 1
		}
		_, _ = content.Discard(skip)
		distance += int64(skip)
	}
}
