package service

import (
	"context"
	"errors"
	"net/http"

	"boardshot/boards"
	"boardshot/bridge/internal/store"
	"boardshot/shots"
)

const (
	closeUpWidth, closeUpHeight = 800, 600
	stickyTries                 = 3
)

// CloseUp returns what a note points at, as it was at the note's version. It is painted once, and costs no shot.
func (s *Service) CloseUp(ctx context.Context, c Caller, id string) (image []byte, mediaType string, err error) {
	if err := c.May(ReadBoard); err != nil {
		return nil, "", err
	}
	notes, err := s.store.Notes(ctx, c.board, id)
	if err != nil {
		return nil, "", err
	}
	if id == "" || len(notes) == 0 {
		return nil, "", noNote()
	}
	note := notes[0]
	switch {
	case note.Target.Element == "" && note.Shot == "":
		return nil, "", Errorf(NotFound, "This note names no element, finding or shot, so it has no picture.")
	case note.Target.Element == "":
		return s.PastImage(ctx, c, note.Shot, 0)
	}
	if err := c.maySeeCloseUp(note); err != nil {
		return nil, "", err
	}
	if image, err = s.store.CloseUp(ctx, id); err == nil && image == nil {
		image, err = shared(ctx, s, "close-up "+id, func(ctx context.Context) ([]byte, error) { return s.paintCloseUp(ctx, note) })
	}
	if errors.Is(err, store.ErrNotFound) {
		err = Errorf(NotFound, "No picture shows what this note points at.")
	}
	return image, http.DetectContentType(image), err
}

func (s *Service) paintCloseUp(ctx context.Context, note store.Note) ([]byte, error) {
	then, err := s.load(ctx, note.Board, note.Version)
	if err != nil {
		return nil, err
	}
	board := shots.Portrait(then.Board)
	if board.Element(note.Target.Element) == nil {
		// It lay outside the picture that was recorded of a page.
		return s.store.Image(ctx, note.Shot, 0)
	}
	result, err := s.camera.Shoot(ctx, shots.Subject{Name: note.Board, Board: board},
		shots.Request{Focus: []string{note.Target.Element}, MaxWidth: closeUpWidth, MaxHeight: closeUpHeight})
	if err != nil {
		return nil, err
	}
	return result.Image, s.store.SetCloseUp(ctx, note.ID, result.Image)
}

// addSticky leaves a note's words on the board as it is now, and places them again if the board moves on meanwhile.
func (s *Service) addSticky(ctx context.Context, c Caller, note store.Note) error {
	id := "note-" + note.ID
	for try := 1; ; try++ {
		base, err := s.current(ctx, c.board)
		if err != nil {
			return err
		}
		near := note.Target.Element
		if base.Board.Element(near) == nil {
			near = ""
		}
		op, err := s.camera.PlaceNote(ctx, c.subject(base.Board), id, note.Text, near)
		if err != nil {
			return err
		}
		_, err = s.apply(ctx, c, base, []boards.Op{op})
		if err == nil {
			defer s.watchers.wake(c.board)
			return s.store.SetSticky(ctx, c.board, note.ID, id)
		}
		if s.Explain(ctx, err).Code != StaleVersion || try == stickyTries {
			return err
		}
	}
}
