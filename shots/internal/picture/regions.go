package picture

import (
	"cmp"
	"math"
	"slices"

	"boardshot/boards/geom"
)

const (
	maxRegions   = 4
	regionMargin = 24
)

// Regions picks a few parts of view that a default picture shows at no less than scale. They take in the urgent spots
// in their order, and then the places where the other spots lie thickest.
func Regions(view geom.Rect, scale float64, urgent, others []geom.Rect) []geom.Rect {
	window := geom.Point{X: defaultLongSide/scale - 2*regionMargin - 2, Y: defaultShortSide/scale - 2*regionMargin - 2}
	spots := slices.Concat(urgent, thickestFirst(others, view, window))
	var regions []geom.Rect
	for len(spots) > 0 && len(regions) < maxRegions {
		first := spots[0]
		region := geom.Rect{X: first.X, Y: first.Y, Width: min(first.Width, window.X), Height: min(first.Height, window.Y)}
		for _, spot := range spots[1:] {
			if both := region.Union(spot); both.Width <= window.X && both.Height <= window.Y {
				region = both
			}
		}
		region = region.Whole().Grow(regionMargin)
		spots = slices.DeleteFunc(spots[1:], region.Holds)
		if region = region.Intersect(view.Whole()); !region.Empty() {
			regions = append(regions, region)
		}
	}
	return regions
}

// thickestFirst orders spots by how many share their cell of a grid, and keeps each cell's together.
func thickestFirst(spots []geom.Rect, view geom.Rect, cell geom.Point) []geom.Rect {
	cellOf := func(r geom.Rect) geom.Point {
		return geom.Point{X: math.Floor((r.X - view.X) / cell.X), Y: math.Floor((r.Y - view.Y) / cell.Y)}
	}
	counts := map[geom.Point]int{}
	for _, spot := range spots {
		counts[cellOf(spot)]++
	}
	return slices.SortedStableFunc(slices.Values(spots), func(a, b geom.Rect) int {
		first, second := cellOf(a), cellOf(b)
		return cmp.Or(cmp.Compare(counts[second], counts[first]), cmp.Compare(first.Y, second.Y), cmp.Compare(first.X, second.X))
	})
}
