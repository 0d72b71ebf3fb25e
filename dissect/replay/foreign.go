package replay

import (
	"bytes"
	"errors"
	"unicode/utf8"
)

// ErrEmpty is the error for a file of no bytes.
var ErrEmpty = errors.New("it is empty")

// A ForeignError is the error for a file that is no recording.
type ForeignError struct {
	Kind ForeignKind
	// What says what the file is, as "a RAR archive", or is empty.
	What string
}

// A ForeignKind sorts other files by what can be done about them.
type ForeignKind uint8

const (
	// Unknown bytes may be a sealed chunk, as nothing marks one.
	Unknown ForeignKind = iota
	// Unrelated files hold no traffic.
	Unrelated
	// OtherArchive has to be unpacked by another program.
	OtherArchive
	// OtherCapture is a packet capture that Wireshark can convert.
	OtherCapture
	// SpectatorJSON belongs to a spectator folder.
	SpectatorJSON
)

func (e *ForeignError) Error() string {
	const ours = "not a pcap, pcapng or replay"
	if e.What == "" {
		return "it is " + ours
	}
	return "it is " + e.What + ", " + ours
}

var foreignMagics = []struct {
	at    int
	magic string
	ForeignError
}{
	{0, "7z\xbc\xaf", ForeignError{OtherArchive, "a 7-Zip archive"}},
	{0, "Rar!", ForeignError{OtherArchive, "a RAR archive"}},
	{0, "\xfd7zXZ", ForeignError{OtherArchive, "packed with xz"}},
	{0, "BZh", ForeignError{OtherArchive, "packed with bzip2"}},
	{0, "\x04\x22\x4d\x18", ForeignError{OtherArchive, "packed with LZ4"}},
	{0, "\x1f\x8b\x08", ForeignError{OtherArchive, "packed with gzip"}},
	{0, zipMagic, ForeignError{OtherArchive, "a zip"}},
	{257, "ustar", ForeignError{OtherArchive, "a tar archive"}},
	{0, "snoop\x00", ForeignError{OtherCapture, "a snoop capture"}},
	{0, "GMBU", ForeignError{OtherCapture, "a Network Monitor capture"}},
	{0, "RTSS", ForeignError{OtherCapture, "a Network Monitor capture"}},
	{0, "XCP\x00", ForeignError{OtherCapture, "a Sniffer capture"}},
	{0, "\x7fver", ForeignError{OtherCapture, "an OmniPeek capture"}},
	{0, "\x89PNG", ForeignError{Unrelated, "a picture"}},
	{0, "GIF8", ForeignError{Unrelated, "a picture"}},
	{0, "\xff\xd8\xff", ForeignError{Unrelated, "a picture"}},
	{4, "ftyp", ForeignError{Unrelated, "a video"}},
	{0, "\x1a\x45\xdf\xa3", ForeignError{Unrelated, "a video"}},
	{0, "%PDF", ForeignError{Unrelated, "a PDF"}},
	{0, "\x7fELF", ForeignError{Unrelated, "a program"}},
	{0, "MZ\x90", ForeignError{Unrelated, "a program"}},
}

// refuse says what a file that is no recording is.
func refuse(head []byte) error {
	if len(head) == 0 {
		return ErrEmpty
	}
	for _, known := range foreignMagics {
		if len(head) > known.at && bytes.HasPrefix(head[known.at:], []byte(known.magic)) {
			return &known.ForeignError
		}
	}
	text := headText(head)
	// The head may end inside a character.
	start := text[:max(len(text)-utf8.UTFMax, 0)]
	switch {
	case bytes.HasPrefix(text, []byte("{")) && bytes.Contains(text, []byte(`"encryptionKey"`)):
		return &ForeignError{SpectatorJSON, "the description of a spectated match"}
	case isJSONList(text):
		return &ForeignError{Unrelated, "a JSON list without the Time, Bytes and Channel of an .rlp.json"}
	case utf8.Valid(bytes.TrimRight(start, "\ufffd")) && bytes.IndexByte(start, 0) < 0:
		return &ForeignError{Unrelated, "text"}
	}
	return &ForeignError{}
}
