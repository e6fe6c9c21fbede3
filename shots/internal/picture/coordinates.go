package picture

import "boardshot/boards/geom"

// Sight is a picture as someone saw it, and the way in which they count positions on it.
type Sight struct {
	// View is the part of the board that the picture shows, and Size the picture's own size.
	View geom.Rect
	Size geom.Point
	// Seen is the size at which it arrived; the zero Point is Size. It was stretched to that, or with Letterbox
	// fitted into the middle of it.
	Seen      geom.Point
	Letterbox bool
	// Span is what a whole side counts, such as 1 or 1000. With 0, positions are pixels.
	Span float64
}

// content returns where the picture itself lies, in the units in which positions are counted.
func (s Sight) content() geom.Rect {
	seen := s.Seen
	if seen == (geom.Point{}) {
		seen = s.Size
	}
	filled := seen
	if s.Letterbox {
		filled = s.Size.Mul(min(seen.X/s.Size.X, seen.Y/s.Size.Y))
	}
	unit := geom.Point{X: 1, Y: 1}
	if s.Span > 0 {
		unit = geom.Point{X: s.Span / seen.X, Y: s.Span / seen.Y}
	}
	padding := seen.Sub(filled).Mul(0.5)
	return geom.Rect{X: padding.X * unit.X, Y: padding.Y * unit.Y, Width: filled.X * unit.X, Height: filled.Y * unit.Y}
}

// ToBoard maps a position to the board, and says whether it lies on the picture, not beyond it or in its padding.
func (s Sight) ToBoard(position geom.Point) (point geom.Point, onPicture bool) {
	const rounding = 1e-9
	content := s.content()
	return carry(position, content, s.View), content.Grow(rounding).Contains(position)
}

// FromBoard undoes ToBoard.
func (s Sight) FromBoard(point geom.Point) geom.Point { return carry(point, s.View, s.content()) }

// Pixel returns how many board pixels one of the picture's own covers.
func (s Sight) Pixel() float64 { return max(s.View.Width, s.View.Height) / max(s.Size.X, s.Size.Y) }

func carry(p geom.Point, from, to geom.Rect) geom.Point {
	return geom.Point{X: to.X + (p.X-from.X)/from.Width*to.Width, Y: to.Y + (p.Y-from.Y)/from.Height*to.Height}
}
