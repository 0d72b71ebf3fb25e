package cmd

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// signalGrace is how long further signals count as the first. timeout sends its
// signal twice, and a closing terminal's comes from both the shell and the system.
const signalGrace = time.Second

// untilSignal gives a context that ends when the program is asked to stop, so
// that it can still write its results. A signal after signalGrace ends it at once.
func untilSignal(parent context.Context) (ctx context.Context, release func()) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(parent, signals...)
	unsignalled := context.AfterFunc(ctx, func() { time.AfterFunc(signalGrace, stop) })
	return ctx, func() {
		if unsignalled() {
			stop()
		}
	}
}
