package service

import (
	"context"
	"encoding/json"
	"errors"

	"boardshot/boards"
	"boardshot/bridge/internal/store"
	"boardshot/shots"
)

// PastShot returns the report that came with a shot, under the verdict that its version has now.
func (s *Service) PastShot(ctx context.Context, c Caller, id string) (*shots.Report, error) {
	shot, err := s.keptShot(ctx, c, id)
	if err != nil {
		return nil, err
	}
	report, err := reportOf(shot)
	if err != nil {
		return nil, err
	}
	return report, s.settle(ctx, shot.Case, report)
}

// PastImage returns a shot's picture, or with a number from 1 that close-up.
func (s *Service) PastImage(ctx context.Context, c Caller, id string, closeUp int) (image []byte, mediaType string, err error) {
	shot, err := s.keptShot(ctx, c, id)
	if err != nil {
		return nil, "", err
	}
	image, err = s.store.Image(ctx, shot.ID, closeUp)
	if errors.Is(err, store.ErrNotFound) {
		err = Errorf(NotFound, "This shot has no such picture. Use a url from its report.")
	}
	return image, shot.MediaType, err
}

// Locate answers a query about a shot, or with no id about the session's last one, as the board was then.
// Before a session's first shot, words are looked for on the board as it is.
func (s *Service) Locate(ctx context.Context, c Caller, id string, query shots.Query) (*shots.Location, error) {
	if id == "" {
		last, err := s.store.LastLook(ctx, c.grant.ID)
		if err != nil {
			return nil, err
		}
		if id = last.Shot; id == "" {
			return s.locateUnseen(ctx, c, query)
		}
	}
	shot, err := s.keptShot(ctx, c, id)
	if err != nil {
		return nil, err
	}
	if err := s.countFreeCall(c); err != nil {
		return nil, err
	}
	report, err := reportOf(shot)
	if err != nil {
		return nil, err
	}
	current, err := s.lastKnown(ctx, c.board)
	if err != nil {
		return nil, err
	}
	board, err := s.boardIn(ctx, shot, current)
	if err != nil {
		return nil, err
	}
	location, err := s.camera.Locate(ctx, c.subject(board), report.Shot, query)
	if err != nil {
		return nil, err
	}
	location.Stale = shot.Revision.Digest != current.Revision.Digest
	return location, nil
}

func (s *Service) locateUnseen(ctx context.Context, c Caller, query shots.Query) (*shots.Location, error) {
	if query.X != nil || query.Y != nil {
		return nil, Errorf(NotFound, "This session has no picture to point at. Take a shot first, or locate by text.")
	}
	if err := s.countFreeCall(c); err != nil {
		return nil, err
	}
	current, err := s.Board(ctx, c, 0)
	if err != nil {
		return nil, err
	}
	return s.camera.Locate(ctx, c.subject(current.Board), &shots.Shot{}, query)
}

func (s *Service) keptShot(ctx context.Context, c Caller, id string) (store.Shot, error) {
	if err := c.May(ReadBoard); err != nil {
		return store.Shot{}, err
	}
	shot, err := s.store.Shot(ctx, c.board, id)
	if errors.Is(err, store.ErrNotFound) {
		return shot, Errorf(NotFound, "This board has no shot with this id. Use the shot.id of a report.")
	} else if err != nil {
		return shot, err
	}
	return shot, c.maySeeShot(shot)
}

// boardIn returns the board as a shot shows it.
func (s *Service) boardIn(ctx context.Context, shot store.Shot, current Snapshot) (*boards.Board, error) {
	if shot.Revision.Digest == current.Revision.Digest {
		return current.Board.WithVersion(shot.Revision.Version), nil
	}
	earlier, err := s.load(ctx, shot.Board, shot.Revision.Version)
	return earlier.Board, err
}

// keptReport is a report as it is stored: with what a repeat of its shot needs, and no caller is sent.
type keptReport struct {
	shots.Report
	Unlisted []string `json:"unlisted,omitempty"`
}

func reportOf(shot store.Shot) (*shots.Report, error) {
	report, err := decodeReport(shot.Report)
	if err == nil && report.Budget != nil {
		report.Budget.Used = shot.Ordinal
	}
	return report, err
}

func encodeReport(report *shots.Report) ([]byte, error) {
	return json.Marshal(keptReport{*report, report.OmittedIDs})
}

func decodeReport(encoded []byte) (*shots.Report, error) {
	var kept keptReport
	if err := json.Unmarshal(encoded, &kept); err != nil {
		return nil, err
	}
	kept.OmittedIDs = kept.Unlisted
	return &kept.Report, nil
}
