package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"boardshot/boards"
	"boardshot/bridge/internal/store"
)

// Revision names one state of a board. The zero Revision stands for a board that does not exist.
type Revision = store.Revision

// Snapshot is a board as it was at one revision.
type Snapshot struct {
	Revision Revision
	Board    *boards.Board
}

// Board returns the caller's board at a version, or with 0 as it is now.
func (s *Service) Board(ctx context.Context, c Caller, version int) (Snapshot, error) {
	if err := c.May(ReadBoard); err != nil {
		return Snapshot{}, err
	}
	current, err := s.current(ctx, c.board)
	if err != nil || version == 0 || version == current.Revision.Version {
		return current, err
	}
	if version > current.Revision.Version {
		return Snapshot{}, Errorf(NotFound, "There is no version %d: the board is at version %d.", version, current.Revision.Version)
	}
	if err := s.maySeeEarlier(ctx, c, version); err != nil {
		return Snapshot{}, err
	}
	earlier, _, err := s.load(ctx, c.board, version)
	return earlier, err
}

// PutBoard stores a whole document as the next version, if expected is nil or holds for the revision that it replaces.
func (s *Service) PutBoard(ctx context.Context, c Caller, document []byte, expected func(Revision) bool) (Revision, error) {
	if err := c.May(EditBoard); err != nil {
		return Revision{}, err
	}
	board, err := boards.Parse(document)
	if err != nil {
		return Revision{}, err
	}
	return s.save(ctx, c.board, board, func(replaced Revision) error {
		switch {
		case expected == nil || expected(replaced):
			return nil
		case replaced.Version == 0:
			return Errorf(PreconditionFailed, "The board does not exist. Store it without If-Match.")
		}
		return Errorf(PreconditionFailed, "The board is at version %d, which is not what this request expects. Read it again.", replaced.Version)
	})
}

// PatchBoard applies {"version":N,"ops":[…]}, whole or not at all.
func (s *Service) PatchBoard(ctx context.Context, c Caller, body []byte) (Revision, error) {
	if err := c.May(EditBoard); err != nil {
		return Revision{}, err
	}
	patch, err := boards.ParsePatch(body)
	if err != nil {
		return Revision{}, err
	}
	base, err := s.current(ctx, c.board)
	if err != nil {
		return Revision{}, err
	}
	if patch.Version == 0 {
		return Revision{}, Errorf(Invalid, "version is missing. Give the version that the ops were written for; the board is at version %d.",
			base.Revision.Version)
	}
	if patch.Version != base.Revision.Version {
		return Revision{}, stale(patch.Version, base.Revision)
	}
	return s.apply(ctx, c, base, patch.Ops)
}

// ApplyLastPatch applies the patch of the session's last report, which was proven on that content and no other.
// A version other than 0 must be the board's.
func (s *Service) ApplyLastPatch(ctx context.Context, c Caller, version int) (Revision, error) {
	if err := c.May(EditBoard); err != nil {
		return Revision{}, err
	}
	base, err := s.current(ctx, c.board)
	if err != nil {
		return Revision{}, err
	}
	last, err := s.store.LastLook(ctx, c.grant.ID)
	switch {
	case err != nil:
		return Revision{}, err
	case last.Revision == Revision{}:
		return Revision{}, Errorf(Invalid, "This session has had no report yet, so there is no patch. Check the board first.")
	case last.Revision.Digest != base.Revision.Digest:
		return Revision{}, Errorf(StaleVersion, "Your last report was on version %d, and the board has changed since: it is at version %d. "+
			"Nothing was applied: check it again for a fresh patch.", last.Revision.Version, base.Revision.Version)
	case version != 0 && version != base.Revision.Version:
		return Revision{}, stale(version, base.Revision)
	case last.Patch == "":
		return Revision{}, Errorf(Invalid, "Your last report has no patch: none of its findings, if it has any, has a proven fix.")
	}
	var ops []boards.Op
	if err := json.Unmarshal([]byte(last.Patch), &ops); err != nil {
		return Revision{}, err
	}
	return s.apply(ctx, c, base, ops)
}

func (s *Service) apply(ctx context.Context, c Caller, base Snapshot, ops []boards.Op) (Revision, error) {
	board, err := base.Board.Apply(ops)
	if err != nil {
		return Revision{}, err
	}
	return s.save(ctx, c.board, board, func(replaced Revision) error {
		if replaced.Version == 0 {
			return noBoard(c.board)
		}
		if replaced != base.Revision {
			return stale(base.Revision.Version, replaced)
		}
		return nil
	})
}

// DeleteBoard removes the caller's board with its versions, shots and notes.
func (s *Service) DeleteBoard(ctx context.Context, c Caller) error {
	if err := c.May(DeleteBoard); err != nil {
		return err
	}
	err := s.store.DeleteBoard(ctx, c.board)
	if errors.Is(err, store.ErrNotFound) {
		return noBoard(c.board)
	}
	s.parsed.remove(c.board)
	s.watchers.wake(c.board)
	return err
}

// current asks the store for the revision every time, so the cache cannot serve what another process has replaced.
func (s *Service) current(ctx context.Context, id string) (Snapshot, error) {
	latest, err := s.store.Latest(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return Snapshot{}, noBoard(id)
	} else if err != nil {
		return Snapshot{}, err
	}
	if cached, ok := s.parsed.get(id); ok && cached.Revision == latest {
		return cached, nil
	}
	snapshot, size, err := s.load(ctx, id, latest.Version)
	if err == nil {
		s.parsed.put(id, snapshot, size)
	}
	return snapshot, err
}

func (s *Service) load(ctx context.Context, id string, version int) (snapshot Snapshot, size int, err error) {
	revision, document, err := s.store.Document(ctx, id, version)
	if errors.Is(err, store.ErrNotFound) {
		return snapshot, 0, Errorf(NotFound, "Version %d of the board %q is no longer kept.", version, id)
	} else if err != nil {
		return snapshot, 0, err
	}
	board, err := boards.Parse(document)
	if err != nil {
		// Not wrapped: it would pass for a fault in the caller's input.
		return snapshot, 0, fmt.Errorf("stored board %q, version %d: %s", id, version, err.Error())
	}
	return Snapshot{revision, board.WithVersion(version)}, len(document), nil
}

func (s *Service) save(ctx context.Context, id string, board *boards.Board, accept func(replaced Revision) error) (Revision, error) {
	document, err := board.WithVersion(0).MarshalJSON()
	if err != nil {
		return Revision{}, err
	}
	if len(document) > boards.MaxBytes {
		return Revision{}, Errorf(OverLimit, "The board would be over the limit of %d MiB. Split it, or shrink its pictures.", boards.MaxBytes>>20)
	}
	revision, err := s.store.AddVersion(ctx, store.NewVersion{Board: id, Digest: board.Digest(), Document: document, CreatedAt: time.Now()}, accept)
	if err != nil {
		return Revision{}, err
	}
	s.parsed.put(id, Snapshot{revision, board.WithVersion(revision.Version)}, len(document))
	s.watchers.wake(id)
	return revision, nil
}

func noBoard(id string) error {
	return Errorf(NotFound, "There is no board %q. Store it with PUT /v1/boards/%s.", id, id)
}

func stale(given int, current Revision) error {
	return Errorf(StaleVersion, "The ops are for version %d, but the board is at version %d. Nothing was changed: read it again, then retry.",
		given, current.Version)
}
