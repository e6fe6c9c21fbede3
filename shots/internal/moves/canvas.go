package moves

import (
	"math"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

// Storable leaves out the candidates that set what a JSON Canvas file cannot hold, and makes the numbers of the rest whole.
func Storable(s *scene.Scene, candidates []Candidate) []Candidate {
	var kept []Candidate
	for _, candidate := range candidates {
		if candidate.Change.makeStorable(s) {
			kept = append(kept, candidate)
		}
	}
	return kept
}

func (c Change) makeStorable(s *scene.Scene) bool {
	for id, set := range c {
		if !s.Item(id).Element.Canvas {
			continue
		}
		for key, value := range set {
			switch key {
			case "x", "y", "width", "height":
				number, _ := value.(float64)
				set[key] = math.Round(number) + 0
			case "fromSide", "toSide":
			default:
				return false
			}
		}
	}
	return true
}

// cardSizes returns the size at which a JSON Canvas card shows all its words, with its full padding above and below.
func cardSizes(item *scene.Item) []geom.Point {
	const padding = 17 // with the border
	box, size := item.Box, geom.Point{X: item.Box.Width, Y: item.Box.Height}
	var lines geom.Rect
	for _, run := range item.Runs {
		for _, line := range run.Lines {
			if line.Center().Y > box.Y { // not a file's name
				lines = lines.Union(line)
			}
		}
	}
	// Only a table or a narrow card is cut at the side; other words wrap.
	if ink := inkOf(item).Bounds(); ink.Right() > box.Right()-1 || ink.X < box.X+1 {
		size.X = roundUp(box.Width + max(ink.Right()-box.Right(), box.X-ink.X, 0) + 2*padding)
	}
	given := padding - 1 - max(0, min(0.1*box.Height-3, padding-1))
	if needed := lines.Bottom() - box.Y + given + padding + 4; lines.Bottom() > box.Bottom()-2 {
		size.Y = roundUp(needed)
	}
	return []geom.Point{size}
}

// FreeEdge returns the ways to get a JSON Canvas edge, or its label, clear of another element. Its route is only ours,
// so it takes other sides, or gets room between its own ends; no card is taken out of its place for it.
func FreeEdge(s *scene.Scene, edge, other *scene.Item) []Candidate {
	if !edge.Is(boards.Connector) {
		edge, other = other, edge
	}
	from, to := s.Item(edge.Element.From), s.Item(edge.Element.To)
	candidates := otherSides(s, edge)
	if other != from && other != to || from == to {
		return candidates
	}
	way := geom.Point{Y: 1}
	if side := edge.Element.FromSide; side == "left" || side == "right" {
		way = geom.Point{X: 1}
	}
	if way.Dot(to.Box.Center().Sub(from.Box.Center())) < 0 {
		from, to = to, from
	}
	room := footprint(from)
	room = room.Union(room.Move(way.Mul(way.Dot(geom.Point{X: edge.Words.Width, Y: edge.Words.Height}) + gap)))
	return append(candidates, Storable(s, makeRoom(s, from, room, way, to))...)
}
