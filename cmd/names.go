package cmd

import (
	"fmt"

	"github.com/riftcap/riftcap/tables/names"
	"github.com/spf13/cobra"
)

func registerNameFiles(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVar(paths, "names", nil, "add names for spells, buffs and particles from `PATH`: a text file, or a Content or DATA folder; repeatable")
	decodeGroup.add(cmd, "names")
}

func loadNames(paths []string) (*names.Book, error) {
	book := new(names.Book)
	for _, path := range paths {
		if _, err := book.Load(path); err != nil {
			return nil, fmt.Errorf("--names: %w", err)
		}
	}
	return book, nil
}
