package moves

import (
	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

// Clear returns the nearest places where an element, moving alone, would stand on nothing but a frame's floor.
func Clear(s *scene.Scene, item *scene.Item, count int) []Candidate {
	p := newPlacing(s, item, nil, footprint(item))
	p.group, p.homes, p.inRow, p.inColumn = []*scene.Item{item}, nil, false, false
	clear(p.rooms)
	p.rooms[item] = geom.Rect{} // it is not in its own way
	p.shun = func(other *scene.Item) bool { return !other.Is(boards.Frame) }
	return p.nearest(count)
}
