package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// ErrNotCharged says that the session has no shot left, or was revoked.
var ErrNotCharged = errors.New("the session cannot be charged")

// Shot is the record of a delivered picture.
type Shot struct {
	ID string
	Case
	// Session is who pays. It is empty for an unmetered shot.
	Session string
	// Request is equal for requests that ask for the same picture.
	Request   string
	CreatedAt time.Time
	MediaType string
	Report    []byte
	// Summary is what a list of shots shows of the report. Only Shots reads it.
	Summary string
	// Ordinal is how many shots the session had used once this one was charged. The store sets it.
	Ordinal int
	// Gravity goes in as that of the report, and comes out of AddShot and Shots as the one that its version has.
	Gravity int
}

// AddShot keeps a shot, records its verdict, charges its session and notes what that saw: all of it or none.
// images holds the main picture, then the close-ups.
// The charge is conditional, so a budget holds however many processes share the database.
func (s *Store) AddShot(ctx context.Context, shot Shot, images [][]byte, look Look) (Shot, error) {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		if err := raiseGravity(ctx, tx, shot.Case, &shot.Gravity); err != nil {
			return err
		}
		if shot.Session != "" {
			err := scan(tx.QueryRowContext(ctx, `UPDATE grants SET shots_used = shots_used + 1
				WHERE id = $1 AND shots_used < shot_limit AND NOT revoked RETURNING shots_used`, shot.Session), &shot.Ordinal)
			if errors.Is(err, ErrNotFound) {
				return ErrNotCharged
			} else if err != nil {
				return err
			}
			if err := setLastLook(ctx, tx, shot.Session, shot.Board, look); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO shots (id, board, version, digest, session, ordinal, request, created_at, media_type, report, configuration, summary)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
			shot.ID, shot.Board, shot.Revision.Version, shot.Revision.Digest, shot.Session, shot.Ordinal, shot.Request,
			shot.CreatedAt.UnixMicro(), shot.MediaType, shot.Report, shot.Configuration, shot.Summary)
		for number := 0; err == nil && number < len(images); number++ {
			_, err = tx.ExecContext(ctx, `INSERT INTO pictures (shot, number, image) VALUES ($1, $2, $3)`, shot.ID, number, images[number])
		}
		return err
	})
	return shot, err
}

const selectShot = `SELECT id, board, version, digest, session, ordinal, request, created_at, media_type, report, configuration FROM shots `

// Shot returns one of a board's shots.
func (s *Store) Shot(ctx context.Context, board, id string) (Shot, error) {
	return scanShot(s.readers.QueryRowContext(ctx, selectShot+`WHERE board = $1 AND id = $2`, board, id))
}

// LastShot returns the newest shot that a session took with this request.
func (s *Store) LastShot(ctx context.Context, session, request string) (Shot, error) {
	return scanShot(s.readers.QueryRowContext(ctx, selectShot+`WHERE session = $1 AND request = $2 ORDER BY created_at DESC LIMIT 1`, session, request))
}

func scanShot(row *sql.Row) (Shot, error) {
	var shot Shot
	var created int64
	err := scan(row, &shot.ID, &shot.Board, &shot.Revision.Version, &shot.Revision.Digest, &shot.Session, &shot.Ordinal,
		&shot.Request, &created, &shot.MediaType, &shot.Report, &shot.Configuration)
	shot.CreatedAt = time.UnixMicro(created)
	return shot, err
}

// Image returns a shot's main picture, or with a number from 1 that close-up.
func (s *Store) Image(ctx context.Context, id string, number int) ([]byte, error) {
	var image []byte
	err := scan(s.readers.QueryRowContext(ctx, `SELECT image FROM pictures WHERE shot = $1 AND number = $2`, id, number), &image)
	return image, err
}

// HasShot reports whether a kept shot shows this version of a board.
func (s *Store) HasShot(ctx context.Context, board string, version int) (bool, error) {
	var found bool
	err := scan(s.readers.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM shots WHERE board = $1 AND version = $2)`, board, version), &found)
	return found, err
}
