//go:build !linux && !windows

package capture

import (
	"fmt"
	"runtime"
)

func openTap(string, ListenOptions) (tap, error) {
	return nil, fmt.Errorf("live capture is not built in on %s/%s; pipe one in with `%s`", runtime.GOOS, runtime.GOARCH, LocalAdvice().Pipe)
}
