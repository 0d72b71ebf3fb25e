package inputs_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	dt "github.com/riftcap/riftcap/dissect/dissecttest"
	"github.com/riftcap/riftcap/dissect/internal/handover"
	"github.com/riftcap/riftcap/dissect/internal/inputs"
)

func TestCapturesAreReadInTimeOrderPastAFaultyInput(t *testing.T) {
	early, late := dt.New(), dt.New()
	late.Wait(time.Second)
	earlyFile, lateFile := early.Client("4.20.0.315", 1).Join("CLASSIC").File(t), late.Client("4.20.0.315", 2).Join("CLASSIC").File(t)
	queue, batches := handover.New(false)
	in := inputs.NewReader(inputs.Options{}, queue)
	_, err := in.Read(t.Context(), []inputs.Input{inputs.File(lateFile), inputs.Stream("prose", strings.NewReader("no capture at all")), inputs.File(earlyFile)})
	if closeErr := in.Close(); closeErr != nil || err == nil || !strings.HasPrefix(err.Error(), "prose: ") {
		t.Errorf("got %v and %v", err, closeErr)
	}
	queue.Close()
	var found []string
	for b := range batches {
		for _, e := range b.Events {
			if e.Kind == handover.Opened {
				found = append(found, b.Opening(&e).Input)
			}
		}
	}
	if !slices.Equal(found, []string{earlyFile, lateFile}) {
		t.Errorf("connections were found in %q", found)
	}
}
