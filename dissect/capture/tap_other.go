//go:build !linux && !(windows && (amd64 || 386))

package capture

import (
	"fmt"
	"runtime"
)

func openTap(string, []uint16) (tap, error) {
	return nil, fmt.Errorf("live capture is not built in on %s/%s; pipe one in with `%s`", runtime.GOOS, runtime.GOARCH, pipeCommand)
}
