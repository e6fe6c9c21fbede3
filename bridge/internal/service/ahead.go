package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
	"boardshot/shots"
)

// aheadDelay lets a burst of edits end, and an agent that looks straight away go first.
const aheadDelay = 50 * time.Millisecond

// ahead has an entry for each board that is to be shot ahead, with the time from which that is due. It is zero while under way.
type ahead struct {
	mu  sync.Mutex
	due map[string]time.Time
}

// shootAheadSoon prepares the picture that a live session is likely to ask for next. It records and charges nothing.
func (s *Service) shootAheadSoon(board string) {
	a := &s.ahead
	a.mu.Lock()
	defer a.mu.Unlock()
	_, running := a.due[board]
	if s.app != nil || s.life.Err() != nil {
		return
	}
	if a.due[board] = time.Now().Add(aheadDelay); running {
		return
	}
	s.background.Go(func() {
		for a.await(s.life, board) {
			if err := s.shootAhead(s.life, board); err != nil {
				s.logger.Debug("no picture was prepared", "board", board, "error", err)
			}
		}
	})
}

// await reports false, and forgets the board, if nothing more is due.
func (a *ahead) await(ctx context.Context, board string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	for wait := time.Until(a.due[board]); wait > 0; wait = time.Until(a.due[board]) {
		a.mu.Unlock()
		time.Sleep(wait)
		a.mu.Lock()
	}
	if a.due[board].IsZero() || ctx.Err() != nil {
		delete(a.due, board)
		return false
	}
	a.due[board] = time.Time{}
	return true
}

func (a *ahead) cancel(board string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if _, pending := a.due[board]; pending {
		a.due[board] = time.Time{}
	}
}

func (s *Service) shootAhead(ctx context.Context, board string) error {
	session, err := s.store.SessionWithShots(ctx, board, time.Now())
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	current, err := s.current(ctx, board)
	if err != nil {
		return err
	}
	last, _ := s.lastShots.Get(session)
	result, err := s.camera.Prepare(ctx, shots.Subject{Name: board, Board: current.Board}, last.request)
	if result != nil && last.id != "" {
		s.diffSince(ctx, Caller{kind: tokens.Admin, board: board, grant: store.Grant{ID: session}}, last.id, current, result)
	}
	return err
}
