package picture

import (
	"slices"

	"boardshot/boards/geom"
)

const (
	badgeSide = 22
	// A badge that must give way moves in small steps, to stay close to its outline.
	stepsPerBadge = 13
	// outlineGap keeps an outline off the ink that it points at, and makes one around a speck visible.
	outlineGap = 3
)

// Mark is an outline and the place of its number, in the picture's pixels.
type Mark struct{ Outline, Badge geom.Rect }

// Marks outlines areas of the board that are in view. No badge lies on another or beyond the picture, if there is room.
func (f Framing) Marks(areas []geom.Rect) []Mark {
	room := geom.Rect{Width: float64(f.Width), Height: float64(f.Height)}.Grow(-3)
	marks := make([]Mark, 0, len(areas))
	for _, area := range areas {
		outline := f.ToPicture(area).Grow(outlineGap).Whole()
		if shown := outline.Intersect(room); !shown.Empty() {
			outline = shown
		}
		marks = append(marks, Mark{outline, placeBadge(outline, room, marks)})
	}
	return marks
}

// placeBadge tries the outline's corners from the outside, where a badge hides least, and then ever farther along.
func placeBadge(outline, room geom.Rect, placed []Mark) geom.Rect {
	const inset, step = 3, (badgeSide + 4) / stepsPerBadge
	at := func(x, y float64) geom.Rect {
		return within(geom.Rect{X: x, Y: y, Width: badgeSide, Height: badgeSide}, room)
	}
	first, last := at(outline.X-badgeSide+inset, outline.Y-badgeSide+inset), at(outline.Right()-inset, outline.Bottom()-inset)
	left, top, right, bottom := first.X, first.Y, last.X, last.Y
	for round := range 2*stepsPerBadge*len(placed) + 1 {
		shift := float64(round) * step
		for _, badge := range []geom.Rect{at(left+shift, top), at(right-shift, top), at(left, bottom+shift), at(right, bottom-shift)} {
			if !slices.ContainsFunc(placed, func(other Mark) bool { return other.Badge.Grow(2).Overlaps(badge) }) {
				return badge
			}
		}
	}
	return first
}

// within moves r the shortest way into room.
func within(r, room geom.Rect) geom.Rect {
	r.X = max(room.X, min(r.X, room.Right()-r.Width))
	r.Y = max(room.Y, min(r.Y, room.Bottom()-r.Height))
	return r
}
