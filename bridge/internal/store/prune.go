package store

import (
	"context"
	"database/sql"
	"math"
	"time"
)

// Retention says what is old: what was made more than For ago, or is not among its board's Last newest. 0 is no bound.
type Retention struct {
	For  time.Duration
	Last int
}

// Pruned counts what was removed.
type Pruned struct{ Shots, Versions, Files, Grants int64 }

const (
	liveSession = `SELECT 1 FROM grants g WHERE g.board = $1 AND g.kind = 'session' AND NOT g.revoked AND g.expires_at > $4`

	pruneShots = `DELETE FROM shots WHERE board = $1
		AND (created_at < $2 OR id NOT IN (SELECT id FROM shots WHERE board = $1 ORDER BY created_at DESC LIMIT $3))
		AND id NOT IN (SELECT shot FROM notes WHERE board = $1)
		AND NOT EXISTS (` + liveSession + ` AND g.created_at <= shots.created_at)`

	pruneVersions = `DELETE FROM versions WHERE board = $1 AND version < (SELECT version FROM boards WHERE id = $1)
		AND (created_at < $2 OR version <= (SELECT version FROM boards WHERE id = $1) - $3)
		AND version NOT IN (SELECT version FROM notes WHERE board = $1)
		AND version NOT IN (SELECT version FROM shots WHERE board = $1)
		AND NOT EXISTS (` + liveSession + ` AND g.first_version <= versions.version)`

	pruneFiles = `DELETE FROM files WHERE NOT EXISTS (SELECT 1 FROM shown_files s WHERE s.board = files.board AND s.name = files.name)
		AND NOT EXISTS (SELECT 1 FROM uploads u WHERE u.board = files.board AND u.name = files.name AND u.created_at >= $1)`
)

// Prune removes expired grants, and old shots and versions, and files that no version shows. It spares a board's current
// version, what a note cites, the version that a kept shot shows, and all that a live session may look back on.
func (s *Store) Prune(ctx context.Context, keep Retention, now time.Time) (Pruned, error) {
	var pruned Pruned
	cutoff, last := int64(0), math.MaxInt32
	if keep.For > 0 {
		cutoff = now.Add(-keep.For).UnixMicro()
	}
	if keep.Last > 0 {
		last = keep.Last
	}
	ids, err := list(ctx, s.readers, scanOne[string], `SELECT id FROM boards`)
	if err != nil {
		return pruned, err
	}
	// One board at a time, so that other writes get their turn.
	for _, id := range ids {
		if err := s.transact(ctx, func(tx *sql.Tx) error {
			// Locks the board's row, so no note can come to cite what is going.
			if _, err := tx.ExecContext(ctx, `UPDATE boards SET activity = activity WHERE id = $1`, id); err != nil {
				return err
			}
			if err := remove(ctx, tx, &pruned.Shots, pruneShots, id, cutoff, last, now.UnixMicro()); err != nil {
				return err
			}
			return remove(ctx, tx, &pruned.Versions, pruneVersions, id, cutoff, last, now.UnixMicro())
		}); err != nil {
			return pruned, err
		}
	}
	err = s.transact(ctx, func(tx *sql.Tx) error {
		if err := remove(ctx, tx, &pruned.Files, pruneFiles, cutoff); err != nil {
			return err
		}
		return remove(ctx, tx, &pruned.Grants, `DELETE FROM grants WHERE expires_at < $1`, now.UnixMicro())
	})
	return pruned, err
}

func remove(ctx context.Context, tx *sql.Tx, total *int64, statement string, args ...any) error {
	result, err := tx.ExecContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	count, err := result.RowsAffected()
	*total += count
	return err
}
