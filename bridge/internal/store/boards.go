package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"boardshot/boards"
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

// Report returns the report that a version came with.
func (s *Store) Report(ctx context.Context, board string, version int) ([]byte, error) {
	var report []byte
	err := scan(s.readers.QueryRowContext(ctx, `SELECT report FROM versions WHERE board = $1 AND version = $2 AND report IS NOT NULL`,
		board, version), &report)
	return report, err
}

// NewVersion is a document on its way into the store.
type NewVersion struct {
	Board       string
	Digest      string
	Document    []byte
	Attachments map[string]*boards.Attachment
	// Report comes with a look at an app's page.
	Report    []byte
	CreatedAt time.Time
}

// AddVersion stores a board's next version, unless accept refuses the revision that it would replace.
// accept runs last, so that little can fail after it.
func (s *Store) AddVersion(ctx context.Context, v NewVersion, accept func(replaced Revision) error) (Revision, error) {
	added := Revision{Digest: v.Digest}
	links, err := encodeLinks(v.Attachments)
	if err != nil {
		return Revision{}, err
	}
	err = s.transact(ctx, func(tx *sql.Tx) error {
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
		if _, err := tx.ExecContext(ctx, `INSERT INTO versions (board, version, digest, created_at, links, report, document)
			VALUES ($1, $2, $3, $4, $5, $6, $7)`, v.Board, added.Version, v.Digest, v.CreatedAt.UnixMicro(), links, v.Report, v.Document); err != nil {
			return err
		}
		if err := keepFiles(ctx, tx, v.Board, added.Version, v.Attachments); err != nil {
			return err
		}
		return accept(replaced)
	})
	return added, err
}

// DeleteBoard removes a board with its versions, files, shots and notes.
func (s *Store) DeleteBoard(ctx context.Context, board string) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := scan(tx.QueryRowContext(ctx, `DELETE FROM boards WHERE id = $1 RETURNING id`, board), new(string)); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM files WHERE board = $1`, board); err != nil {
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
