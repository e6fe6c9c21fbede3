// Package picture decides what a picture shows and how large it is, and maps between it and the board.
package picture

import (
	"math"

	"boardshot/boards/geom"
)

// No client resizes a picture within these sides.
const (
	defaultLongSide  = 1568
	defaultShortSide = 768
)

// Framing is a part of the board at a scale.
type Framing struct {
	View          geom.Rect
	Scale         float64
	Width, Height int
}

// Fit returns the largest framing of view within the bounds, of which 0 is the default, and no larger than maxScale.
// With one bound given, the other is as large, but no smaller than the default long side.
func Fit(view geom.Rect, maxWidth, maxHeight int, maxScale float64) Framing {
	switch {
	case maxWidth == 0 && maxHeight == 0 && view.Width >= view.Height:
		maxWidth, maxHeight = defaultLongSide, defaultShortSide
	case maxWidth == 0 && maxHeight == 0:
		maxWidth, maxHeight = defaultShortSide, defaultLongSide
	case maxWidth == 0:
		maxWidth = max(maxHeight, defaultLongSide)
	case maxHeight == 0:
		maxHeight = max(maxWidth, defaultLongSide)
	}
	scale := min(float64(maxWidth)/view.Width, float64(maxHeight)/view.Height, maxScale)
	side := func(length float64) int { return max(1, int(math.Round(length*scale))) }
	return Framing{View: view, Scale: scale, Width: side(view.Width), Height: side(view.Height)}
}

// ToPicture maps an area of the board to the picture's pixels.
func (f Framing) ToPicture(area geom.Rect) geom.Rect {
	return geom.Rect{X: (area.X - f.View.X) * f.Scale, Y: (area.Y - f.View.Y) * f.Scale, Width: area.Width * f.Scale, Height: area.Height * f.Scale}
}
