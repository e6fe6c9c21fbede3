package moves

import (
	"math"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

// stretch opens a band across the whole board, at a position along way: what lies beyond moves on, and what holds
// things on both sides grows. Rows and columns hold and no gap narrows, which suits a board with many edges.
func stretch(s *scene.Scene, way geom.Point, at, by float64, spared *scene.Item) []Candidate {
	const everywhere = 4 * boards.MaxCoordinate
	along := pushing{way: way}
	beyond, all := s.Some(geom.Rect{}.Grow(everywhere), maxGroup, func(item *scene.Item) bool {
		return item != spared && !item.Is(boards.Connector) && along.far(item.Box) > at
	})
	if !all {
		return nil
	}
	change := Change{}
	for _, item := range beyond {
		switch {
		case along.near(item.Box) < at && (item.Is(boards.Frame) || spared != nil && Houses(s, item, spared)):
			change[item.ID] = reshape(item, along.extend(item.Box, by))[item.ID]
		case way.Dot(item.Box.Center()) > at:
			change[item.ID] = shift([]*scene.Item{item}, way.Mul(by))[item.ID]
		}
	}
	return []Candidate{{Change: change, Cost: 30 + by*(0.6+0.2*math.Sqrt(float64(len(change))))}}
}

// stretchFor returns the way to give an element a larger size by opening bands at its far edges.
func stretchFor(s *scene.Scene, item *scene.Item, size geom.Point, cost float64) []Candidate {
	box := item.Box
	grown := Candidate{Change: reshape(item, geom.Rect{X: box.X, Y: box.Y, Width: size.X, Height: size.Y}), Cost: cost}
	for _, way := range []geom.Point{{X: 1}, {Y: 1}} {
		by := way.Dot(size.Sub(geom.Point{X: box.Width, Y: box.Height}))
		if by <= 0 {
			continue
		}
		bands := stretch(s, way, way.Dot(geom.Point{X: box.Right(), Y: box.Bottom()})-1, by, item)
		if bands == nil {
			return nil
		}
		grown.Change, grown.Cost = grown.Change.Then(bands[0].Change), grown.Cost+bands[0].Cost
	}
	return []Candidate{grown}
}
