package service

import (
	"context"
	"sync"
	"sync/atomic"
)

// turns lets one call at a time read a board from its source, or write it.
type turns struct {
	mu     sync.Mutex
	boards map[string]*turn
}

type turn struct {
	callers int // guarded by turns.mu
	held    chan struct{}
	begun   atomic.Uint64
	// ended numbers the read that gave snapshot and err. All three are guarded by held.
	ended    uint64
	snapshot Snapshot
	err      error
}

// read shares one reading among all who waited for it to begin. None gets one that began before it asked, which
// could miss a change that it has just made.
func (ts *turns) read(ctx context.Context, id string, read func() (Snapshot, error)) (Snapshot, error) {
	t, leave := ts.join(id)
	defer leave()
	arrived := t.begun.Load()
	if err := t.take(ctx); err != nil {
		return Snapshot{}, err
	}
	defer t.release()
	if t.ended > arrived {
		return t.snapshot, t.err
	}
	number := t.begun.Add(1)
	snapshot, err := read()
	if ctx.Err() == nil {
		t.ended, t.snapshot, t.err = number, snapshot, err
	}
	return snapshot, err
}

func (ts *turns) write(ctx context.Context, id string, write func() (Revision, error)) (Revision, error) {
	t, leave := ts.join(id)
	defer leave()
	if err := t.take(ctx); err != nil {
		return Revision{}, err
	}
	defer t.release()
	return write()
}

func (ts *turns) join(id string) (t *turn, leave func()) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t = ts.boards[id]; t == nil {
		t = &turn{held: make(chan struct{}, 1)}
		ts.boards[id] = t
	}
	t.callers++
	return t, func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		if t.callers--; t.callers == 0 {
			delete(ts.boards, id)
		}
	}
}

func (t *turn) take(ctx context.Context) error {
	select {
	case t.held <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t *turn) release() { <-t.held }
