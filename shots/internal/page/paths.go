package page

import (
	"math"
	"reflect"
	"slices"

	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
)

// joinStrokes makes one path of those that carry on from each other. To end each side on a dash, an app draws it apart.
func joinStrokes(paints []browser.Paint) []browser.Paint {
	var joined []browser.Paint
	for _, paint := range paints {
		if n := len(joined); n > 0 && carriesOn(joined[n-1], paint) {
			joined[n-1].Points = slices.Concat(joined[n-1].Points, paint.Points[2:])
		} else {
			joined = append(joined, paint)
		}
	}
	return joined
}

func carriesOn(first, next browser.Paint) bool {
	if !first.Open || first.Fill != 0 || len(first.Points) < 4 || len(next.Points) < 4 {
		return false
	}
	end := first.Points[len(first.Points)-2:]
	gap := math.Hypot(end[0]-next.Points[0], end[1]-next.Points[1])
	first.Points, next.Points = nil, nil
	return gap < 0.5 && reflect.DeepEqual(first, next)
}

// convexPaints gives each closed SVG path a convex body, which is all that a scene can hold, and keeps its stroke as drawn.
func convexPaints(paints []browser.Paint) []browser.Paint {
	var convex []browser.Paint
	for _, paint := range paints {
		path := make(geom.Polygon, len(paint.Points)/2)
		for i := range path {
			path[i] = geom.Point{X: paint.Points[2*i], Y: paint.Points[2*i+1]}
		}
		if len(path) < 3 || paint.Open && paint.Fill == 0 && !returnsToStart(path) {
			convex = append(convex, paint)
			continue
		}
		hull := convexHull(path)
		body, stroke := paint, paint
		body.Points, body.Open, body.Width = nil, false, 0
		for _, corner := range hull {
			body.Points = append(body.Points, corner.X, corner.Y)
		}
		if paint.Fill != 0 && math.Abs(path.Area()) < 0.85*hull.Area() {
			body.Fill, body.Uneven = 0, true
		}
		if !paint.Open {
			stroke.Points = append(slices.Clip(paint.Points), paint.Points[:2]...)
		}
		stroke.Fill, stroke.Uneven, stroke.Open = 0, false, true
		if len(hull) > 2 {
			convex = append(convex, body)
		}
		convex = append(convex, stroke)
	}
	return convex
}

// returnsToStart takes an outline that is drawn by hand, and so never quite closed, for a closed one.
func returnsToStart(path geom.Polygon) bool {
	bounds := path.Bounds()
	return path[0].Sub(path[len(path)-1]).Length() < 0.25*min(bounds.Width, bounds.Height)
}

// convexHull is Andrew's monotone chain.
func convexHull(points geom.Polygon) geom.Polygon {
	sorted := slices.SortedFunc(slices.Values(points), func(a, b geom.Point) int {
		return slices.Compare([]float64{a.X, a.Y}, []float64{b.X, b.Y})
	})
	var hull geom.Polygon
	for range 2 {
		start := len(hull)
		for _, point := range sorted {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).Cross(point.Sub(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, point)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(sorted)
	}
	return hull
}
