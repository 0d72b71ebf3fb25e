// Riftcap dissects League of Legends traffic of 2014 and before into named values.
package main

import (
	"os"

	"github.com/riftcap/riftcap/cmd"
)

func main() { os.Exit(cmd.Main()) }
