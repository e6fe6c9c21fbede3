// Package pointing decides which element of a scene someone means by a point, or by some words.
package pointing

import (
	"cmp"
	"math"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

const (
	// A fill is clear below faintAlpha, and a tint below solidAlpha.
	faintAlpha = 0.03
	solidAlpha = 0.5
	// maxCandidates bounds the answer to a vague question.
	maxCandidates = 20
)

// Meant picks among the elements that a hit test found, the topmost first, the one that a person sees there, or nil.
// A browser also hits what is clear, such as an empty frame that lies over a card.
func Meant(drawn *scene.Scene, hits []string, point geom.Point) *scene.Item {
	var tint, empty *scene.Item
	for _, id := range hits {
		item := drawn.Item(id)
		if item == nil || item.Opacity < faintAlpha {
			continue
		}
		alpha := item.Alpha(point)
		solid := alpha >= solidAlpha || inkDistance(item, point) <= 0.5
		// Of a tint and what shows through it, the smaller is the thing and the larger its surroundings.
		if (solid || alpha >= faintAlpha) && (tint == nil || item.Box.Area() < tint.Box.Area()) {
			tint = item
		}
		if solid {
			return tint
		}
		if empty == nil || item.Box.Area() < empty.Box.Area() {
			empty = item
		}
	}
	return cmp.Or(tint, empty)
}

// At stands in for a browser's hit test where there is only a scene. It returns the ids at a point, the topmost first.
func At(drawn *scene.Scene, point geom.Point) []string {
	items := Near(drawn, point, 0.01)
	ids := make([]string, len(items))
	for i, item := range slices.SortedFunc(slices.Values(items), scene.TopFirst) {
		ids[i] = item.ID
	}
	return ids
}

// Near returns the visible elements within reach of a point, the nearest first.
func Near(drawn *scene.Scene, point geom.Point, reach float64) []*scene.Item {
	var items []*scene.Item
	distances := map[*scene.Item]float64{}
	for item := range drawn.Near(geom.Rect{X: point.X, Y: point.Y}.Grow(reach)) {
		if away := distance(item, point); away <= reach && item.Opacity >= faintAlpha {
			items, distances[item] = append(items, item), away
		}
	}
	slices.SortFunc(items, func(a, b *scene.Item) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), scene.TopFirst(a, b))
	})
	return items[:min(len(items), maxCandidates)]
}

// Center returns the middle of an element; for a connector, of its way.
func Center(item *scene.Item) geom.Point {
	if !item.Is(boards.Connector) || len(item.Strokes) == 0 {
		return item.Matrix.Apply(item.Box.Center())
	}
	path, left := item.Strokes[0].Path, 0.0
	for i := 1; i < len(path); i++ {
		left += path[i].Sub(path[i-1]).Length() / 2
	}
	for i := 1; i < len(path); i++ {
		step := path[i].Sub(path[i-1])
		if step.Length() >= left {
			return path[i-1].Add(step.Unit().Mul(left))
		}
		left -= step.Length()
	}
	return item.Box.Center()
}

func distance(item *scene.Item, point geom.Point) float64 {
	least := inkDistance(item, point)
	for _, surface := range item.Surfaces {
		least = min(least, distanceTo(surface.Outline, point))
	}
	if item.Is(boards.Connector) { // its box is mostly empty
		return least
	}
	return min(least, distanceTo(item.Seen(item.Outline), point))
}

// inkDistance returns how far a point is from the element's lines of words and its strokes.
func inkDistance(item *scene.Item, point geom.Point) float64 {
	least := math.Inf(1)
	for _, run := range item.Runs {
		for _, line := range run.Lines {
			least = min(least, distanceTo(scene.Cut(line.Polygon().Transform(run.Matrix), run.Clips), point))
		}
	}
	for _, stroke := range item.Strokes {
		if stroke.Color.A < faintAlpha {
			continue
		}
		for i := 1; i < len(stroke.Path); i++ {
			nearest := geom.Polygon(stroke.Path[i-1 : i+1]).Nearest(point)
			if away := nearest.Sub(point).Length() - stroke.Width/2; away < least && scene.Passes(nearest, stroke.Clips) {
				least = max(away, 0)
			}
		}
	}
	return least
}

func distanceTo(outline geom.Polygon, point geom.Point) float64 {
	switch {
	case len(outline) < 3 || outline.Area() == 0:
		return math.Inf(1)
	case outline.Contains(point):
		return 0
	}
	return outline.Nearest(point).Sub(point).Length()
}
