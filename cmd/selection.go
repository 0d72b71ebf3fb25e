package cmd

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/riftcap/riftcap/builds"
	"github.com/riftcap/riftcap/cmd/internal/filter"
	"github.com/riftcap/riftcap/cmd/internal/where"
	"github.com/riftcap/riftcap/dissect/match"
)

// selectionFlags choose messages for the main command alone.
type selectionFlags struct {
	all                            bool
	exclude, where, frames, around []string
	within                         string
}

func (f *selectionFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.all, "all", false, "every message, not only those about stats, gold and experience")
	flags.StringSliceVar(&f.exclude, "exclude", nil, "leave out these `MESSAGES`")
	flags.StringArrayVar(&f.where, "where", nil, "only messages that meet `EXPR`, such as 'amount > 100'")
	flags.StringSliceVar(&f.frames, "frame", nil, "only these `FRAMES`: 2949 or 2949-3000")
	flags.StringSliceVar(&f.around, "around", nil, "print these `MESSAGES` with whatever came just before and after")
	flags.StringVar(&f.within, "within", "", "how much `TIME` to show before and after, such as 0.5s or 200ms (default 1s)")
	selectGroup.add(cmd, "all", "exclude", "where", "frame", "around", "within")
	complete(cmd, "exclude", filter.MessageNames)
	complete(cmd, "around", filter.MessageNames)
}

// A selection says which messages the main command prints.
type selection struct {
	*filter.Filter
	// messages are all that may be printed, and sought those that chooses can accept.
	messages, sought builds.Set
	excluded         filter.MessageChoice
	frames           filter.Frames
	conditions       []*where.Condition
	// context is set if what is sought are anchors.
	context *anchorContext
}

func (f *selectionFlags) prepare(common *filter.Filter) (*selection, error) {
	s := &selection{Filter: common}
	var faults [3]error
	s.excluded, faults[0] = filter.ChooseMessages(f.exclude)
	s.frames, faults[1] = filter.ParseFrames(f.frames)
	s.context, faults[2] = f.prepareContext(common)
	if err := errors.Join(faults[:]...); err != nil {
		return nil, err
	}
	printed := s.withoutExcluded(f.candidates(common))
	sought := printed
	if s.context != nil && len(s.context.anchors.Possible) > 0 {
		sought = s.withoutExcluded(s.context.anchors.Possible)
	}
	if len(sought) == 0 {
		return nil, errors.New("--exclude leaves no message to look for")
	}
	for _, source := range f.where {
		condition, err := where.Compile(source, sought)
		if err != nil {
			return nil, fmt.Errorf("--where: %w", err)
		}
		s.conditions, sought = append(s.conditions, condition), condition.Messages.Members()
	}
	s.sought = builds.SetOf(sought...)
	if s.messages = s.sought; s.context != nil {
		s.messages, s.context.messages = s.sought.With(printed...), builds.SetOf(printed...)
	}
	return s, nil
}

func (f *selectionFlags) candidates(common *filter.Filter) []*builds.Message {
	switch {
	case len(common.Messages) > 0:
		return common.Messages
	case f.all || len(f.where)+len(f.frames)+len(f.around)+len(f.within) > 0:
		return builds.Messages()
	}
	return common.UsualMessages().Members()
}

// withoutExcluded keeps a message that only a number excludes, as that depends on the build.
func (s *selection) withoutExcluded(messages []*builds.Message) []*builds.Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m *builds.Message) bool { return s.excluded.HasIn(nil, m) })
}

// admits applies what limits anchors and their context alike.
func (s *selection) admits(e *match.Event) bool {
	return s.messages.Has(e.Type) && !s.excluded.Has(e.Message) && s.Admits(e)
}

// chooses hides the units that are not sought. The conditions see what --unit leaves, and what --field is yet to hide.
func (s *selection) chooses(e *match.Event) bool {
	if !s.frames.Has(e.Frame) || !s.KeepUnits(e) {
		return false
	}
	for _, condition := range s.conditions {
		if !condition.Narrow(e) {
			return false
		}
	}
	return true
}
