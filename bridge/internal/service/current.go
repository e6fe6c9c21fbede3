package service

import (
	"context"
	"errors"
	"fmt"
	"time"

	"boardshot/boards"
	"boardshot/bridge/internal/source"
	"boardshot/bridge/internal/store"
)

// current returns a board as its source has it now. Content that is new, in the document or in what it shows,
// becomes the next version.
func (s *Service) current(ctx context.Context, id string) (Snapshot, error) {
	return s.turns.read(ctx, id, func() (Snapshot, error) { return s.refresh(ctx, id) })
}

// lastKnown is current, or the newest kept version while the source cannot give one: evidence outlasts an outage.
func (s *Service) lastKnown(ctx context.Context, id string) (Snapshot, error) {
	current, failure := s.current(ctx, id)
	if !errors.As(failure, new(*source.Error)) || source.IsMissing(failure) {
		return current, failure
	}
	latest, err := s.store.Latest(ctx, id)
	if err != nil {
		return Snapshot{}, failure
	}
	return s.load(ctx, id, latest.Version)
}

var errOvertaken = errors.New("another sidecar has added a version")

// refresh adds a version only on top of the one that it knew before reading, so old content never follows newer.
func (s *Service) refresh(ctx context.Context, id string) (Snapshot, error) {
	for try := 1; ; try++ {
		latest, err := s.store.Latest(ctx, id)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return Snapshot{}, err
		}
		board, err := s.source.Read(ctx, id, func() (*boards.Board, error) { return s.keptDocument(ctx, id, latest) })
		if err != nil {
			return Snapshot{}, err
		}
		if board, err = s.attach(ctx, id, board); err != nil {
			return Snapshot{}, err
		}
		if board.Digest() == latest.Digest {
			return Snapshot{latest, board.WithVersion(latest.Version)}, nil
		}
		var other Revision
		added, err := s.addVersion(ctx, id, board, nil, func(replaced Revision) error {
			if other = replaced; replaced != latest {
				return errOvertaken
			}
			return nil
		})
		switch {
		case !errors.Is(err, errOvertaken):
			return Snapshot{added, board.WithVersion(added.Version)}, err
		case other.Digest == board.Digest():
			return Snapshot{other, board.WithVersion(other.Version)}, nil
		case try > 1 && other.Version > 0:
			// Whoever overtakes us a second time began to read after we did.
			return s.load(ctx, id, other.Version)
		}
	}
}

// keptDocument returns a revision with nothing attached, or nil for the zero Revision.
func (s *Service) keptDocument(ctx context.Context, id string, revision Revision) (*boards.Board, error) {
	if revision.Version == 0 {
		return nil, nil
	}
	if cached, ok := s.parsed.Get(id); ok && cached.Revision == revision {
		return cached.Board, nil
	}
	snapshot, size, err := s.loadDocument(ctx, id, revision.Version)
	if err == nil {
		s.parsed.Put(id, snapshot, size)
	}
	return snapshot.Board, err
}

// load returns a version with the pictures and notes that it showed.
func (s *Service) load(ctx context.Context, id string, version int) (Snapshot, error) {
	snapshot, _, err := s.loadDocument(ctx, id, version)
	if err != nil || len(snapshot.Board.References()) == 0 {
		return snapshot, err
	}
	attachments, err := s.store.Attachments(ctx, id, version)
	if errors.Is(err, store.ErrNotFound) {
		err = notKept(id, version)
	}
	return Snapshot{snapshot.Revision, snapshot.Board.Attach(attachments)}, err
}

func (s *Service) loadDocument(ctx context.Context, id string, version int) (snapshot Snapshot, size int, err error) {
	revision, document, err := s.store.Document(ctx, id, version)
	if errors.Is(err, store.ErrNotFound) {
		return snapshot, 0, notKept(id, version)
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

// acceptance may refuse the revision that a new one would replace.
type acceptance func(replaced Revision) error

// addVersion keeps a board with its attachments, and the report that came with it if it is a page.
func (s *Service) addVersion(ctx context.Context, id string, board *boards.Board, report []byte, accept acceptance) (Revision, error) {
	document, err := board.WithVersion(0).MarshalJSON()
	if err != nil {
		return Revision{}, err
	}
	if len(document) > boards.MaxBytes {
		return Revision{}, Errorf(OverLimit, "The board would be over the limit of %d MiB. Split it, or shrink its pictures.", boards.MaxBytes>>20)
	}
	revision, err := s.store.AddVersion(ctx, store.NewVersion{
		Board: id, Digest: board.Digest(), Document: document, Attachments: board.Attachments(), Report: report, CreatedAt: time.Now(),
	}, accept)
	if err != nil {
		return Revision{}, err
	}
	s.parsed.Put(id, Snapshot{revision, bare(board)}, len(document))
	s.watchers.wake(id)
	s.shootAheadSoon(id)
	return revision, nil
}

// bare returns a board with nothing attached, as a source knows it.
func bare(board *boards.Board) *boards.Board {
	if board == nil || len(board.References()) == 0 {
		return board
	}
	return board.Attach(nil)
}

func notKept(id string, version int) error {
	return Errorf(NotFound, "Version %d of the board %q is no longer kept.", version, id)
}
