package picture

import "boardshot/boards/geom"

const (
	closeUpWidth, closeUpHeight = 800, 600
	closeUpScale                = 3
	closeUpMargin               = 32
)

// CloseUp frames a spot on an element: with all of the element if that can be read, else with what is next to the spot.
// It reports false if the stage holds nothing of either.
func CloseUp(spot, element, stage geom.Rect) (Framing, bool) {
	view := element.Union(spot).Whole().Grow(closeUpMargin).Intersect(stage)
	if view.Width > closeUpWidth || view.Height > closeUpHeight {
		if around := spot.Whole().Grow(3 * closeUpMargin).Intersect(view); !around.Empty() {
			view = around
		}
	}
	if view.Empty() {
		return Framing{}, false
	}
	return Fit(view, closeUpWidth, closeUpHeight, closeUpScale), true
}
