package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
)

// Look is what a session was last told of its board. The zero Look stands for none.
type Look struct {
	Revision Revision
	Findings []string
	// Patch is the report's, as JSON; it is empty if there was none.
	Patch string
	// Shot is the id of the last picture. A look without one leaves it as it is.
	Shot string
}

// LastLook returns a session's last look.
func (s *Store) LastLook(ctx context.Context, session string) (Look, error) {
	var look Look
	var findings []byte
	err := scan(s.readers.QueryRowContext(ctx, `SELECT version, digest, findings, patch, shot FROM last_looks WHERE session = $1`, session),
		&look.Revision.Version, &look.Revision.Digest, &findings, &look.Patch, &look.Shot)
	if errors.Is(err, ErrNotFound) {
		return Look{}, nil
	} else if err != nil {
		return Look{}, err
	}
	err = json.Unmarshal(findings, &look.Findings)
	return look, err
}

// SetLastLook replaces what LastLook returns.
func (s *Store) SetLastLook(ctx context.Context, session, board string, look Look) error {
	return s.transact(ctx, func(tx *sql.Tx) error { return setLastLook(ctx, tx, session, board, look) })
}

func setLastLook(ctx context.Context, tx *sql.Tx, session, board string, look Look) error {
	findings, err := json.Marshal(look.Findings)
	if err != nil {
		return err
	}
	// Selecting from boards makes this do nothing if the board was deleted meanwhile.
	_, err = tx.ExecContext(ctx, `INSERT INTO last_looks (session, board, version, digest, findings, patch, shot)
		SELECT $1, id, $3, $4, $5, $6, $7 FROM boards WHERE id = $2
		ON CONFLICT (session) DO UPDATE SET version = excluded.version, digest = excluded.digest, findings = excluded.findings,
			patch = excluded.patch, shot = COALESCE(NULLIF(excluded.shot, ''), last_looks.shot)`,
		session, board, look.Revision.Version, look.Revision.Digest, string(findings), look.Patch, look.Shot)
	return err
}
