// Package store keeps boards, grants, shots and notes in SQLite or PostgreSQL, with the same SQL for both.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNotFound says that there is no such row.
var ErrNotFound = errors.New("not found")

// Store is safe for concurrent use. A write that has returned is on disk.
type Store struct {
	readers, writer *sql.DB
}

func (s *Store) migrate(ctx context.Context, dialect goose.Dialect) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, s.writer, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("its schema %d is from a newer Boardshot; this one knows up to %d", current, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.readers.PingContext(ctx) }

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writer.Close()) }

// transact runs work again if PostgreSQL broke a deadlock by ending it.
func (s *Store) transact(ctx context.Context, work func(*sql.Tx) error) error {
	for try := 1; ; try++ {
		err := s.transactOnce(ctx, work)
		if code := postgresCode(err); code == noSuchRow || errors.Is(err, pgx.ErrTxCommitRollback) {
			return ErrNotFound // another sidecar has just deleted it, or its id is no text
		} else if code != deadlock || try == 3 {
			return err
		}
	}
}

func (s *Store) transactOnce(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func scan(row *sql.Row, into ...any) error {
	err := row.Scan(into...)
	if errors.Is(err, sql.ErrNoRows) || postgresCode(err) == notText {
		return ErrNotFound
	}
	return err
}

func list[T any](ctx context.Context, db *sql.DB, read func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if postgresCode(err) == notText {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		one, err := read(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

func scanOne[T any](rows *sql.Rows) (T, error) {
	var value T
	err := rows.Scan(&value)
	return value, err
}
