package checks

import (
	"fmt"
	"math"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

const (
	// maxDrift is the most that looks like a slip rather than a choice.
	maxDrift = 6
	// crowdedGap is the least gap that looks like one. Cards that touch exactly are taken for a table.
	crowdedGap = 4
)

func isUprightCard(item *scene.Item) bool {
	return item.Outlined && item.Element.Rotation == 0 && item.Shows() && !item.Is(boards.Connector)
}

// findMisaligned needs two like cards that agree exactly, and this one a little off their line.
func findMisaligned(s *scene.Scene, item *scene.Item) []Finding {
	if !isUprightCard(item) {
		return nil
	}
	for _, line := range []struct {
		name, key string
		view      func(geom.Rect) geom.Rect
	}{
		{"row", "y", func(r geom.Rect) geom.Rect { return r }},
		{"column", "x", func(r geom.Rect) geom.Rect { return geom.Rect{X: r.Y, Y: r.X, Width: r.Height, Height: r.Width} }},
	} {
		box := line.view(item.Box)
		strip := line.view(geom.Rect{X: box.X - 3*box.Width, Y: box.Y + min(maxDrift+1, box.Height/2), Width: 7 * box.Width, Height: 1})
		mates, _ := s.Some(strip, maxNeighbours, func(other *scene.Item) bool {
			return other != item && other.Element.Type == item.Element.Type && isUprightCard(other) && math.Abs(line.view(other.Box).Y-box.Y) <= maxDrift
		})
		votes, best := map[float64][]string{}, 0.0
		for _, mate := range mates {
			other := line.view(mate.Box)
			if math.Abs(other.Y-box.Y) < 1 || math.Abs(other.Center().Y-box.Center().Y) < 1 || math.Abs(other.Bottom()-box.Bottom()) < 1 {
				clear(votes)
				break
			}
			if votes[other.Y] = append(votes[other.Y], mate.ID); len(votes[other.Y]) > len(votes[best]) {
				best = other.Y
			}
		}
		if ids := votes[best]; len(ids) >= 2 {
			return []Finding{{Message: fmt.Sprintf("It is %s off the %s of %s and %s, whose %s is %g.",
				px(math.Abs(best-box.Y)), line.name, quote(ids[len(ids)-1]), quote(ids[len(ids)-2]), line.key, best)}}
		}
	}
	return nil
}

func findCrowded(s *scene.Scene, item *scene.Item) []Finding {
	if !item.Outlined || item.Is(boards.Connector) || !item.Shows() {
		return nil
	}
	near, _ := s.Some(item.Bounds.Grow(crowdedGap), maxNeighbours, func(other *scene.Item) bool {
		return other.Above(item) && other.Outlined && other.Shows() && !other.Is(boards.Connector)
	})
	for _, other := range near {
		if gap := gapBetween(item.Outline, other.Outline); gap >= 0.5 && gap < crowdedGap {
			return []Finding{{Other: other.ID, Message: fmt.Sprintf("It nearly touches %s: the gap is %s.", quote(other.ID), px(gap))}}
		}
	}
	return nil
}

// gapBetween is 0 for outlines that meet.
func gapBetween(a, b geom.Polygon) float64 {
	if a.Penetration(b) != (geom.Point{}) {
		return 0
	}
	gap := math.Inf(1)
	for _, pair := range [][2]geom.Polygon{{a, b}, {b, a}} {
		for _, corner := range pair[0] {
			gap = min(gap, pair[1].Nearest(corner).Sub(corner).Length())
		}
	}
	return gap
}
