package store

import (
	"context"
	"database/sql"
	"errors"
)

// Case is what a verdict is about: one revision of a board under one configuration of the camera.
type Case struct {
	Board         string
	Revision      Revision
	Configuration string
}

// Gravity returns the highest that was recorded for a case, or 0.
func (s *Store) Gravity(ctx context.Context, c Case) (int, error) {
	var gravity int
	err := scan(s.readers.QueryRowContext(ctx, `SELECT gravity FROM verdicts JOIN versions USING (board, version)
		WHERE board = $1 AND version = $2 AND digest = $3 AND configuration = $4`,
		c.Board, c.Revision.Version, c.Revision.Digest, c.Configuration), &gravity)
	if errors.Is(err, ErrNotFound) {
		return 0, nil
	}
	return gravity, err
}

// RaiseGravity records a gravity unless a higher one is known, and returns the one that stands.
// For a revision that was deleted meanwhile it records nothing.
func (s *Store) RaiseGravity(ctx context.Context, c Case, gravity int) (int, error) {
	// Most looks bring no news, and need not wait for the disk.
	if known, err := s.Gravity(ctx, c); err != nil || known >= gravity {
		return known, err
	}
	err := s.transact(ctx, func(tx *sql.Tx) error { return raiseGravity(ctx, tx, c, &gravity) })
	if errors.Is(err, ErrNotFound) {
		return gravity, nil
	}
	return gravity, err
}

func raiseGravity(ctx context.Context, tx *sql.Tx, c Case, gravity *int) error {
	return scan(tx.QueryRowContext(ctx, `INSERT INTO verdicts (board, version, configuration, gravity)
		SELECT board, version, $4, $5 FROM versions WHERE board = $1 AND version = $2 AND digest = $3
		ON CONFLICT (board, version, configuration) DO UPDATE
		SET gravity = CASE WHEN excluded.gravity > verdicts.gravity THEN excluded.gravity ELSE verdicts.gravity END
		RETURNING gravity`, c.Board, c.Revision.Version, c.Revision.Digest, c.Configuration, *gravity), gravity)
}
