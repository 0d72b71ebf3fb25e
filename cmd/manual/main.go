// Manual writes riftcap's manual pages and shell completions for a release. It
// is a program of its own so that riftcap does not carry a Markdown converter.
//
//	go run ./cmd/manual FOLDER
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"github.com/riftcap/riftcap/cmd"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./cmd/manual FOLDER")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	pages, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	if err := errors.Join(os.MkdirAll(pages, 0o777), os.MkdirAll(completions, 0o777)); err != nil {
		return err
	}
	root := cmd.Root()
	root.DisableAutoGenTag = true
	escapeMarkdown(root)
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "riftcap", Manual: "riftcap manual"}, pages),
		root.GenBashCompletionFileV2(filepath.Join(completions, "riftcap.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_riftcap")),
		root.GenFishCompletionFile(filepath.Join(completions, "riftcap.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "riftcap.ps1")),
	)
}

var markdownEscapes = strings.NewReplacer("*", `\*`, "<", `\<`, "\n-", "\n\\-")

// escapeMarkdown keeps the help's plain text from being read as Markdown, as cobra's pages are.
func escapeMarkdown(c *cobra.Command) {
	c.Long = markdownEscapes.Replace(c.Long)
	c.Flags().VisitAll(func(flag *pflag.Flag) { flag.Usage = markdownEscapes.Replace(flag.Usage) })
	for _, child := range c.Commands() {
		escapeMarkdown(child)
	}
}
