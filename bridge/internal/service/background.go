package service

import (
	"cmp"
	"context"
	"time"

	"boardshot/bridge/internal/store"
)

const pruneInterval = 10 * time.Minute

// StartPruning removes what is old, now and then every pruneInterval, until Close.
func (s *Service) StartPruning(keep store.Retention) {
	s.background.Go(func() {
		for s.life.Err() == nil {
			s.followOpenTrails(s.life)
			pruned, err := s.store.Prune(s.life, keep, time.Now())
			if err != nil && s.life.Err() == nil {
				s.logger.Warn("pruning failed, and will be tried again", "error", err)
			} else if pruned != (store.Pruned{}) {
				s.logger.Info("pruned", "shots", pruned.Shots, "versions", pruned.Versions, "files", pruned.Files, "grants", pruned.Grants)
			}
			select {
			case <-time.After(pruneInterval):
			case <-s.life.Done():
			}
		}
	})
}

// followOpenTrails learns in which version each fault went before that version can be pruned, though nobody has asked.
func (s *Service) followOpenTrails(ctx context.Context) {
	ids, err := s.store.BoardsWithOpenTrails(ctx)
	for _, id := range ids {
		err = cmp.Or(err, s.follow(ctx, id))
	}
	if err != nil && ctx.Err() == nil {
		s.logger.Warn("notes wait to learn whether their faults stand", "error", err)
	}
}

// Close ends the watches and waits for the work in the background.
func (s *Service) Close() {
	s.EndWatches()
	// Under these locks no work is just starting.
	s.followers.mu.Lock()
	s.ahead.mu.Lock()
	s.endLife()
	s.ahead.mu.Unlock()
	s.followers.mu.Unlock()
	s.background.Wait()
}

// shared runs work once for all who ask under a key at the same time. One who hangs up does not end it for the others.
func shared[T any](ctx context.Context, s *Service, key string, work func(context.Context) (T, error)) (T, error) {
	select {
	case result := <-s.flights.DoChan(key, func() (any, error) { return work(s.life) }):
		value, _ := result.Val.(T)
		return value, result.Err
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}
