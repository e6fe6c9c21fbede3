package shots

import (
	"slices"

	"boardshot/boards/geom"
	"boardshot/shots/internal/picture"
	"boardshot/shots/internal/scene"
)

// Sizes of type, in the picture's pixels.
const (
	legibleSize     = 8
	comfortableSize = 12
	// Smaller type is hard to read at any scale, which is a finding's business.
	smallestFairSize = 10
)

// regionsWorthAShot is empty unless the picture shrinks a fifth or more of what it shows past reading.
func regionsWorthAShot(items []*scene.Item, findings []Finding, framing picture.Framing) []geom.Rect {
	var lost []geom.Rect
	var sizes []float64
	counted := 0
	for _, item := range items {
		if !item.Shows() || !item.Bounds.Overlaps(framing.View) {
			continue
		}
		size := finestDetail(item)
		tooSmall := size*framing.Scale < legibleSize
		if tooSmall {
			lost, sizes = append(lost, item.Bounds.Intersect(framing.View)), append(sizes, size)
		}
		if tooSmall || len(item.Runs) > 0 {
			counted++
		}
	}
	if len(lost) == 0 || 5*len(lost) < counted {
		return nil
	}
	var faults []geom.Rect
	for _, finding := range findings {
		if area := finding.areaIn(framing.View); finding.Severity != Hint && !area.Empty() {
			faults = append(faults, area)
		}
	}
	slices.Sort(sizes)
	return picture.Regions(framing.View, comfortableSize/sizes[len(sizes)/5], faults, lost)
}

// finestDetail returns the size of an element's smallest type, or with no words its own size.
func finestDetail(item *scene.Item) float64 {
	size := max(item.Bounds.Width, item.Bounds.Height)
	for _, run := range item.Runs {
		size = min(size, run.Size)
	}
	return max(size, smallestFairSize)
}
