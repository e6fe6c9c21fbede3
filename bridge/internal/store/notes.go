package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"boardshot/boards/geom"
)

// ErrFull says that a grant has written all the notes that it may, or that a note has all the replies that it may.
var ErrFull = errors.New("no room for more")

// Note is words about one version of a board.
type Note struct {
	ID      string
	Board   string
	Version int
	// Grant wrote it. It is empty for the admin.
	Grant     string
	Author    string
	Text      string
	Shot      string
	Target    Target
	Trail     Trail
	Sticky    string
	Resolved  bool
	CreatedAt time.Time
}

// Target is what a note points at. The zero Target is the whole board.
type Target struct {
	Element string    `json:"element,omitempty"`
	Finding string    `json:"finding,omitempty"`
	Box     geom.Rect `json:"box,omitzero"`
}

// Trail is what became of the findings that a note is about.
type Trail struct {
	Faults []string
	// Judged is the newest version for which the rest is known, or 0 while Faults is not.
	Judged int
	// GoneIn is the version in which the last of them went, or 0.
	GoneIn int
}

// AddNote stores a note about a revision that is still kept, unless its grant has written limit notes.
func (s *Store) AddNote(ctx context.Context, n Note, digest string, limit int) error {
	target, faults, err := encodeSubject(n)
	if err != nil {
		return err
	}
	return s.changeNotes(ctx, n.Board, func(tx *sql.Tx, place int) error {
		var written int
		if err := scan(tx.QueryRowContext(ctx, `SELECT (SELECT COUNT(*) FROM notes WHERE grant_id = $4 AND grant_id <> '')
			FROM versions WHERE board = $1 AND version = $2 AND digest = $3 AND ($5 = '' OR EXISTS (SELECT 1 FROM shots WHERE id = $5))`,
			n.Board, n.Version, digest, n.Grant, n.Shot), &written); err != nil {
			return err
		}
		if written >= limit {
			return ErrFull
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO notes (id, board, version, place, grant_id, author, words, shot, target, faults, judged, created_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
			n.ID, n.Board, n.Version, place, n.Grant, n.Author, []byte(n.Text), n.Shot, target, faults, n.Trail.Judged, n.CreatedAt.UnixMicro()); err != nil {
			return err
		}
		return addRemark(ctx, tx, n.Board, Remark{Place: place, Note: n.ID, Kind: Wrote, Author: n.Author, Text: n.Text, CreatedAt: n.CreatedAt})
	})
}

// Notes returns a board's notes, the oldest first, or with an id that one alone.
func (s *Store) Notes(ctx context.Context, board, id string) ([]Note, error) {
	return list(ctx, s.readers, func(rows *sql.Rows) (Note, error) {
		n := Note{Board: board}
		var created int64
		var target, faults []byte
		if err := rows.Scan(&n.ID, &n.Version, &n.Grant, &n.Author, &n.Text, &n.Shot, &target, &faults,
			&n.Trail.Judged, &n.Trail.GoneIn, &n.Sticky, &n.Resolved, &created); err != nil {
			return n, err
		}
		n.CreatedAt = time.UnixMicro(created)
		err := errors.Join(json.Unmarshal(target, &n.Target), json.Unmarshal(faults, &n.Trail.Faults))
		return n, err
	}, `SELECT id, version, grant_id, author, words, shot, target, faults, judged, gone_in, sticky, resolved, created_at
		FROM notes WHERE board = $1 AND ($2 = '' OR id = $2) ORDER BY place`, board, id)
}

// BoardsWithOpenTrails returns the boards that have changed since a note's fault last stood, or before it was known.
func (s *Store) BoardsWithOpenTrails(ctx context.Context) ([]string, error) {
	return list(ctx, s.readers, scanOne[string], `SELECT DISTINCT n.board FROM notes n JOIN boards b ON b.id = n.board
		WHERE n.version < b.version AND n.judged < b.version AND n.gone_in = 0 AND (n.faults <> 'null' OR n.judged = 0 AND n.target <> '{}')`)
}

// SetTrails stores the notes' targets and trails, but none over a trail that reaches further.
func (s *Store) SetTrails(ctx context.Context, board string, notes []Note) error {
	return s.changeNotes(ctx, board, func(tx *sql.Tx, _ int) error {
		for _, n := range notes {
			target, faults, err := encodeSubject(n)
			if err != nil {
				return err
			}
			if _, err := tx.ExecContext(ctx, `UPDATE notes SET target = $2, faults = $3, judged = $4, gone_in = $5 WHERE id = $1 AND judged < $4`,
				n.ID, target, faults, n.Trail.Judged, n.Trail.GoneIn); err != nil {
				return err
			}
		}
		return nil
	})
}

// SetSticky records the element that shows a note on its board.
func (s *Store) SetSticky(ctx context.Context, board, id, element string) error {
	return s.changeNotes(ctx, board, func(tx *sql.Tx, _ int) error {
		_, err := tx.ExecContext(ctx, `UPDATE notes SET sticky = $2 WHERE id = $1`, id, element)
		return err
	})
}

// CloseUp returns a note's picture, or nil while it has none.
func (s *Store) CloseUp(ctx context.Context, id string) ([]byte, error) {
	var image []byte
	err := scan(s.readers.QueryRowContext(ctx, `SELECT close_up FROM notes WHERE id = $1`, id), &image)
	return image, err
}

// SetCloseUp keeps a note's picture.
func (s *Store) SetCloseUp(ctx context.Context, id string, image []byte) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE notes SET close_up = $2 WHERE id = $1 AND close_up IS NULL`, id, image)
	return err
}

// changeNotes counts a step of the board's activity. That locks its row, so steps commit in the order of their places.
func (s *Store) changeNotes(ctx context.Context, board string, work func(tx *sql.Tx, place int) error) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		var place int
		if err := scan(tx.QueryRowContext(ctx, `UPDATE boards SET activity = activity + 1 WHERE id = $1 RETURNING activity`, board), &place); err != nil {
			return err
		}
		return work(tx, place)
	})
}

func encodeSubject(n Note) (target, faults string, err error) {
	encodedTarget, targetErr := json.Marshal(n.Target)
	encodedFaults, faultsErr := json.Marshal(n.Trail.Faults)
	return string(encodedTarget), string(encodedFaults), errors.Join(targetErr, faultsErr)
}
