package scene

import "boardshot/boards/geom"

const (
	// PileDepth is how many items above one make a pile.
	PileDepth = 32
	// HiddenAlpha is the cover from which a thing counts as hidden. Under a thinner one it is a matter of contrast.
	HiddenAlpha = 0.75
)

// Burier returns one of the items that hide all of an item deep in a pile, or nil if it is not so hidden.
// Nothing else can be seen to be wrong with such an item, which spares a pile nearly all measuring and checking.
func (s *Scene) Burier(item *Item) *Item {
	if item.Bounds.Empty() {
		return nil
	}
	middle := item.Bounds.Center()
	above, few := s.Some(geom.Rect{X: middle.X, Y: middle.Y}.Grow(0.5), PileDepth, func(other *Item) bool {
		return other.Above(item) && other.Alpha(middle) >= HiddenAlpha
	})
	if few {
		return nil
	}
	const cells = 8
	for i := range cells * cells {
		point := geom.Point{
			X: item.Bounds.X + item.Bounds.Width*(float64(i%cells)+0.5)/cells,
			Y: item.Bounds.Y + item.Bounds.Height*(float64(i/cells)+0.5)/cells,
		}
		if item.Outline.Contains(point) && !hiddenByAny(above, point) {
			return nil
		}
	}
	return above[0]
}

func hiddenByAny(items []*Item, point geom.Point) bool {
	for _, item := range items {
		if item.Alpha(point) >= HiddenAlpha {
			return true
		}
	}
	return false
}
