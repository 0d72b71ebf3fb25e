package cmd

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/cmd/internal/advice"
	"github.com/riftcap/riftcap/dissect"
)

const keyVariable = "RIFTCAP_KEY"

type keyFlags struct {
	texts, files []string
	game         uint64
}

func (f *keyFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.texts, "key", "k", nil, "a match `KEY` in base64 or hex; repeatable, and also read from "+keyVariable)
	cmd.Flags().StringArrayVar(&f.files, "key-file", nil, "a `FILE` with one key on each line, or the emulator's GameInfo.json")
	cmd.Flags().Uint64Var(&f.game, "game", 0, "the match's `NUMBER`, which deciphers a spectator's launch key")
	decodeGroup.add(cmd, "key", "key-file", "game")
}

func (f *keyFlags) load() ([]dissect.Key, error) {
	keys, err := parseKeys("--key", f.texts)
	if err != nil {
		return nil, err
	}
	for _, path := range f.files {
		more, err := readKeyFile(path)
		if err != nil {
			return nil, fmt.Errorf("key file %s: %w", path, cause(err))
		}
		keys = append(keys, more...)
	}
	more, err := parseKeys(keyVariable, strings.Fields(os.Getenv(keyVariable)))
	keys = append(keys, more...)
	for i := 0; i < len(keys) && f.game != 0; i++ {
		keys[i], _ = keys[i].ForGame(f.game)
	}
	return keys, err
}

// parseKeys reads texts that may each be a list with commas.
func parseKeys(source string, texts []string) (keys []dissect.Key, err error) {
	for _, list := range texts {
		for text := range strings.SplitSeq(strings.Trim(list, ","), ",") {
			key, err := dissect.ParseKey(text)
			if err != nil {
				return nil, fmt.Errorf("key %d of %s %w; %s", len(keys)+1, source, err, advice.Key)
			}
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func readKeyFile(path string) ([]dissect.Key, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return dissect.ReadKeys(file)
}
