package checks

import (
	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

// veil is the items that are painted over an item, the topmost first.
type veil []*scene.Item

func veilOver(s *scene.Scene, item *scene.Item, area geom.Rect) veil {
	above, _ := s.Some(area, maxNeighbours, func(other *scene.Item) bool {
		return other.Above(item) && blocks(other, area) && !other.Backs(item) && !other.PassesOver(item)
	})
	return above
}

// blocks leaves out a connector's arrowheads, which "crossing" tells of.
func blocks(item *scene.Item, area geom.Rect) bool {
	if !item.Is(boards.Connector) {
		return item.Fills(area)
	}
	for _, surface := range item.Surfaces {
		if !surface.Vector && surface.Bounds.Overlaps(area) {
			return item.Opacity > 0
		}
	}
	return false
}

func (v veil) within(area geom.Rect) veil {
	var near veil
	for _, item := range v {
		if blocks(item, area) {
			near = append(near, item)
		}
	}
	return near
}

func (v veil) hides(point geom.Point) bool {
	through := 1.0
	for _, item := range v {
		if through *= 1 - item.Alpha(point); through <= 1-scene.HiddenAlpha {
			return true
		}
	}
	return false
}

// hidesDeeply reports whether all within inkTolerance of point is hidden.
func (v veil) hidesDeeply(point geom.Point) bool {
	const side, corner = inkTolerance, inkTolerance * 0.7071
	for _, step := range [...][2]float64{
		{0, 0}, {side, 0}, {-side, 0}, {0, side}, {0, -side}, {corner, corner}, {-corner, corner}, {corner, -corner}, {-corner, -corner},
	} {
		if !v.hides(point.Add(geom.Point{X: step[0], Y: step[1]})) {
			return false
		}
	}
	return true
}

// culprits appends those that hide a hidden point: each that would alone, or else the thickest.
func (v veil) culprits(point geom.Point, found []*scene.Item) []*scene.Item {
	var thickest *scene.Item
	most := 0.0
	for _, item := range v {
		alpha := item.Alpha(point)
		if alpha >= scene.HiddenAlpha {
			found = append(found, item)
		}
		if alpha > most {
			thickest, most = item, alpha
		}
	}
	if most < scene.HiddenAlpha && thickest != nil {
		found = append(found, thickest)
	}
	return found
}
