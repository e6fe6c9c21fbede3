// Package moves knows the changes that a designer makes to a layout. It proposes them from a scene's
// geometry alone; whether one works is for the browser and the checks to say.
package moves

import (
	"maps"
	"math"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

const (
	// gap is the room that a move leaves between neighbours, and inset the room inside a frame or panel.
	gap   = 16
	inset = 12
	// maxGroup bounds how many elements one fix moves.
	maxGroup = 400
)

// Set holds an element's new values by key.
type Set = map[string]any

// Change holds new values by element id.
type Change map[string]Set

// Then returns c followed by next.
func (c Change) Then(next Change) Change {
	both := make(Change, len(c)+len(next))
	for _, change := range []Change{c, next} {
		for id, set := range change {
			if both[id] == nil {
				both[id] = Set{}
			}
			maps.Copy(both[id], set)
		}
	}
	return both
}

// Candidate is a change that may remove a finding.
type Candidate struct {
	Change Change
	// Cost is how much it disturbs the design, in about the pixels of a plain move.
	Cost float64
	// Refine says that it rests on an estimate: if the finding stays, proposing again from the result gets closer.
	Refine bool
}

func dearer(candidates []Candidate, extra float64) []Candidate {
	for i := range candidates {
		candidates[i].Cost += extra
	}
	return candidates
}

func shift(items []*scene.Item, by geom.Point) Change {
	change := Change{}
	for _, item := range items {
		set := Set{}
		if by.X != 0 {
			set["x"] = hundredths(item.Element.X + by.X)
		}
		if by.Y != 0 {
			set["y"] = hundredths(item.Element.Y + by.Y)
		}
		change[item.ID] = set
	}
	return change
}

// reshape gives an element a new upright box, setting only the keys that differ.
func reshape(item *scene.Item, box geom.Rect) Change {
	set := Set{}
	for key, values := range map[string][2]float64{
		"x": {item.Box.X, box.X}, "y": {item.Box.Y, box.Y}, "width": {item.Box.Width, box.Width}, "height": {item.Box.Height, box.Height},
	} {
		if math.Abs(values[0]-values[1]) > 0.1 {
			set[key] = math.Round(values[1])
		}
	}
	return Change{item.ID: set}
}

func hundredths(value float64) float64 { return math.Round(value*100)/100 + 0 }

// whole rounds a displacement away from zero.
func whole(length float64) float64 {
	return math.Copysign(math.Ceil(math.Abs(length)-0.05), length) + 0
}

// footprint is the room that an element takes. A connector's line takes none.
func footprint(item *scene.Item) geom.Rect {
	if item.Is(boards.Connector) {
		return item.Words
	}
	return item.Footprint
}

// turned returns the room that an element would take with another box.
func turned(item *scene.Item, box geom.Rect) geom.Rect {
	room := box.Polygon().Transform(geom.Rotation(item.Element.Rotation, box.Center())).Bounds()
	if item.Is(boards.Frame) && item.Element.Rotation == 0 { // its words stand above it
		room = geom.Span(room.X, room.Y-(item.Box.Y-footprint(item).Y), room.Right(), room.Bottom())
	}
	return room
}

// Houses reports whether outer is inner, a frame of it, or drawn all around it.
func Houses(s *scene.Scene, outer, inner *scene.Item) bool {
	if inner == nil {
		return false
	}
	if outer == inner || belongs(s, inner, outer) {
		return true
	}
	if !outer.Outlined || outer.Is(boards.Connector) || inner.Outlined && outer.Outline.Area() <= inner.Outline.Area() {
		return false
	}
	room := footprint(inner)
	if !outer.Bounds.Grow(2).Overlaps(room) {
		return false
	}
	drawn := room.Polygon()
	if inner.Outlined {
		drawn = inner.Outline
	}
	return outer.Shell.Escape(drawn).Length() <= 1.5
}

func belongs(s *scene.Scene, member, frame *scene.Item) bool {
	for parent := s.Item(member.Element.Frame); parent != nil; parent = s.Item(parent.Element.Frame) {
		if parent == frame {
			return true
		}
	}
	return false
}

// carries reports whether rider moves when carrier does.
func carries(s *scene.Scene, carrier, rider *scene.Item) bool {
	if rider == carrier || rider.Is(boards.Connector) || belongs(s, carrier, rider) {
		return false
	}
	if belongs(s, rider, carrier) {
		return true
	}
	return (rider.Above(carrier) || len(carrier.Surfaces) == 0 || carrier.Is(boards.Frame)) && Houses(s, carrier, rider)
}

// groupOf returns an element with all that moves with it, but for spared. It is nil if that is too much.
func groupOf(s *scene.Scene, item, spared *scene.Item) []*scene.Item {
	if !item.Outlined {
		return []*scene.Item{item}
	}
	var riders []*scene.Item
	met := 0
	for other := range s.Near(item.Reach) {
		if met++; met > maxGroup {
			return nil
		}
		if other != spared && carries(s, item, other) && (spared == nil || !belongs(s, other, spared)) {
			riders = append(riders, other)
		}
	}
	slices.SortFunc(riders, scene.TopFirst)
	return append([]*scene.Item{item}, riders...)
}

// Raise lifts an element, with what it carries, just above its cover.
func Raise(s *scene.Scene, item, cover *scene.Item) Candidate {
	change, lift := Change{}, math.Floor(cover.Element.Z)+1-item.Element.Z
	for _, raised := range groupOf(s, item, cover) {
		if raised == item || raised.Above(item) {
			change[raised.ID] = Set{"z": raised.Element.Z + lift}
		}
	}
	cost := 15 + 5*float64(len(change))
	if item.Is(boards.Connector) {
		cost += 250 // its words would lie on a card; they want room
	}
	return Candidate{Change: change, Cost: cost}
}

// connectorsOf returns the connectors that join the group to something outside it.
func connectorsOf(s *scene.Scene, group []*scene.Item) []*scene.Item {
	within := func(id string) bool {
		return slices.ContainsFunc(group, func(i *scene.Item) bool { return i.ID == id })
	}
	connectors, _ := s.Some(group[0].Outline.Bounds().Grow(gap), 32, func(other *scene.Item) bool {
		return other.Is(boards.Connector) && within(other.Element.From) != within(other.Element.To)
	})
	return connectors
}
