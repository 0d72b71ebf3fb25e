package cmd

import "github.com/spf13/cobra"

func newViewCommands() []*cobra.Command { return nil }
