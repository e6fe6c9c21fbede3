package service

import (
	"bytes"
	"context"
	"time"

	"boardshot/boards"
	"boardshot/render"
	"boardshot/shots"
)

const (
	maxPageSide = 8000
	// layoutPatience is how long a page waits for the browser before it is served without its measurements.
	layoutPatience = 10 * time.Second
)

// Page renders the caller's board as HTML, fitted to width and height, or with both 0 at scale 1.
func (s *Service) Page(ctx context.Context, c Caller, width, height int) ([]byte, error) {
	if err := c.May(RenderBoard); err != nil {
		return nil, err
	}
	if max(width, height) > maxPageSide {
		return nil, Errorf(OverLimit, "width and height can be at most %d px.", maxPageSide)
	}
	current, err := s.current(ctx, c.board)
	if err != nil {
		return nil, err
	}
	board, options := s.drawing(ctx, c, current)
	options.Width, options.Height = width, height
	var page bytes.Buffer
	err = s.renderer.Page(&page, board, options)
	return page.Bytes(), err
}

// drawing returns what the renderer needs to draw a snapshot for this caller.
func (s *Service) drawing(ctx context.Context, c Caller, snapshot Snapshot) (*boards.Board, render.PageOptions) {
	snapshot.Board = shots.Portrait(snapshot.Board)
	return snapshot.Board, render.PageOptions{Layout: s.layout(ctx, c.board, snapshot), Address: s.pictureAddress(c)}
}

// layout never fails: an embed with an estimated stage is better than none.
func (s *Service) layout(ctx context.Context, name string, current Snapshot) render.Layout {
	if shots.IsSnapshot(current.Board) || !s.renderer.NeedsLayout(current.Board) {
		return render.Layout{}
	}
	if layout, ok := s.layouts.Get(current.Revision.Digest); ok {
		return layout
	}
	ctx, cancel := context.WithTimeout(ctx, layoutPatience)
	defer cancel()
	layout, err := s.camera.Layout(ctx, shots.Subject{Name: name, Board: current.Board})
	if err != nil {
		s.logger.WarnContext(ctx, "serving a page without the browser's measurements", "board", name, "error", err)
		return render.Layout{}
	}
	s.layouts.Add(current.Revision.Digest, layout)
	return layout
}
