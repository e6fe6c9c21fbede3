package service

import (
	"context"

	"boardshot/boards"
	"boardshot/bridge/internal/source"
	"boardshot/render"
	"boardshot/shots"
)

type boardVersion struct {
	board   string
	version int
}

// Stage draws the caller's board as it is now. It may leave out the HTML of pieces that version since had.
func (s *Service) Stage(ctx context.Context, c Caller, since int) (*render.View, error) {
	current, err := s.evidence(ctx, c)
	if s.app != nil && source.IsMissing(err) {
		current, _, err = s.visit(ctx, c, shots.Viewing{}, nil)
	}
	if err != nil {
		return nil, err
	}
	view, err := s.renderer.View(s.drawing(ctx, c, current))
	if err != nil {
		return nil, err
	}
	keys := make(map[string]bool, len(view.Pieces))
	for _, piece := range view.Pieces {
		keys[piece.Key] = true
	}
	s.omitKnown(view, boardVersion{c.board, since})
	s.stageKeys.Add(boardVersion{c.board, view.Version}, keys)
	return view, nil
}

// Preview draws the caller's board as {"version":N,"ops":[…]} would leave it, and stores nothing.
func (s *Service) Preview(ctx context.Context, c Caller, body []byte) (*render.View, error) {
	if err := c.May(ReadBoard); err != nil {
		return nil, err
	}
	if err := s.countFreeCall(c); err != nil {
		return nil, err
	}
	patch, err := boards.ParsePatch(body)
	if err != nil {
		return nil, err
	}
	base, err := s.Board(ctx, c, 0)
	if err != nil {
		return nil, err
	}
	if patch.Version != 0 && patch.Version != base.Revision.Version {
		return nil, stale(patch.Version, base.Revision)
	}
	board, err := base.Board.Apply(patch.Ops)
	if err != nil {
		return nil, err
	}
	if board, err = s.attachToDraft(ctx, c, base.Board, board); err != nil {
		return nil, err
	}
	// Under the board's own name the draft is measured on its warm tab, by the few nodes that differ.
	draft := Snapshot{Revision{Version: base.Revision.Version, Digest: board.Digest()}, board.WithVersion(base.Revision.Version)}
	view, err := s.renderer.View(s.drawing(ctx, c, draft))
	if err != nil {
		return nil, err
	}
	s.omitKnown(view, boardVersion{c.board, patch.Version})
	return view, nil
}

func (s *Service) omitKnown(view *render.View, since boardVersion) {
	known, _ := s.stageKeys.Get(since)
	for i, piece := range view.Pieces {
		if known[piece.Key] {
			view.Pieces[i].HTML = ""
		}
	}
}
