package cmd

import (
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"syscall"
)

// readerLeft says that a write failed because the other end of the pipe closed, as head does.
func readerLeft(err error) bool {
	const brokenPipe, pipeClosing, pipeNotConnected syscall.Errno = 109, 232, 233
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && is(brokenPipe, pipeClosing, pipeNotConnected)(err)
}

// without takes the expected errors out of those that were joined, so that one cannot hide the others.
func without(err error, expected func(error) bool) error {
	if !expected(err) {
		return err
	}
	var rest []error
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			rest = append(rest, without(part, expected))
		}
	}
	return errors.Join(rest...)
}

// is gives the test for some errors, for use with without.
func is(targets ...error) func(error) bool {
	return func(err error) bool {
		return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
	}
}

// cause leaves the operation and the path out of a file's error, for a message that names the file itself.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
