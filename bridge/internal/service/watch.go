package service

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
	"boardshot/shots"
)

const (
	// pollInterval bounds how late a watcher hears of what another sidecar did.
	pollInterval        = time.Second
	maxWatchers         = 1000
	maxWatchersPerToken = 100
)

// State is where a board stands. Notes and Shots change whenever that list would read differently.
type State struct {
	Version int           `json:"version"`
	Verdict shots.Verdict `json:"verdict"`
	Notes   string        `json:"notes"`
	Shots   string        `json:"shots"`
}

// Ending is why a link is over for good.
type Ending string

// The endings.
const (
	Expired Ending = "expired"
	Revoked Ending = "revoked"
	Deleted Ending = "deleted"
)

// Watch tells the state of the caller's board at once, whenever it may have changed, and at least every pollInterval.
// It returns no Ending if it was only interrupted, and the caller may watch again.
func (s *Service) Watch(ctx context.Context, c Caller, tell func(State) error) (Ending, error) {
	first, err := s.evidence(ctx, c)
	if err != nil {
		return "", err
	}
	w, err := s.watchers.join(c)
	if err != nil {
		return "", err
	}
	defer s.watchers.leave(w)
	s.pollWhileWatched(c.board)
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for seen := first.Revision; ; {
		if w.gone.Load() {
			return Deleted, nil
		}
		state, ending, err := s.state(ctx, c, &seen)
		if ending != "" || err != nil {
			return ending, err
		}
		if err := tell(state); err != nil {
			return "", err
		}
		select {
		case <-w.woken:
		case <-poll.C:
		case <-ctx.Done():
			return "", nil
		case <-s.watchers.ended:
			return "", nil
		}
	}
}

// EndWatches interrupts every watch, now and from now on.
func (s *Service) EndWatches() { s.watchers.end() }

// state moves seen on to the current revision.
func (s *Service) state(ctx context.Context, c Caller, seen *Revision) (State, Ending, error) {
	if c.kind != tokens.Admin {
		if !time.Now().Before(c.grant.ExpiresAt) {
			return State{}, Expired, nil
		}
		if grant, err := s.store.Grant(ctx, c.grant.ID); err != nil {
			return State{}, "", err
		} else if grant.Revoked {
			return State{}, Revoked, nil
		}
	}
	latest, err := s.store.Latest(ctx, c.board)
	// A board that was deleted and stored again counts from 1 again.
	if errors.Is(err, store.ErrNotFound) || err == nil && latest != *seen && latest.Version <= seen.Version {
		return State{}, Deleted, nil
	} else if err != nil {
		return State{}, "", err
	}
	*seen = latest
	gravity, err := s.store.Gravity(ctx, s.caseOf(c, latest))
	if err != nil {
		return State{}, "", err
	}
	if s.visits.areRunning(c.board) {
		gravity = 0
	}
	notes, shotList, err := s.store.Marks(ctx, c.board)
	// A new version puts every note's fault in doubt.
	return State{latest.Version, byGravity()[gravity], fmt.Sprintf("%s.%d", notes, latest.Version), shotList}, "", err
}

type watcher struct {
	board, grant string
	woken        chan struct{}
	// gone says that the board's source no longer has it.
	gone atomic.Bool
}

// watchers are the watches of this process.
type watchers struct {
	mu     sync.Mutex
	all    map[*watcher]bool
	polled map[string]bool
	ended  chan struct{}
	end    func()
}

func newWatchers() *watchers {
	ended := make(chan struct{})
	return &watchers{all: map[*watcher]bool{}, polled: map[string]bool{}, ended: ended, end: sync.OnceFunc(func() { close(ended) })}
}

func (ws *watchers) join(c Caller) (*watcher, error) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	own := 0
	for w := range ws.all {
		if w.grant == c.grant.ID {
			own++
		}
	}
	if len(ws.all) >= maxWatchers || own >= maxWatchersPerToken {
		refusal := Errorf(RateLimited, "A sidecar keeps %d event streams open, %d for one token. Close one, then try again.", maxWatchers, maxWatchersPerToken)
		refusal.RetryAfter = 5 * time.Second
		return nil, refusal
	}
	w := &watcher{board: c.board, grant: c.grant.ID, woken: make(chan struct{}, 1)}
	ws.all[w] = true
	return w, nil
}

func (ws *watchers) leave(w *watcher) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	delete(ws.all, w)
}

// wake has a board's watchers look now.
func (ws *watchers) wake(board string) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for w := range ws.all {
		if w.board != board {
			continue
		}
		select {
		case w.woken <- struct{}{}:
		default:
		}
	}
}
