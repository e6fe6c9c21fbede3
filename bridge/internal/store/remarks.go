package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// The kinds of remark.
const (
	Wrote    = "wrote"
	Replied  = "replied"
	Resolved = "resolved"
	Reopened = "reopened"
)

// Remark is one step in a note's thread.
type Remark struct {
	// Place orders a board's remarks. The store sets it.
	Place     int
	Note      string
	Kind      string
	Author    string
	Text      string
	CreatedAt time.Time
}

// AddReply adds a reply, unless its note has limit of them.
func (s *Store) AddReply(ctx context.Context, board string, r Remark, limit int) error {
	return s.changeNotes(ctx, board, func(tx *sql.Tx, place int) error {
		var replies int
		if err := scan(tx.QueryRowContext(ctx, `SELECT (SELECT COUNT(*) FROM remarks WHERE note = $2 AND kind = $3)
			FROM notes WHERE board = $1 AND id = $2`, board, r.Note, Replied), &replies); err != nil {
			return err
		}
		if replies >= limit {
			return ErrFull
		}
		r.Place, r.Kind = place, Replied
		return addRemark(ctx, tx, board, r)
	})
}

// Resolve resolves or reopens the remark's note. Of a note's changes of mind only the last is kept.
func (s *Store) Resolve(ctx context.Context, board string, r Remark, resolved bool) error {
	return s.changeNotes(ctx, board, func(tx *sql.Tx, place int) error {
		err := scan(tx.QueryRowContext(ctx, `UPDATE notes SET resolved = $3 WHERE board = $1 AND id = $2 AND resolved <> $3 RETURNING id`,
			board, r.Note, resolved), new(string))
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM remarks WHERE note = $1 AND kind IN ($2, $3)`, r.Note, Resolved, Reopened); err != nil {
			return err
		}
		if r.Place, r.Kind = place, Reopened; resolved {
			r.Kind = Resolved
		}
		return addRemark(ctx, tx, board, r)
	})
}

// Replies returns those on a board, the oldest first, or with an id those to that note.
func (s *Store) Replies(ctx context.Context, board, note string) ([]Remark, error) {
	return list(ctx, s.readers, scanRemark, selectRemarks+`AND kind = $2 AND ($3 = '' OR note = $3) ORDER BY place`, board, Replied, note)
}

// Unheard returns the oldest remarks that a session was not yet told of, but none by the author named.
func (s *Store) Unheard(ctx context.Context, board, session, except string, limit int) ([]Remark, error) {
	return list(ctx, s.readers, scanRemark, selectRemarks+`AND place > (SELECT heard FROM grants WHERE id = $2) AND author <> $3
		ORDER BY place LIMIT $4`, board, session, except, limit)
}

// SetHeard records that a session was told of the remarks up to a place. Sessions that are minted later start from there.
func (s *Store) SetHeard(ctx context.Context, board, session string, place int) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `UPDATE boards SET heard = $2 WHERE id = $1 AND heard < $2 AND activity >= $2`, board, place); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `UPDATE grants SET heard = $3 WHERE id = $2 AND heard < $3
			AND $3 <= (SELECT activity FROM boards WHERE id = $1)`, board, session, place)
		return err
	})
}

const selectRemarks = `SELECT place, note, kind, author, words, created_at FROM remarks WHERE board = $1 `

func scanRemark(rows *sql.Rows) (Remark, error) {
	var r Remark
	var created int64
	err := rows.Scan(&r.Place, &r.Note, &r.Kind, &r.Author, &r.Text, &created)
	r.CreatedAt = time.UnixMicro(created)
	return r, err
}

func addRemark(ctx context.Context, tx *sql.Tx, board string, r Remark) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO remarks (board, place, note, kind, author, words, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		board, r.Place, r.Note, r.Kind, r.Author, append([]byte{}, r.Text...), r.CreatedAt.UnixMicro())
	return err
}
