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

// FreeEdge returns the ways to get a JSON Canvas edge, or its label, clear of another element, if one is named. Its route is only ours,
// so it takes other sides, or gets room between its own ends; no card is taken out of its place for it.
func FreeEdge(s *scene.Scene, edge, other *scene.Item) []Candidate {
	if !edge.Is(boards.Connector) {
		edge, other = other, edge
	}
	from, to := s.Item(edge.Element.From), s.Item(edge.Element.To)
	candidates := otherSides(s, edge)
	if other == nil || other.Is(boards.Connector) || !edge.Words.Overlaps(other.Bounds) {
		return candidates
	}
	for _, way := range []geom.Point{{X: 1}, {Y: 1}} {
		along := pushing{way: way}
		start, end := min(along.far(from.Box), along.far(to.Box)), max(along.near(from.Box), along.near(to.Box))
		if lacking := along.far(edge.Words) - along.near(edge.Words) + 2*gap - (end - start); end >= start && lacking > 0 {
			candidates = append(candidates, stretch(s, way, (start+end)/2, roundUp(lacking), nil)...)
		}
	}
	return Storable(s, candidates)
}

// KeepInGroup returns the ways to settle a card that lies across a group's border. Its middle says where it belongs.
func KeepInGroup(s *scene.Scene, card, group *scene.Item) []Candidate {
	if card.Is(boards.Frame) && (!group.Is(boards.Frame) || card.Box.Area() > group.Box.Area()) {
		card, group = group, card
	}
	apart := Separate(s, card, group)
	if !group.Is(boards.Frame) || !group.Box.Grow(gap).Contains(card.Box.Center()) {
		return apart
	}
	return append(enclose(s, card, group, group.Box), dearer(apart, leavingCost)...)
}
