package inputs

import (
	"errors"
	"io/fs"
)

// A fault is one of an input's errors.
type fault struct {
	input string
	// earlier counts the faulty inputs before this one.
	earlier int
	err     error
}

func (f *fault) Error() string { return f.input + ": " + f.err.Error() }
func (f *fault) Unwrap() error { return f.err }

// faultsOf gives each of an input's errors its name.
func faultsOf(input Input, earlier int, err error) (faults []error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			faults = append(faults, faultsOf(input, earlier, part)...)
		}
		return faults
	}
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // A wrapped one is another file's, such as a chunk's.
		err = pathErr.Err
	}
	return []error{&fault{input.Name, earlier, err}}
}

// Reached keeps of a reading's error the faults of the first few faulty inputs, and all that is no input's fault.
// The reader runs ahead, so it may or may not have met those that lie past the place where decoding stopped.
func Reached(err error, faulty int) (reached error, leftOut bool) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var parts []error
		for _, part := range joined.Unwrap() {
			kept, out := Reached(part, faulty)
			parts, leftOut = append(parts, kept), leftOut || out
		}
		return errors.Join(parts...), leftOut
	}
	if f, ok := errors.AsType[*fault](err); ok && f.earlier >= faulty {
		return nil, true
	}
	return err, false
}
