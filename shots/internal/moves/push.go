package moves

import (
	"math"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

// pushing makes room along one axis. All that gives way moves by the same distance, so order and spacing hold,
// and frames and panels grow around what moves inside them.
type pushing struct {
	scene    *scene.Scene
	way      geom.Point // a unit step along an axis
	keepRows bool
	distance float64
	// fixed stays where it is; moved gives way; grown has its far edge pushed out by so much.
	fixed, moved map[*scene.Item]bool
	order        []*scene.Item
	grown        map[*scene.Item]float64
	brokeRow     bool
	failed       bool
}

// near and far return a rectangle's edges as positions along the way.
func (p *pushing) near(r geom.Rect) float64 {
	return min(p.way.Dot(geom.Point{X: r.X, Y: r.Y}), p.way.Dot(geom.Point{X: r.Right(), Y: r.Bottom()}))
}

func (p *pushing) far(r geom.Rect) float64 {
	return max(p.way.Dot(geom.Point{X: r.X, Y: r.Y}), p.way.Dot(geom.Point{X: r.Right(), Y: r.Bottom()}))
}

func (p *pushing) extend(r geom.Rect, by float64) geom.Rect { return r.Union(r.Move(p.way.Mul(by))) }

// makeRoom returns the ways to let an element take room instead of what it takes now, by pushing along way.
// With a target, that is pushed clear too, though it is in the way already.
func makeRoom(s *scene.Scene, item *scene.Item, room geom.Rect, way geom.Point, target *scene.Item) []Candidate {
	var candidates []Candidate
	for _, keepRows := range []bool{true, false} {
		p := &pushing{scene: s, way: way, keepRows: keepRows, fixed: map[*scene.Item]bool{item: true}, moved: map[*scene.Item]bool{}, grown: map[*scene.Item]float64{}}
		for _, member := range groupOf(s, item, target) {
			p.fixed[member] = true
		}
		if target != nil {
			p.distance = whole(p.far(room) + gap - p.near(footprint(target)))
			p.give(target)
		} else {
			p.sweep(item, footprint(item), room)
		}
		for i := 0; i < len(p.order) && !p.failed; i++ {
			before := footprint(p.order[i])
			p.sweep(p.order[i], before, before.Move(way.Mul(p.distance)))
		}
		if !p.failed && (keepRows || p.brokeRow) {
			candidates = append(candidates, p.candidate())
		}
		if !p.failed && len(p.order) < 8 {
			break
		}
	}
	return candidates
}

// sweep makes all that is in the way of an element's going from before to after give way or grow.
func (p *pushing) sweep(item *scene.Item, before, after geom.Rect) {
	if stage := p.scene.Stage; !stage.Empty() && p.far(after) > p.far(stage) {
		p.failed = true
	}
	ahead := p.extend(before.Union(after), gap)
	near, all := p.scene.Some(ahead.Grow(inset), maxGroup, func(other *scene.Item) bool {
		return other != item && !other.Is(boards.Connector) && !p.fixed[other] && !p.moved[other] && other.Opacity > 0
	})
	p.failed = p.failed || !all
	var blocking []*scene.Item
	for _, other := range near {
		room := footprint(other)
		switch {
		case carries(p.scene, other, item):
			p.growAround(other, before, after)
		case room.Overlaps(ahead) && p.near(room) >= p.far(before)-2:
			if need := p.far(after) + min(gap, max(0, p.near(room)-p.far(before))) - p.near(room); need > 0.5 {
				// What was a regular gap stays one, if that takes little more.
				if full := p.far(after) - p.far(before); full < need+2*gap {
					need = full
				}
				p.distance, blocking = max(p.distance, whole(need)), append(blocking, other)
			}
		}
	}
	for _, other := range blocking {
		p.give(other)
	}
}

func (p *pushing) growAround(host *scene.Item, before, after geom.Rect) {
	edge := p.far(host.Outline.Bounds())
	need := whole(p.far(after) + min(2*gap, max(4, edge-p.far(before))) - edge)
	if p.far(after)+inset <= edge || need <= p.grown[host] || p.failed {
		return
	}
	if host.Element.Rotation != 0 || host.Is(boards.Image) {
		p.failed = true
		return
	}
	p.grown[host] = need
	room := footprint(host)
	p.sweep(host, room, p.extend(room, need))
}

// give makes an element give way, with what it carries and the others of its row.
func (p *pushing) give(item *scene.Item) {
	if p.moved[item] || p.fixed[item] || p.failed {
		return
	}
	group := groupOf(p.scene, item, nil)
	for _, member := range group {
		if !p.moved[member] && !p.fixed[member] {
			p.moved[member], p.order = true, append(p.order, member)
		}
	}
	if p.failed = group == nil || len(p.order) > maxGroup; p.failed {
		return
	}
	room := footprint(item)
	across := geom.Point{X: math.Abs(p.way.Y) * (room.Width + 2*gap), Y: math.Abs(p.way.X) * (room.Height + 2*gap)}
	mates, _ := p.scene.Some(room.Move(across).Union(room.Move(across.Mul(-1))), 16, func(other *scene.Item) bool {
		return other.Element.Type == item.Element.Type && other.Element.Frame == item.Element.Frame && !p.moved[other] && !p.fixed[other] &&
			math.Abs(p.near(other.Box)-p.near(item.Box)) <= 2 && !carries(p.scene, other, item)
	})
	for _, mate := range mates {
		if p.brokeRow = !p.keepRows; p.keepRows {
			p.give(mate)
		}
	}
}

func (p *pushing) candidate() Candidate {
	change := shift(p.order, p.way.Mul(p.distance))
	cost := 0.0
	if len(p.order) > 0 {
		cost = 10 + p.distance*(0.6+0.2*math.Sqrt(float64(len(p.order)))) + float64(len(p.order))
	}
	for host, by := range p.grown {
		if !p.moved[host] {
			change, cost = change.Then(reshape(host, p.extend(host.Box, by))), cost+10+0.3*by
		}
	}
	if p.brokeRow {
		cost += 60 + p.distance
	}
	return Candidate{Change: change, Cost: math.Round(cost)}
}

// grow returns the ways to give an element a larger box: where it stands if there is room,
// else by pushing its neighbours, else at the nearest place that has room.
func grow(s *scene.Scene, item *scene.Item, box geom.Rect, cost float64) []Candidate {
	own, before, room := reshape(item, box), footprint(item), turned(item, box)
	var ways []geom.Point
	for _, way := range []geom.Point{{Y: 1}, {X: 1}, {Y: -1}, {X: -1}} {
		if p := (pushing{way: way}); p.far(room) > p.far(turned(item, item.Box))+0.5 {
			ways = append(ways, way)
		}
	}
	pushes := []Candidate{{}}
	for _, way := range ways {
		// Each way is pushed for the whole new breadth, from the old edge.
		options := makeRoom(s, item, room.Union(before), way, nil)
		if len(options) == 0 {
			pushes = nil
			break
		}
		var next []Candidate
		for _, option := range options {
			next = append(next, Candidate{Change: pushes[0].Change.Then(option.Change), Cost: pushes[0].Cost + option.Cost})
		}
		pushes = next
	}
	var candidates []Candidate
	for _, push := range pushes {
		candidates = append(candidates, Candidate{Change: own.Then(push.Change), Cost: cost + push.Cost})
	}
	if !slices.ContainsFunc(pushes, func(c Candidate) bool { return c.Cost < 120 }) && !item.Is(boards.Frame) {
		for _, place := range newPlacing(s, item, nil, room).nearest(2) {
			by := geom.Point{X: place.Change.value(item, "x", item.Element.X) - item.Element.X, Y: place.Change.value(item, "y", item.Element.Y) - item.Element.Y}
			candidates = append(candidates, Candidate{Change: place.Change.Then(reshape(item, box.Move(by))), Cost: cost + 40 + 1.5*place.Cost})
		}
	}
	return candidates
}

func (c Change) value(item *scene.Item, key string, otherwise float64) float64 {
	if value, set := c[item.ID][key].(float64); set {
		return value
	}
	return otherwise
}
