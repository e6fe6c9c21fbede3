package moves

import (
	"math"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

const reroutingCost = 150

// Separate returns the ways to get two elements out of each other's way.
func Separate(s *scene.Scene, a, b *scene.Item) []Candidate {
	// The one that came later is more likely the one out of place.
	if a.Above(b) {
		a, b = b, a
	}
	candidates := append(moveAway(s, b, a), dearer(moveAway(s, a, b), 15)...)
	if a.Is(boards.Connector) || b.Is(boards.Connector) || belongs(s, a, b) || belongs(s, b, a) {
		return candidates
	}
	first, second := footprint(a), footprint(b)
	apart := second.Center().Sub(first.Center())
	for _, way := range []geom.Point{{X: math.Copysign(1, apart.X)}, {Y: math.Copysign(1, apart.Y)}} {
		pusher, pushed := a, b
		if way.X+way.Y < 0 { // a page has room below and to the right
			pusher, pushed, way = b, a, way.Mul(-1)
		}
		candidates = append(candidates, dearer(makeRoom(s, pusher, footprint(pusher), way, pushed), 25)...)
	}
	return candidates
}

// moveAway moves an element to the nearest free place. A connector moves by one of its ends, or takes another way.
func moveAway(s *scene.Scene, item, other *scene.Item) []Candidate {
	if !item.Is(boards.Connector) {
		placing := newPlacing(s, item, other, footprint(item))
		// A larger thing is more of a landmark, and moving it is felt more.
		return dearer(moved(placing.nearest(3)), math.Sqrt(placing.room.Area())/20)
	}
	var candidates []Candidate
	for _, id := range []string{item.Element.To, item.Element.From} {
		if end := s.Item(id); end != nil && end != other {
			candidates = append(candidates, dearer(moved(newPlacing(s, end, nil, footprint(end)).nearest(2)), 40)...)
		}
	}
	return append(candidates, otherSides(s, item)...)
}

func otherSides(s *scene.Scene, item *scene.Item) []Candidate {
	var candidates []Candidate
	for i, sides := range [][2]string{
		{"top", "top"}, {"bottom", "bottom"}, {"right", "right"}, {"left", "left"},
		{"right", "top"}, {"bottom", "left"}, {"left", "top"}, {"bottom", "right"}, {"top", "left"}, {"top", "right"}, {"right", "bottom"}, {"left", "bottom"},
	} {
		if cost, sensible := reroute(s, item, sides); sensible {
			candidates = append(candidates, Candidate{Change: Change{item.ID: {"fromSide": sides[0], "toSide": sides[1]}}, Cost: cost + float64(i)})
		}
	}
	return candidates
}

// reroute rules out sides from which a connector would double back over its own ends.
func reroute(s *scene.Scene, connector *scene.Item, sides [2]string) (cost float64, sensible bool) {
	from, to := s.Item(connector.Element.From), s.Item(connector.Element.To)
	outward := map[string]geom.Point{"top": {Y: -1}, "bottom": {Y: 1}, "left": {X: -1}, "right": {X: 1}}
	way := to.Box.Center().Sub(from.Box.Center()).Unit()
	facing := min(outward[sides[0]].Dot(way), -outward[sides[1]].Dot(way))
	return reroutingCost - 40*facing, facing > -0.4 && sides != [2]string{connector.Element.FromSide, connector.Element.ToSide}
}

// moved drops the candidate that stays put.
func moved(candidates []Candidate) []Candidate {
	var kept []Candidate
	for _, candidate := range candidates {
		for _, set := range candidate.Change {
			if len(set) > 0 {
				kept = append(kept, candidate)
			}
			break
		}
	}
	return kept
}

// OffItsBackdrop returns the nearest places where an element stands on no picture or panel.
func OffItsBackdrop(s *scene.Scene, item *scene.Item) []Candidate {
	if item.Is(boards.Connector) {
		return nil
	}
	placing := newPlacing(s, item, nil, footprint(item))
	placing.shun = func(other *scene.Item) bool { return !other.Is(boards.Frame) }
	return moved(placing.nearest(2))
}
