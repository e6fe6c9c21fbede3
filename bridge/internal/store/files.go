package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"boardshot/boards"
)

// link is what a version keeps of one reference.
type link struct {
	Name    string `json:"name,omitempty"`
	Refusal string `json:"refusal,omitempty"`
}

func encodeLinks(attachments map[string]*boards.Attachment) (string, error) {
	links := make(map[string]link, len(attachments))
	for reference, attachment := range attachments {
		links[reference] = link{attachment.Name, attachment.Refusal}
	}
	encoded, err := json.Marshal(links)
	return string(encoded), err
}

// keepFiles ties what a new version shows to it, so that pruning spares it.
func keepFiles(ctx context.Context, tx *sql.Tx, board string, version int, attachments map[string]*boards.Attachment) error {
	for _, file := range attachments {
		if file.Name == "" {
			continue
		}
		if err := addFile(ctx, tx, board, file); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO shown_files (board, version, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			board, version, file.Name); err != nil {
			return err
		}
	}
	return nil
}

// addFile asks first, so that the bytes of a known file do not travel again.
func addFile(ctx context.Context, tx *sql.Tx, board string, file *boards.Attachment) error {
	err := scan(tx.QueryRowContext(ctx, `SELECT name FROM files WHERE board = $1 AND name = $2`, board, file.Name), new(string))
	if errors.Is(err, ErrNotFound) {
		_, err = tx.ExecContext(ctx, `INSERT INTO files (board, name, media_type, content) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			board, file.Name, file.MediaType, file.Data)
	}
	return err
}

// AddFile keeps a file that no version shows, until the next pruning.
func (s *Store) AddFile(ctx context.Context, board string, file *boards.Attachment) error {
	return s.transact(ctx, func(tx *sql.Tx) error { return addFile(ctx, tx, board, file) })
}

// AddUpload keeps a file that the board, which need not exist yet, may refer to by name.
func (s *Store) AddUpload(ctx context.Context, board string, file *boards.Attachment, now time.Time) error {
	return s.transact(ctx, func(tx *sql.Tx) error {
		if err := addFile(ctx, tx, board, file); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO uploads (board, name, created_at) VALUES ($1, $2, $3)
			ON CONFLICT (board, name) DO UPDATE SET created_at = excluded.created_at`, board, file.Name, now.UnixMicro())
		return err
	})
}

// HasUpload reports whether a file was uploaded to this board.
func (s *Store) HasUpload(ctx context.Context, board, name string) (bool, error) {
	var found bool
	err := scan(s.readers.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM uploads WHERE board = $1 AND name = $2)`, board, name), &found)
	return found, err
}

// File returns one of a board's files.
func (s *Store) File(ctx context.Context, board, name string) (*boards.Attachment, error) {
	file := &boards.Attachment{Name: name}
	err := scan(s.readers.QueryRowContext(ctx, `SELECT media_type, content FROM files WHERE board = $1 AND name = $2`, board, name),
		&file.MediaType, &file.Data)
	return file, err
}

// Attachments returns what a version's references led to when it was made.
func (s *Store) Attachments(ctx context.Context, board string, version int) (map[string]*boards.Attachment, error) {
	var encoded []byte
	err := scan(s.readers.QueryRowContext(ctx, `SELECT links FROM versions WHERE board = $1 AND version = $2`, board, version), &encoded)
	if err != nil {
		return nil, err
	}
	var links map[string]link
	if err := json.Unmarshal(encoded, &links); err != nil {
		return nil, err
	}
	attachments, loaded := map[string]*boards.Attachment{}, map[link]*boards.Attachment{}
	for reference, to := range links {
		if to.Name == "" {
			loaded[to] = &boards.Attachment{Refusal: to.Refusal}
		} else if loaded[to] == nil {
			if loaded[to], err = s.File(ctx, board, to.Name); err != nil {
				return nil, err
			}
		}
		attachments[reference] = loaded[to]
	}
	return attachments, nil
}
