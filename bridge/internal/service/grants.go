package service

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/store"
	"boardshot/bridge/internal/tokens"
)

const (
	day          = 24 * time.Hour
	sessionTTL   = time.Hour
	viewTTL      = 7 * day
	maxTTL       = 366 * day
	defaultShots = 5
)

// MintRequest asks for a session or a view. A view has no shots.
type MintRequest struct {
	Board  string `json:"board"`
	Shots  *int   `json:"shots"`
	TTL    string `json:"ttl"`
	Access string `json:"access"`
}

// Minted is a new session or view.
type Minted struct {
	ID        string
	Token     string
	ExpiresAt time.Time
}

// MintSession makes an agent's session, and a read view of the same board that lasts at least as long.
func (s *Service) MintSession(ctx context.Context, c Caller, r MintRequest) (session, view Minted, err error) {
	if err := c.May(MintToken); err != nil {
		return session, view, err
	}
	access, ttl, err := r.terms(s.source, sessionTTL)
	if err != nil {
		return session, view, err
	}
	limit := defaultShots
	if r.Shots != nil {
		limit = *r.Shots
	}
	if limit < 0 {
		return session, view, Errorf(Invalid, "shots must be 0 or more, not %d.", limit)
	}
	s.catchUp(ctx, r.Board)
	sessionGrant, viewGrant := newGrant(tokens.Session, r.Board, ttl), newGrant(tokens.View, r.Board, max(ttl, viewTTL))
	sessionGrant.ShotLimit = limit
	if session, err = s.sign(sessionGrant, access); err != nil {
		return session, view, err
	}
	if view, err = s.sign(viewGrant, tokens.Read); err != nil {
		return session, view, err
	}
	return session, view, s.store.AddGrants(ctx, sessionGrant, viewGrant)
}

// catchUp keeps a new session from starting at content that has since been taken off the board, where it lives.
func (s *Service) catchUp(ctx context.Context, board string) {
	if _, err := s.store.Latest(ctx, board); err == nil && s.source.External() {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		_, _ = s.current(ctx, board) // a session is minted while the source is down too
	}
}

// MintView makes a person's view.
func (s *Service) MintView(ctx context.Context, c Caller, r MintRequest) (Minted, error) {
	if err := c.May(MintToken); err != nil {
		return Minted{}, err
	}
	access, ttl, err := r.terms(s.source, viewTTL)
	if err != nil {
		return Minted{}, err
	}
	grant := newGrant(tokens.View, r.Board, ttl)
	if err := s.store.AddGrants(ctx, grant); err != nil {
		return Minted{}, err
	}
	return s.sign(grant, access)
}

// Revoke ends a session or view.
func (s *Service) Revoke(ctx context.Context, c Caller, kind tokens.Kind, id string) error {
	if err := c.mayRevoke(kind, id); err != nil {
		return err
	}
	err := s.store.Revoke(ctx, string(kind), id)
	if errors.Is(err, store.ErrNotFound) {
		return Errorf(NotFound, "There is no %s with this id. Use the id that came with its token.", kind)
	}
	return err
}

func newGrant(kind tokens.Kind, board string, ttl time.Duration) store.Grant {
	now := time.Now()
	// A JWT counts whole seconds; rounding up keeps a short token from being born expired.
	expiry := now.Add(ttl + time.Second - 1).Truncate(time.Second).UTC()
	return store.Grant{ID: newID(), Kind: string(kind), Board: board, CreatedAt: now, ExpiresAt: expiry}
}

func (s *Service) sign(g store.Grant, access tokens.Access) (Minted, error) {
	token, err := s.keys.Sign(tokens.Claims{ID: g.ID, Board: g.Board, Kind: tokens.Kind(g.Kind), Access: access, ExpiresAt: g.ExpiresAt})
	return Minted{ID: g.ID, Token: token, ExpiresAt: g.ExpiresAt}, err
}

// terms also settles the spelling of the board's id.
func (r *MintRequest) terms(from source.Source, defaultTTL time.Duration) (tokens.Access, time.Duration, error) {
	if r.Board == "" {
		return "", 0, Errorf(Invalid, `board is missing. Name the board that the token is for: {"board":"ID"}.`)
	}
	var err error
	if r.Board, err = from.ID(r.Board); err != nil {
		return "", 0, err
	}
	access := cmp.Or(tokens.Access(strings.ToLower(strings.TrimSpace(r.Access))), tokens.Read)
	if access != tokens.Read && access != tokens.Edit {
		return "", 0, Errorf(Invalid, `access must be "read" or "edit", not %.40q.`, r.Access)
	}
	if r.TTL == "" {
		return access, defaultTTL, nil
	}
	seconds := parseSeconds(strings.ToLower(strings.ReplaceAll(r.TTL, " ", "")))
	switch {
	case seconds > maxTTL.Seconds():
		return "", 0, Errorf(Invalid, "ttl can be at most %d days.", maxTTL/day)
	case seconds > 0:
		return access, time.Duration(seconds * float64(time.Second)), nil
	}
	return "", 0, Errorf(Invalid, `ttl must be a positive time such as "30m", "1h", "7d" or a number of seconds, not %.40q.`, r.TTL)
}

// parseSeconds returns 0 for what it cannot read.
func parseSeconds(text string) float64 {
	if duration, err := time.ParseDuration(text); err == nil {
		return duration.Seconds()
	}
	text, inDays := strings.CutSuffix(text, "d")
	number, _ := strconv.ParseFloat(text, 64)
	if inDays {
		return number * day.Seconds()
	}
	return number
}
