package cmd

import (
	"errors"
	"fmt"

	"github.com/riftcap/riftcap/cmd/internal/advice"
	"github.com/riftcap/riftcap/dissect"
	"github.com/riftcap/riftcap/dissect/capture"
	"github.com/riftcap/riftcap/dissect/replay"
)

// advise adds to each of the errors of reading what the user can do about it.
func advise(err error) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var parts []error
		for _, part := range joined.Unwrap() {
			parts = append(parts, advise(part))
		}
		return errors.Join(parts...)
	}
	if help := adviceFor(err); help != "" {
		return fmt.Errorf("%w; %s", err, help)
	}
	return err
}

const readableFiles = "riftcap reads pcap, pcapng, .rofl, .lrf and .rlp.json files, and spectator folders, their zips and their chunks"

var foreignAdvice = [...]string{
	replay.Unknown:       readableFiles + "; if this is an enciphered chunk, give its key with --key",
	replay.Unrelated:     readableFiles,
	replay.OtherArchive:  "unpack it, and give riftcap what is inside",
	replay.OtherCapture:  "convert it with editcap -F pcapng, or save it as pcapng in Wireshark",
	replay.SpectatorJSON: "give riftcap the folder that it is in",
}

func adviceFor(err error) string {
	if foreign, ok := errors.AsType[*replay.ForeignError](err); ok {
		return foreignAdvice[foreign.Kind]
	}
	switch {
	case lacksKey(err):
		return advice.Key
	case errors.Is(err, replay.ErrEmpty):
		return "copy it again, or record some traffic, as with " + capture.LocalAdvice().Record
	case errors.Is(err, replay.ErrNoKey):
		return `keep the match's meta.json beside them, or give the launch argument "spectator HOST:PORT KEY GAME PLATFORM" with --key`
	case errors.Is(err, replay.ErrNoGameID):
		return "give that number with --game, or check the one that you gave"
	case errors.Is(err, dissect.ErrConnectionLimit):
		return "narrow the input with --port"
	case errors.Is(err, dissect.ErrNothingInFolder):
		return readableFiles
	}
	return ""
}

func lacksKey(err error) bool {
	_, is := errors.AsType[*dissect.NoKeyError](err)
	return is
}

// adviseOnNotice is a notice's text with what the user can do about it.
func adviseOnNotice(n dissect.Notice) string {
	switch n.Kind {
	case dissect.NoticeNoBuild:
		return n.Text + "; name one with --build"
	case dissect.NoticeBuildAssumed:
		return n.Text + "; --build overrules this"
	case dissect.NoticeNoTables:
		return fmt.Sprintf("build %s has no tables, so no message can be named; riftcap summary shows its connections, --all -x shows its bytes, "+
			"and --build reads it as another build, perhaps wrongly", n.Conn.Version)
	}
	return n.Text
}
