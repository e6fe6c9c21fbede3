package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

const shotsWithVerdicts = ` FROM shots LEFT JOIN verdicts USING (board, version, configuration) WHERE board = $1`

// Shots returns a board's newest shots, the newest first, without their reports.
func (s *Store) Shots(ctx context.Context, board string, limit int) ([]Shot, error) {
	return list(ctx, s.readers, func(rows *sql.Rows) (Shot, error) {
		var shot Shot
		var created int64
		err := rows.Scan(&shot.ID, &shot.Revision.Version, &shot.Session, &shot.Ordinal, &created, &shot.Summary, &shot.Gravity)
		shot.CreatedAt = time.UnixMicro(created)
		return shot, err
	}, `SELECT id, version, session, ordinal, created_at, summary, COALESCE(gravity, 0)`+shotsWithVerdicts+
		` ORDER BY created_at DESC, id LIMIT $2`, board, limit)
}

// Marks returns two values that change whenever a board's notes, or its list of shots, do.
func (s *Store) Marks(ctx context.Context, board string) (notes, shots string, err error) {
	var count, newest, gravity int64
	err = scan(s.readers.QueryRowContext(ctx, `SELECT COALESCE((SELECT activity FROM boards WHERE id = $1), 0),
		COUNT(*), COALESCE(MAX(created_at), 0), COALESCE(SUM(gravity), 0)`+shotsWithVerdicts, board), &notes, &count, &newest, &gravity)
	return notes, fmt.Sprintf("%d.%d.%x", count, gravity, newest), err
}

// VersionsBetween returns the kept versions that lie strictly between two, in order.
func (s *Store) VersionsBetween(ctx context.Context, board string, after, before int) ([]int, error) {
	return list(ctx, s.readers, scanOne[int], `SELECT version FROM versions WHERE board = $1 AND version > $2 AND version < $3 ORDER BY version`,
		board, after, before)
}
