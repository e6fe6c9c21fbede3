package moves

import (
	"cmp"
	"math"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

const (
	// leavingCost is what it costs to take an element off the panel or out of the frame that it is in.
	leavingCost     = 220
	misaligningCost = 60
	// maxLandmarks bounds the neighbours whose edges suggest places, and maxPlaces the places that are looked at.
	maxLandmarks = 24
	maxPlaces    = 1500
)

// placing is a search for a free place for a group.
type placing struct {
	scene *scene.Scene
	item  *scene.Item
	group []*scene.Item
	// room is what the group needs, where it stands now.
	room geom.Rect
	// shun may not be stood on, even if it is the element's backdrop now.
	shun       func(*scene.Item) bool
	connectors []*scene.Item
	rooms      map[*scene.Item]geom.Rect
	hosts      map[*scene.Item]bool
	homes      []*scene.Item
	// inRow and inColumn say that it is in line with a neighbour now.
	inRow, inColumn bool
}

func newPlacing(s *scene.Scene, item, spared *scene.Item, room geom.Rect) *placing {
	p := &placing{scene: s, item: item, group: groupOf(s, item, spared), room: room, rooms: map[*scene.Item]geom.Rect{}, hosts: map[*scene.Item]bool{}}
	p.shun = func(*scene.Item) bool { return false }
	if p.group == nil || room.Empty() {
		return p
	}
	p.connectors = connectorsOf(s, p.group)
	for _, member := range p.group {
		p.rooms[member] = geom.Rect{}
	}
	// It may stand on what it touches now, if that is large enough to be its backdrop.
	now := footprint(item)
	touched, _ := s.Some(now, 32, func(other *scene.Item) bool {
		return other.Outlined && !other.Is(boards.Connector) && !slices.Contains(p.group, other) && other.Bounds.Overlaps(now)
	})
	for _, other := range touched {
		open := other.Is(boards.Frame) && (item.Above(other) || len(other.Surfaces) == 0) || len(other.Surfaces) == 0
		panel := item.Above(other) && other.Outline.Area() > 2*room.Area() && (other.Bounds.Contains(now.Center()) || len(other.Runs) == 0)
		if p.hosts[other] = open || panel; p.hosts[other] && Houses(s, other, item) && !belongs(s, item, other) {
			p.homes = append(p.homes, other)
		}
	}
	for frame := s.Item(item.Element.Frame); frame != nil; frame = s.Item(frame.Element.Frame) {
		p.hosts[frame] = true
	}
	mates, _ := s.Some(now.Grow(max(now.Width, now.Height)), 32, func(other *scene.Item) bool {
		return other.Element.Type == item.Element.Type && other != item && !other.Bounds.Overlaps(now)
	})
	for _, mate := range mates {
		apart := mate.Box.Center().Sub(item.Box.Center())
		p.inRow = p.inRow || mate.Box.Y == item.Box.Y || apart.Y == 0
		p.inColumn = p.inColumn || mate.Box.X == item.Box.X || apart.X == 0
	}
	return p
}

func (p *placing) roomOf(item *scene.Item) geom.Rect {
	room, known := p.rooms[item]
	if !known {
		if item.Opacity > 0 {
			room = footprint(item)
		}
		p.rooms[item] = room
	}
	return room
}

// nearest returns up to count places, each in another direction.
func (p *placing) nearest(count int) []Candidate {
	if p.group == nil || p.room.Empty() {
		return nil
	}
	type place struct {
		by   geom.Point
		cost float64
	}
	var found []place
	reach := max(p.room.Width, p.room.Height) + 160
	for _, room := range []struct{ reach, gap float64 }{{reach, gap}, {4 * reach, gap}, {2 * reach, 5}} {
		for _, by := range p.offsets(room.reach, room.gap) {
			cost := math.Abs(by.X) + math.Abs(by.Y)
			if len(found) >= count && cost >= found[count-1].cost {
				break
			}
			extra, fits := p.judge(p.room.Move(by), room.gap)
			if !fits {
				continue
			}
			alike := slices.IndexFunc(found, func(other place) bool { return other.by.Unit().Dot(by.Unit()) > 0.8 || other.by == by })
			switch {
			case alike < 0:
				found = append(found, place{by, cost + extra})
			case cost+extra < found[alike].cost:
				found[alike] = place{by, cost + extra}
			}
			slices.SortStableFunc(found, func(a, b place) int { return cmp.Compare(a.cost, b.cost) })
		}
		if len(found) > 0 {
			break
		}
	}
	var candidates []Candidate
	for _, place := range found[:min(len(found), count)] {
		weight := 1 + 0.25*math.Sqrt(float64(len(p.group)-1))
		candidates = append(candidates, Candidate{Change: shift(p.group, place.by), Cost: 10 + place.cost*weight})
	}
	return candidates
}

// offsets returns moves that set the group beside, in line with or inside its neighbours, the shortest first.
func (p *placing) offsets(reach, gap float64) []geom.Point {
	var landmarks []geom.Rect
	near, _ := p.scene.Some(p.room.Grow(reach), 400, func(*scene.Item) bool { return true })
	for _, other := range near {
		if room := p.roomOf(other); !room.Empty() {
			landmarks = append(landmarks, room)
		}
	}
	slices.SortStableFunc(landmarks, func(a, b geom.Rect) int { return cmp.Compare(distance(a, p.room), distance(b, p.room)) })
	var all geom.Rect
	for _, room := range landmarks {
		all = all.Union(room)
	}
	xs, ys := []float64{0}, []float64{0}
	for _, room := range append(landmarks[:min(len(landmarks), maxLandmarks)], all) {
		xs = append(xs, room.Right()+gap-p.room.X, room.X-gap-p.room.Right())
		ys = append(ys, room.Bottom()+gap-p.room.Y, room.Y-gap-p.room.Bottom())
	}
	inner := []geom.Rect{p.scene.Stage}
	for host, can := range p.hosts {
		if can {
			inner = append(inner, host.Outline.Bounds())
		}
	}
	for _, room := range inner {
		if room = room.Grow(-min(gap, inset) - 0.5); !room.Empty() {
			xs = append(xs, room.X-p.room.X, room.Right()-p.room.Right())
			ys = append(ys, room.Y-p.room.Y, room.Bottom()-p.room.Bottom())
		}
	}
	for step := 20.0; step < reach; step *= 1.5 { // connectors and turned things have no edges to go by
		xs, ys = append(xs, step, -step), append(ys, step, -step)
	}
	return shortest(xs, ys)
}

func shortest(xs, ys []float64) []geom.Point {
	for _, lengths := range []*[]float64{&xs, &ys} {
		for i, length := range *lengths {
			(*lengths)[i] = whole(length)
		}
		slices.Sort(*lengths)
		*lengths = slices.Compact(*lengths)
	}
	offsets := make([]geom.Point, 0, len(xs)*len(ys))
	for _, x := range xs {
		for _, y := range ys {
			offsets = append(offsets, geom.Point{X: x, Y: y})
		}
	}
	// Among equals, down and right come first: that is where a page has room.
	slices.SortFunc(offsets, func(a, b geom.Point) int {
		if order := cmp.Compare(math.Abs(a.X)+math.Abs(a.Y), math.Abs(b.X)+math.Abs(b.Y)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(b.Y, a.Y), cmp.Compare(b.X, a.X))
	})
	return offsets[:min(len(offsets), 4*maxPlaces)]
}

func distance(a, b geom.Rect) float64 {
	return max(0, a.X-b.Right(), b.X-a.Right()) + max(0, a.Y-b.Bottom(), b.Y-a.Bottom())
}

// judge reports whether the group fits at room, and what standing there costs beyond the way.
func (p *placing) judge(room geom.Rect, gap float64) (extra float64, fits bool) {
	if stage := p.scene.Stage; !stage.Empty() && !stage.Holds(room) {
		return 0, false
	}
	around := room.Grow(gap - 1)
	for other := range p.scene.Near(around) {
		if p.obstructs(other, room, around) {
			return 0, false
		}
	}
	inside := room.Grow(min(gap, inset) - 1).Polygon()
	for _, home := range p.homes {
		if !home.Shell.Holds(inside) {
			extra += leavingCost
		}
	}
	if frame := p.scene.Item(p.item.Element.Frame); frame != nil && !frame.Shell.Holds(inside) {
		extra += leavingCost + 2*frame.Shell.Escape(inside).Length() // the frame will have to grow
	}
	if p.inRow && room.Y != p.room.Y {
		extra += misaligningCost
	}
	if p.inColumn && room.X != p.room.X {
		extra += misaligningCost
	}
	for _, connector := range p.connectors {
		if !p.clearWay(connector, room) {
			extra += 300
		}
	}
	return extra, true
}

func (p *placing) obstructs(other *scene.Item, room, around geom.Rect) bool {
	if other.Is(boards.Connector) {
		if slices.ContainsFunc(p.group, func(i *scene.Item) bool { return i.ID == other.Element.From || i.ID == other.Element.To }) {
			return false
		}
		for _, stroke := range other.Strokes {
			if _, length := stroke.Crosses(room.Grow(6).Polygon()); length > 0 && !p.item.Is(boards.Frame) {
				return true
			}
		}
	}
	if !p.roomOf(other).Overlaps(around) {
		return false
	}
	if !p.hosts[other] || p.shun(other) {
		return true
	}
	return other.Words.Overlaps(room.Grow(4)) || !belongs(p.scene, p.item, other) && !other.Shell.Holds(room.Grow(4).Polygon())
}

// clearWay reports whether a connector of the group would run free, with room for its words, were the group at room.
func (p *placing) clearWay(connector *scene.Item, room geom.Rect) bool {
	near, far := p.scene.Item(connector.Element.From), p.scene.Item(connector.Element.To)
	if slices.Contains(p.group, far) {
		near, far = far, near
	}
	if near == nil || far == nil || connector.Element.FromSide+connector.Element.ToSide != "" || Houses(p.scene, far, near) {
		return true
	}
	start, end := near.Outline.Bounds().Move(room.Center().Sub(p.room.Center())), far.Outline.Bounds()
	if near == p.item && near.Outlined && !near.Is(boards.Frame) {
		start = room
	}
	a, b := start.Center(), end.Center()
	_, leave, _ := start.Polygon().ClipSegment(a, b)
	enter, _, _ := end.Polygon().ClipSegment(a, b)
	a, b = a.Add(b.Sub(a).Mul(leave)), a.Add(b.Sub(a).Mul(enter))
	var label geom.Rect
	if !connector.Words.Empty() {
		label = connector.Words.Move(a.Add(b).Mul(0.5).Sub(connector.Words.Center())).Grow(10)
		if label.Overlaps(start) || label.Overlaps(end) {
			return false
		}
	}
	for other := range p.scene.Near(geom.Polygon{a, b}.Bounds().Union(label).Grow(4)) {
		taken := p.roomOf(other)
		if other.Is(boards.Frame) {
			taken = other.Words
		}
		if other == far || other == connector || p.hosts[other] || taken.Empty() {
			continue
		}
		if _, _, hit := taken.Grow(3).Polygon().ClipSegment(a, b); (hit || taken.Overlaps(label)) && !Houses(p.scene, other, far) {
			return false
		}
	}
	return true
}
