package service

import (
	"context"
	"encoding/json"
	"errors"

	"boardshot/boards"
	"boardshot/bridge/internal/source"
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
	read := s.lastKnown
	if version == 0 {
		read = s.current
	}
	current, err := read(ctx, c.board)
	if err != nil || version == 0 || version == current.Revision.Version {
		return current, err
	}
	if version > current.Revision.Version {
		return Snapshot{}, Errorf(NotFound, "There is no version %d: the board is at version %d.", version, current.Revision.Version)
	}
	if err := s.maySeeEarlier(ctx, c, version); err != nil {
		return Snapshot{}, err
	}
	return s.load(ctx, c.board, version)
}

// evidence returns the caller's board as a source that is down last gave it.
func (s *Service) evidence(ctx context.Context, c Caller) (Snapshot, error) {
	if err := c.May(ReadBoard); err != nil {
		return Snapshot{}, err
	}
	return s.lastKnown(ctx, c.board)
}

// PutBoard stores a whole document as the next version, if expected is nil or holds for the revision that it replaces.
func (s *Service) PutBoard(ctx context.Context, c Caller, document []byte, expected func(Revision) bool) (Revision, error) {
	if err := c.May(EditBoard); err != nil {
		return Revision{}, err
	}
	if source.IsBlank(document) {
		return Revision{}, Errorf(Invalid, `The body is empty. Nothing was changed: send the board's JSON, or {"elements":[]} to clear it.`)
	}
	return s.write(ctx, c.board, func(editor source.Editor) (source.Draft, acceptance, error) {
		base, err := s.refresh(ctx, c.board)
		if err != nil && !source.IsMissing(err) {
			return source.Draft{}, nil, err
		}
		draft, err := editor.Replace(c.board, bare(base.Board), document)
		return draft, func(replaced Revision) error {
			if base.Board == nil && s.source.External() {
				replaced = Revision{} // what is kept is the past of a file that has gone
			}
			switch {
			case expected == nil || expected(replaced):
				return nil
			case replaced.Version == 0:
				return Errorf(PreconditionFailed, "The board does not exist. Store it without If-Match.")
			}
			return Errorf(PreconditionFailed, "The board is at version %d, which is not what this request expects. Read it again.", replaced.Version)
		}, err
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
	return s.write(ctx, c.board, func(editor source.Editor) (source.Draft, acceptance, error) {
		draft, err := editor.Apply(c.board, bare(base.Board), ops)
		return draft, func(replaced Revision) error {
			if replaced.Version == 0 {
				return noBoard(c.board)
			}
			if replaced != base.Revision {
				return stale(base.Revision.Version, replaced)
			}
			return nil
		}, err
	})
}

// write changes a board where it lives, and keeps the result as its next version.
func (s *Service) write(ctx context.Context, id string, prepare func(source.Editor) (source.Draft, acceptance, error)) (Revision, error) {
	editor, err := s.source.Editor()
	if err != nil {
		return Revision{}, err
	}
	return s.turns.write(ctx, id, func() (Revision, error) {
		draft, accept, err := prepare(editor)
		if err != nil {
			return Revision{}, err
		}
		board, err := s.attach(ctx, id, draft.Board)
		if err != nil {
			return Revision{}, err
		}
		return s.addVersion(ctx, id, board, nil, func(replaced Revision) error {
			if err := accept(replaced); err != nil {
				return err
			}
			return draft.Commit()
		})
	})
}

// DeleteBoard removes the caller's board with its versions, shots and notes. It never deletes a file, nor from an app.
func (s *Service) DeleteBoard(ctx context.Context, c Caller) error {
	if err := c.May(DeleteBoard); err != nil {
		return err
	}
	if s.source.External() {
		if _, err := s.source.Read(ctx, c.board, nil); !source.IsMissing(err) {
			return Errorf(ReadOnly, "This board lives outside the sidecar. Delete it there; DELETE then removes its versions, shots and notes here.")
		}
	}
	err := s.store.DeleteBoard(ctx, c.board)
	if errors.Is(err, store.ErrNotFound) {
		return noBoard(c.board)
	}
	s.parsed.Remove(c.board)
	s.watchers.wake(c.board)
	return err
}

func noBoard(id string) error {
	return Errorf(NotFound, "There is no board %q.", id)
}

func stale(given int, current Revision) error {
	return Errorf(StaleVersion, "The ops are for version %d, but the board is at version %d. Nothing was changed: read it again, then retry.",
		given, current.Version)
}
