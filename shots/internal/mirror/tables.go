package mirror

import (
	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/scene"
)

// Tables turns measurements into drawings, for a page.
type Tables struct{ tables }

// Extend takes in the shapes and rasters of an answer.
func (t *Tables) Extend(m *browser.Measurements) error { return t.extend(m) }

// Drawing converts one item.
func (t *Tables) Drawing(measured *browser.Item, detailed bool) *scene.Drawing {
	return t.drawing(measured, geom.Rect{}, detailed)
}

// Color converts a colour.
func Color(c browser.RGBA) scene.Color { return color(c) }
