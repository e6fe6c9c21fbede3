package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Revision names one state of a board. The digest tells apart the versions of a board that was deleted and stored again.
// The zero Revision stands for a board that does not exist.
type Revision struct {
	Version int
	Digest  string
}

// Latest returns a board's current revision.
func (s *Store) Latest(ctx context.Context, board string) (Revision, error) {
	var r Revision
	err := scan(s.readers.QueryRowContext(ctx,
		`SELECT version, digest FROM versions WHERE board = $1 ORDER BY version DESC LIMIT 1`, board), &r.Version, &r.Digest)
	return r, err
}

// Document returns one version of a board.
func (s *Store) Document(ctx context.Context, board string, version int) (Revision, []byte, error) {
	r := Revision{Version: version}
	var document []byte
	err := scan(s.readers.QueryRowContext(ctx,
		`SELECT digest, document FROM versions WHERE board = $1 AND version = $2`, board, version), &r.Digest, &document)
	return r, document, err
}

// NewVersion is a document on its way into the store.
type NewVersion struct {
	Board     string
	Digest    string
	Document  []byte
	CreatedAt time.Time
}

// AddVersion stores a board's next version, unless accept refuses the revision that it would replace.
func (s *Store) AddVersion(ctx context.Context, v NewVersion, accept func(replaced Revision) error) (Revision, error) {
	added := Revision{Digest: v.Digest}
	err := s.transact(ctx, func(tx *sql.Tx) error {
		// Counting first locks the board's row against other writers.
		if err := scan(tx.QueryRowContext(ctx, `INSERT INTO boards (id, version) VALUES ($1, 1)
			ON CONFLICT (id) DO UPDATE SET version = boards.version + 1 RETURNING version`, v.Board), &added.Version); err != nil {
			return err
		}
		replaced := Revision{Version: added.Version - 1}
		err := scan(tx.QueryRowContext(ctx,
			`SELECT digest FROM versions WHERE board = $1 AND version = $2`, v.Board, replaced.Version), &replaced.Digest)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		if err := accept(replaced); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO versions (board, version, digest, created_at, document) VALUES ($1, $2, $3, $4, $5)`,
			v.Board, added.Version, v.Digest, v.CreatedAt.UnixMicro(), v.Document)
		return err
	})
	return added, err
}

// DeleteBoard removes a board with its versions, shots and notes.
func (s *Store) DeleteBoard(ctx context.Context, board string) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := scan(tx.QueryRowContext(ctx, `DELETE FROM boards WHERE id = $1 RETURNING id`, board), new(string)); err != nil {
			return err
		}
		// A board stored under this id counts from 1 again, and all of it is newer than these grants.
		_, err := tx.ExecContext(ctx, `UPDATE grants SET first_version = 0, heard = 0 WHERE board = $1`, board)
		return err
	})
}

// CountBoards returns how many boards are stored.
func (s *Store) CountBoards(ctx context.Context) (int, error) {
	var count int
	err := scan(s.readers.QueryRowContext(ctx, `SELECT COUNT(*) FROM boards`), &count)
	return count, err
}
