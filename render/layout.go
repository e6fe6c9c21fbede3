package render

import (
	"cmp"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
)

const stageMargin = 40

// Layout is what only a browser knows about a board. Without it, a page is drawn from the given sizes alone.
type Layout struct {
	// Sizes holds the width and height of the elements that grow with their content.
	Sizes map[string]geom.Point `json:"sizes,omitempty"`
	Stage geom.Rect             `json:"stage"`
}

// Surroundings answers what drawing one element needs to know of the others.
type Surroundings interface {
	// Element returns nil for an unknown id.
	Element(id string) *boards.Element
	// Size returns the measured size of an element that grows, or zero.
	Size(id string) geom.Point
}

type laidOut struct {
	*boards.Board
	sizes map[string]geom.Point
}

func (l laidOut) Size(id string) geom.Point { return l.sizes[id] }

// Grows reports whether the element's size follows its content.
func Grows(e *boards.Element) bool {
	return e.Type != boards.Connector && (e.Width == 0 || e.Height == 0)
}

// overhangs reports whether the element may draw outside the boxes that the document gives.
func overhangs(e *boards.Element) bool {
	if e.Canvas {
		return e.Type != boards.Text
	}
	if e.Type == boards.Connector {
		return e.Text != "" || e.FromSide != "" || e.ToSide != "" || e.From == e.To
	}
	return e.Text != "" && (e.Type == boards.Frame || e.Overflow == "visible")
}

// PaintOrder returns the elements from the bottom to the top.
func PaintOrder(b *boards.Board) []*boards.Element {
	return slices.SortedStableFunc(slices.Values(b.Elements), func(x, y *boards.Element) int { return cmp.Compare(x.Z, y.Z) })
}

// plainStage is the stage under a built-in theme. drawn gives the measured bounds of an element.
func plainStage(b *boards.Board, around Surroundings, drawn func(id string) geom.Rect) geom.Rect {
	if b.Width > 0 {
		return geom.Rect{Width: b.Width, Height: b.Height}
	}
	var all geom.Rect
	for _, e := range b.Elements {
		if overhangs(e) {
			all = all.Union(drawn(e.ID))
		}
		if e.Type == boards.Connector {
			continue
		}
		visible := turnedBox(e, around)
		for _, frame := range cuttingFrames(e, around) {
			visible = visible.Intersect(turnedBox(frame, around))
		}
		all = all.Union(visible.Bounds())
	}
	if all == (geom.Rect{}) {
		return geom.Rect{Width: 640, Height: 400}
	}
	return all.Whole().Grow(stageMargin)
}

// box returns the element's upright box. An unmeasured side gets a nominal length.
func box(e *boards.Element, around Surroundings) geom.Rect {
	var measured geom.Point
	if Grows(e) {
		measured = around.Size(e.ID)
	}
	return geom.Rect{X: e.X, Y: e.Y, Width: cmp.Or(e.Width, measured.X, 200), Height: cmp.Or(e.Height, measured.Y, 44)}
}

func turnedBox(e *boards.Element, around Surroundings) geom.Polygon {
	upright := box(e, around)
	return upright.Polygon().Transform(geom.Rotation(e.Rotation, upright.Center()))
}

// cuttingFrames returns the frames that cut the element, the innermost first.
func cuttingFrames(e *boards.Element, around Surroundings) []*boards.Element {
	var frames []*boards.Element
	for frame := around.Element(e.Frame); frame != nil; frame = around.Element(frame.Frame) {
		if frame.Clip && frame.Type != boards.Connector {
			frames = append(frames, frame)
		}
	}
	return frames
}
