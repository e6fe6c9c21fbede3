package scene

import "boardshot/boards/geom"

// NeedsDetail reports whether lines and thumbnails leave any doubt about an item. Most words lie
// well inside a plain card with nothing near them, and are never measured glyph by glyph.
func (s *Scene) NeedsDetail(item *Item) bool {
	return !item.Detailed && item.Opacity > 0 && s.inDoubt(item) && s.Burier(item) == nil
}

func (s *Scene) inDoubt(item *Item) bool {
	if picture := item.Picture(); picture != nil && picture.Pixels != nil && picture.Pixels == picture.Thumbnail {
		for other := range s.Near(item.Bounds) {
			if other != item {
				return true
			}
		}
	}
	frame := s.Item(item.Element.Frame)
	if item.InLayout() {
		frame = s.Holder(item)
	}
	var words geom.Rect
	for _, run := range item.Runs {
		if run.Pictorial {
			return true
		}
		for envelope := range run.Envelopes() {
			if !keepsWithin(envelope, run.Clips) || frame != nil && !frame.Shell.Holds(envelope) || !item.uniformUnder(envelope) {
				return true
			}
			words = words.Union(envelope.Bounds())
		}
	}
	return words != geom.Rect{} && s.disturbed(item, words)
}

func keepsWithin(envelope geom.Polygon, clips []*Clip) bool {
	for _, clip := range clips {
		if !clip.Outline.Holds(envelope) {
			return false
		}
	}
	return true
}

// uniformUnder reports whether area lies wholly on or wholly off each of the element's surfaces, and its outline.
func (d *Drawing) uniformUnder(area geom.Polygon) bool {
	if d.Outlined && !d.Shell.Holds(area) && !d.labelled(area) {
		return false
	}
	bounds := area.Bounds()
	for i := range d.Surfaces {
		if surface := &d.Surfaces[i]; surface.Bounds.Overlaps(bounds) && (!surface.Flat() || !surface.Outline.Holds(area)) {
			return false
		}
	}
	return true
}

// labelled reports whether area stands above the element's box, as a frame's words do.
func (d *Drawing) labelled(area geom.Polygon) bool {
	return area.Transform(d.Matrix.Invert()).Bounds().Bottom() <= d.Box.Y
}

// disturbed reports whether another item draws anything but an even backdrop where the words are.
func (s *Scene) disturbed(item *Item, words geom.Rect) bool {
	area := words.Polygon()
	shielded, seen := item.Hides(area), 0
	for other := range s.Near(words) {
		if seen++; seen > 64 {
			return true
		}
		if other == item || !other.Shows() || shielded && item.Above(other) {
			continue
		}
		if other.Words.Grow(other.Reach.Width-other.Bounds.Width).Overlaps(words) && len(other.Runs) > 0 {
			return true
		}
		for i := range other.Surfaces {
			surface := &other.Surfaces[i]
			if surface.Bounds.Overlaps(words) && (other.Above(item) || !surface.Flat() || !surface.Outline.Holds(area)) {
				return true
			}
		}
		for _, stroke := range other.Strokes {
			if _, length := stroke.Crosses(words.Grow(stroke.Width).Polygon()); length > 0 {
				return true
			}
		}
	}
	return false
}
