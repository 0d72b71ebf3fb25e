package cmd

import "github.com/spf13/cobra"

func newTablesCommand() *cobra.Command { return &cobra.Command{Use: "tables"} }
