package store

import (
	"context"
	"database/sql"
	"time"
)

// Grant is the record of a session or view: what its token cannot carry because it changes, or is not its holder's business.
type Grant struct {
	ID    string
	Kind  string
	Board string
	// FirstVersion is the board's version when the grant was minted, or 0. The store sets it.
	FirstVersion int
	ShotLimit    int
	ShotsUsed    int
	Revoked      bool
	CreatedAt    time.Time
	ExpiresAt    time.Time
}

// AddGrants stores all of the grants or none.
func (s *Store) AddGrants(ctx context.Context, grants ...Grant) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		for _, g := range grants {
			if _, err := tx.ExecContext(ctx, `INSERT INTO grants (id, kind, board, first_version, heard, shot_limit, created_at, expires_at)
				VALUES ($1, $2, $3, COALESCE((SELECT version FROM boards WHERE id = $3), 0),
					COALESCE((SELECT heard FROM boards WHERE id = $3), 0), $4, $5, $6)`,
				g.ID, g.Kind, g.Board, g.ShotLimit, g.CreatedAt.UnixMicro(), g.ExpiresAt.UnixMicro()); err != nil {
				return err
			}
		}
		return nil
	})
}

// Grant returns the grant with this id.
func (s *Store) Grant(ctx context.Context, id string) (Grant, error) {
	g := Grant{ID: id}
	var created, expires int64
	err := scan(s.readers.QueryRowContext(ctx,
		`SELECT kind, board, first_version, shot_limit, shots_used, revoked, created_at, expires_at FROM grants WHERE id = $1`, id),
		&g.Kind, &g.Board, &g.FirstVersion, &g.ShotLimit, &g.ShotsUsed, &g.Revoked, &created, &expires)
	g.CreatedAt, g.ExpiresAt = time.UnixMicro(created), time.UnixMicro(expires)
	return g, err
}

// Revoke ends a grant for good.
func (s *Store) Revoke(ctx context.Context, kind, id string) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		return scan(tx.QueryRowContext(ctx, `UPDATE grants SET revoked = TRUE WHERE id = $1 AND kind = $2 RETURNING id`, id, kind), new(string))
	})
}

// Refill gives a session its whole budget again if it has taken no shot since then.
func (s *Store) Refill(ctx context.Context, id string, since time.Time) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE grants SET shots_used = 0 WHERE id = $1 AND shots_used > 0
			AND NOT EXISTS (SELECT 1 FROM shots WHERE session = $1 AND created_at > $2)`, id, since.UnixMicro())
		return err
	})
}

// SessionWithShots returns the id of the newest session on a board that could still take a shot.
func (s *Store) SessionWithShots(ctx context.Context, board string, now time.Time) (string, error) {
	var id string
	err := scan(s.readers.QueryRowContext(ctx, `SELECT id FROM grants WHERE board = $1 AND shots_used < shot_limit AND NOT revoked
		AND expires_at > $2 ORDER BY created_at DESC LIMIT 1`, board, now.UnixMicro()), &id)
	return id, err
}
