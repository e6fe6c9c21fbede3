package bridge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"boardshot/bridge/internal/store"
)

const databaseFile = "boardshot.db"

func openStore(ctx context.Context, c Config) (*store.Store, error) {
	if c.Database != "" {
		db, err := store.OpenPostgres(ctx, c.Database)
		if err != nil {
			return nil, fmt.Errorf("--database cannot be used: %w", err)
		}
		return db, nil
	}
	db, err := store.Open(ctx, filepath.Join(c.DataDir, databaseFile))
	if err != nil {
		return nil, unusableDataDir(err)
	}
	return db, nil
}

// CheckStore says in a few words what is in the store, or what to do about it. It makes no file and no secrets.
func CheckStore(ctx context.Context, c Config) (string, error) {
	kind := "PostgreSQL"
	if c.Database == "" {
		if err := checkWritable(c.DataDir); err != nil {
			return "", unusableDataDir(err)
		}
		path := filepath.Join(c.DataDir, databaseFile)
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return "none yet; the first start makes " + path, nil
		}
		kind = "SQLite at " + path
	}
	db, err := openStore(ctx, c)
	if err != nil {
		return "", err
	}
	count, err := db.CountBoards(ctx)
	return fmt.Sprintf("%s, boards: %d", kind, count), errors.Join(err, db.Close())
}

// checkWritable tries to write in dir, or in the nearest folder above it that exists.
func checkWritable(dir string) error {
	probe, err := os.CreateTemp(filepath.Clean(dir), ".probe-")
	if parent := filepath.Dir(filepath.Clean(dir)); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return checkWritable(parent)
	} else if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func unusableDataDir(err error) error {
	return fmt.Errorf("the data folder cannot be used: %w; repair it, or choose another with --data", err)
}
