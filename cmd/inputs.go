package cmd

import (
	"slices"

	"github.com/clipperhouse/displaywidth"

	"github.com/riftcap/riftcap/dissect"
)

// inputs expands the folders among the paths, the first time that it is called.
func (j *job) inputs() []dissect.Input {
	if j.expanded != nil {
		return j.expanded
	}
	for paths := j.paths; len(paths) > 0; {
		files := slices.Index(paths, "-")
		if files == 0 {
			j.expanded, paths = append(j.expanded, dissect.Reader("standard input", j.cmd.InOrStdin())), paths[1:]
			continue
		} else if files < 0 {
			files = len(paths)
		}
		found, others := dissect.Expand(paths[:files]...)
		j.expanded, j.passedOver, paths = append(j.expanded, found...), j.passedOver+others, paths[files:]
	}
	return j.expanded
}

// namesFiles says that there are several inputs, so that each line of output says which it is from.
func (j *job) namesFiles() bool {
	inputs := j.inputs()
	return len(inputs) > 1 || len(inputs) == 1 && inputs[0].Collected
}

// fileWidth is the width of the longest name that a line may give, or 0 if lines give none.
func (j *job) fileWidth() (width int) {
	if j.namesFiles() {
		for _, input := range j.inputs() {
			width = max(width, displaywidth.String(input.Name))
		}
	}
	return width
}

// countedInputs are the inputs with files that move the progress bar.
func (j *job) countedInputs() []dissect.Input {
	inputs := slices.Clone(j.inputs())
	j.sayPassedOver()
	j.beginProgressOver(inputs)
	for i, input := range inputs {
		if input.Size > 0 {
			inputs[i] = input.OpenedBy(j.openCounted)
		}
	}
	return inputs
}

func (j *job) sayPassedOver() {
	if j.passedOver > 0 {
		j.say("passed over %s that riftcap does not read", counted(j.passedOver, "file"))
	}
}
