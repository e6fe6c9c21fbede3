package shots

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/picture"
)

// Look is a shot that was taken: the board as it was, the report with its Shot, and the picture.
type Look struct {
	Board  *boards.Board
	Report *Report
	Image  []byte
}

// Compare returns the part of the board whose pixels differ between two looks at it, or the zero Rect if none do.
// It covers what the later one shows; if that is the whole stage, also what the stage has lost.
// Marks, framing, size and format make no difference.
func (c *Camera) Compare(ctx context.Context, before, after Look) (geom.Rect, error) {
	defer c.pool.Metrics().Time("compare")()
	ofPage := IsSnapshot(after.Board)
	if before.Board.Digest() == after.Board.Digest() && !ofPage {
		return geom.Rect{}, nil
	}
	view := after.Report.Shot.View
	a, b := before.Report.Shot, after.Report.Shot
	if a.View == b.View && a.Width == b.Width && a.Height == b.Height && !before.marked() && !after.marked() &&
		picture.Alike(before.Image, after.Image) {
		changed, doubted, err := c.difference(before.Image, after.Image, view)
		if !errors.Is(err, picture.ErrUnsure) {
			return changed, err
		}
		view = doubted
	}
	if ofPage {
		return geom.Rect{}, errors.New("a page cannot be painted again, so only pictures of one framing can be compared")
	}
	return c.repaintAndCompare(ctx, before.Board, after, view)
}

// difference decodes no more of two JPEGs than the tiles in which they differ, and returns their part of view too.
func (c *Camera) difference(before, after []byte, view geom.Rect) (changed, compared geom.Rect, err error) {
	if bytes.Equal(before, after) {
		return changed, view, nil
	}
	if a, b := c.mosaics.Read(before), c.mosaics.Read(after); a != nil && b != nil && a.Size == b.Size {
		area := a.Difference(b)
		if area.Empty() {
			return changed, view, nil
		}
		across, down := view.Width/float64(a.Size.X), view.Height/float64(a.Size.Y)
		view = geom.Rect{X: view.X + float64(area.Min.X)*across, Y: view.Y + float64(area.Min.Y)*down, Width: float64(area.Dx()) * across, Height: float64(area.Dy()) * down}
		before, after = a.Crop(area).JPEG(), b.Crop(area).JPEG()
	}
	changed, err = picture.Difference(before, after, view)
	return changed, view, err
}

func (l Look) marked() bool {
	return slices.ContainsFunc(l.Report.Findings, func(f Finding) bool { return f.Mark > 0 })
}

// repaintAndCompare paints both boards in one framing, since a picture that is scaled to fit another differs at every edge.
func (c *Camera) repaintAndCompare(ctx context.Context, earlier *boards.Board, after Look, view geom.Rect) (geom.Rect, error) {
	var changed geom.Rect
	err := c.sit(ctx, Subject{Name: after.Report.Board, Board: after.Board}, func(ctx context.Context, s sitting) error {
		old, err := s.mirror.Show(ctx, earlier)
		if err != nil {
			return err
		}
		if view == s.Layout.Stage {
			view = view.Union(old.Layout.Stage)
		}
		framing := picture.Fit(view, 0, 0, 1)
		before, err := s.easel().paint(ctx, framing, nil, true, 0)
		if err != nil {
			return err
		}
		if _, err := s.mirror.Show(ctx, after.Board); err != nil {
			return err
		}
		now, err := s.easel().paint(ctx, framing, nil, true, 0)
		if err != nil {
			return err
		}
		changed, err = picture.Difference(before, now, view)
		// A tab paints past the edge of a fixed stage, so a moved edge shows in neither painting.
		if leftOf(view, old.Scene.Stage) != leftOf(view, s.Scene.Stage) {
			changed = view
		}
		return err
	})
	return changed, err
}

// leftOf returns what a stage leaves of view. One that is not fixed is empty, and leaves all.
func leftOf(view, stage geom.Rect) geom.Rect {
	if stage.Empty() || stage.Holds(view) {
		return view
	}
	return view.Intersect(stage)
}
