package service

import (
	"context"
	"sync"
	"time"

	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
)

const (
	// localGrant is the stored kind of a Local's sessions. They last as long as the process, so pruning does not spare
	// their past as it does a minted session's.
	localGrant = "local"
	refillWait = 10 * time.Minute
)

// Local gives the one agent of a process that has no tokens a session on each board that it names.
type Local struct {
	service *Service
	access  tokens.Access
	shots   int

	mu     sync.Mutex
	grants map[string]string
}

// NewLocal gives each board so many shots, and as many again after refillWait without one.
func (s *Service) NewLocal(access tokens.Access, shots int) *Local {
	return &Local{service: s, access: access, shots: shots, grants: map[string]string{}}
}

// Caller returns the session on a board.
func (l *Local) Caller(ctx context.Context, board string, now time.Time) (Caller, error) {
	s := l.service
	board, err := s.source.ID(board)
	if err != nil {
		return Caller{}, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.grants[board] == "" {
		grant := store.Grant{ID: newID(), Kind: localGrant, Board: board, ShotLimit: l.shots, CreatedAt: now, ExpiresAt: now.Add(100 * maxTTL)}
		if err := s.store.AddGrants(ctx, grant); err != nil {
			return Caller{}, err
		}
		l.grants[board] = grant.ID
	}
	if err := s.store.Refill(ctx, l.grants[board], now.Add(-refillWait)); err != nil {
		return Caller{}, err
	}
	grant, err := s.liveGrant(ctx, l.grants[board])
	return Caller{kind: tokens.Session, access: l.access, board: board, grant: grant}, err
}
