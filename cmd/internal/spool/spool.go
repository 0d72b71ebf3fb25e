// Package spool makes one output of several that are written at the same time.
package spool

import (
	"bytes"
	"errors"
	"io"
	"sync"
)

// MaxHeld is the most bytes that a Spool holds. A writer that has more waits.
const MaxHeld = 4 << 20

var errDiscarded = errors.New("the output is no longer wanted")

// A Spool holds back what is written to some writers, in order, until it is released or discarded.
type Spool struct {
	// decided is closed by Release and Discard.
	decided chan struct{}

	mutex    sync.Mutex
	held     []piece
	size     int
	released bool
	err      error
}

type piece struct {
	to   io.Writer
	text []byte
}

// New gives an empty Spool. Exactly one of Release and Discard must be called on it.
func New() *Spool { return &Spool{decided: make(chan struct{})} }

// To gives a writer that reaches w by way of the Spool.
func (s *Spool) To(w io.Writer) io.Writer { return spooled{s, w} }

type spooled struct {
	*Spool
	to io.Writer
}

func (s spooled) Write(text []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.released && s.size+len(text) <= MaxHeld {
		s.held, s.size = append(s.held, piece{s.to, bytes.Clone(text)}), s.size+len(text)
		return len(text), nil
	}
	s.mutex.Unlock()
	<-s.decided
	s.mutex.Lock()
	if s.pass(piece{s.to, text}); s.err != nil {
		return 0, s.err
	}
	return len(text), nil
}

func (s *Spool) pass(p piece) {
	if s.err == nil {
		_, s.err = p.to.Write(p.text)
	}
}

// Release writes what is held, and lets all that follows pass.
func (s *Spool) Release() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, p := range s.held {
		s.pass(p)
	}
	s.held, s.released = nil, true
	close(s.decided)
}

// Discard drops what is held, and makes all further writes fail.
func (s *Spool) Discard() {
	s.mutex.Lock()
	s.err = errDiscarded
	s.mutex.Unlock()
	s.Release()
}

// Err is the first error in writing.
func (s *Spool) Err() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err
}
