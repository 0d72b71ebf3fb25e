package cmd

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/tables"
)

func registerMap(cmd *cobra.Command, number *int, preset int, usage string) {
	cmd.Flags().IntVar(number, "map", preset, usage)
	complete(cmd, "map", mapNumbers)
}

func mapNumbers() []string {
	return namesOf(tables.Maps, func(m tables.Map) string { return strconv.Itoa(m.Number) })
}

func checkMap(number int) error {
	if number != 0 && tables.MapByNumber(number) == nil {
		return fmt.Errorf("the origin of map %d is not known; the known maps are %s, and --map 0 prints paths as dx and dz from the origin",
			number, strings.Join(mapNumbers(), ", "))
	}
	return nil
}
