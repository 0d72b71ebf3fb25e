package cmd

import (
	"slices"

	"github.com/riftcap/riftcap/dissect"
)

// inputs expands the folders among the paths, and has the files move the progress bar.
func (j *job) inputs() (inputs []dissect.Input) {
	var passedOver int
	for paths := j.paths; len(paths) > 0; {
		files := slices.Index(paths, "-")
		if files == 0 {
			inputs, paths = append(inputs, dissect.Reader("standard input", j.cmd.InOrStdin())), paths[1:]
			continue
		} else if files < 0 {
			files = len(paths)
		}
		found, others := dissect.Expand(paths[:files]...)
		inputs, passedOver, paths = append(inputs, found...), passedOver+others, paths[files:]
	}
	if passedOver > 0 {
		j.say("passed over %s that riftcap does not read", counted(passedOver, "file"))
	}
	j.beginProgressOver(inputs)
	for i, input := range inputs {
		if input.Size > 0 {
			inputs[i] = input.OpenedBy(j.openCounted)
		}
	}
	return inputs
}
