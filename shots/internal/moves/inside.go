package moves

import (
	"math"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

const narrowingCost = 300

// BringInside returns the ways to get an element within a frame or, if frame is nil, within the stage.
func BringInside(s *scene.Scene, item, frame *scene.Item) []Candidate {
	if item.Is(boards.Connector) {
		return moveAway(s, item, nil)
	}
	room, bounds := footprint(item), s.Stage
	if frame != nil {
		bounds = frame.Outline.Bounds()
	}
	candidates := moved(newPlacing(s, item, nil, room).nearest(3))
	return slices.Concat(candidates, enclose(s, item, frame, bounds), narrowed(item, room, bounds.Grow(-inset)))
}

// enclose moves an element straight into bounds, or grows its frame around it.
func enclose(s *scene.Scene, item, frame *scene.Item, bounds geom.Rect) []Candidate {
	var candidates []Candidate
	room := footprint(item)
	// Straight in, whatever is there: that may be moved in turn.
	if by := shiftInto(room, bounds.Grow(-inset)); by != (geom.Point{}) {
		candidates = append(candidates, Candidate{Change: shift(groupOf(s, item, nil), by), Cost: 60 + math.Abs(by.X) + math.Abs(by.Y), Refine: true})
	}
	if frame != nil {
		needed := room.Grow(inset).Polygon().Transform(frame.Matrix.Invert()).Bounds()
		box := frame.Box.Union(needed.Whole())
		growth := box.Width - frame.Box.Width + box.Height - frame.Box.Height
		for _, candidate := range grow(s, frame, box, 20+growth) {
			candidate.Refine = frame.Element.Rotation != 0 // growing moves the centre that it turns about
			candidates = append(candidates, candidate)
		}
	}
	return candidates
}

func shiftInto(room, bounds geom.Rect) geom.Point {
	along := func(low, high, least, most float64) float64 { return whole(max(least-low, min(0, most-high))) }
	return geom.Point{X: along(room.X, room.Right(), bounds.X, bounds.Right()), Y: along(room.Y, room.Bottom(), bounds.Y, bounds.Bottom())}
}

// narrowed makes an element smaller, for when there is no room to move it or to grow what is around it.
func narrowed(item *scene.Item, room, bounds geom.Rect) []Candidate {
	kept := room.Intersect(bounds)
	if kept.Empty() {
		return nil
	}
	box := item.Box
	// Only by what sticks out, if that leaves most of it; else to the bounds, to be moved in afterwards.
	if lost := room.Width - kept.Width; lost > 0 {
		box.Width = math.Floor(max(min(box.Width, room.Width)-lost, min(0.6*box.Width, bounds.Width)))
		box.X += kept.X - room.X
	}
	if lost := room.Height - kept.Height; lost > 0 && item.Element.Height > 0 {
		box.Height = math.Floor(max(box.Height-lost, min(0.6*box.Height, bounds.Height)))
		box.Y += kept.Y - room.Y
	}
	if item.Is(boards.Image) {
		share := min(box.Width/item.Box.Width, box.Height/item.Box.Height)
		box.Width, box.Height = math.Floor(item.Box.Width*share), math.Floor(item.Box.Height*share)
	}
	if box.Width < 24 || box.Height < 16 {
		return nil
	}
	change := reshape(item, box)
	cost := narrowingCost + item.Box.Width - box.Width + item.Box.Height - box.Height
	if !item.Element.Wrap && box.Width < item.Box.Width {
		change[item.ID]["wrap"], cost = true, cost+wrappingCost
	}
	candidates := []Candidate{{Change: change, Cost: cost, Refine: true}}
	if len(item.Runs) > 0 && !item.Outlined {
		candidates = append(candidates, smallerType(item)...)
	}
	return candidates
}
