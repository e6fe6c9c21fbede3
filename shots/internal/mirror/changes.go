package mirror

import (
	"slices"

	"boardshot/boards/geom"
)

// shadowReach is how far the built-in themes paint beyond what is measured.
const shadowReach = 24

// Changed returns the part of the board in which s may look different than before did on the same tab.
// It is the zero Rect if nothing changed, and if there is no telling.
func (s *Shown) Changed(before *Shown) (area geom.Rect) {
	// kept returns the entries that both have, and adds the others to area.
	kept := func(shown, other *Shown) []*entry {
		both := make(map[*entry]bool, len(other.entries))
		for _, e := range other.entries {
			both[e] = true
		}
		return slices.DeleteFunc(slices.Clone(shown.entries), func(e *entry) bool {
			if d := e.drawing; !both[e] && !d.Box.Empty() {
				area = area.Union(d.Box.Polygon().Transform(d.Matrix).Bounds().Grow(shadowReach))
			}
			if !both[e] && !e.drawing.Reach.Empty() {
				area = area.Union(e.drawing.Reach.Grow(shadowReach))
			}
			return !both[e]
		})
	}
	// With no entry in common the stage itself may have been set anew.
	if now, then := kept(s, before), kept(before, s); len(now) == 0 || !slices.Equal(now, then) || now[0].drawing.Themed {
		return geom.Rect{}
	}
	return area
}
