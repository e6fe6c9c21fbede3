package render

import (
	"math"

	"boardshot/boards"
	"boardshot/boards/geom"
)

const (
	arrowLength    = 11
	arrowHalfWidth = 5.5
)

// route is a connector's way: a cubic curve from [0] to [3], which is straight when curved is false.
type route struct {
	points        [4]geom.Point
	curved, found bool
}

// end is one of the two things that a connector joins.
type end struct {
	outline geom.Polygon
	box     geom.Rect
	turn    geom.Matrix
}

func endOf(e *boards.Element, around Surroundings) end {
	upright := box(e, around)
	outline := upright.Polygon()
	if e.Type == boards.Shape && e.Shape == "ellipse" {
		outline = geom.Ellipse(upright)
	} else if e.Type == boards.Shape && e.Shape == "diamond" {
		outline = geom.Diamond(upright)
	}
	turn := geom.Rotation(e.Rotation, upright.Center())
	return end{outline: outline.Transform(turn), box: upright, turn: turn}
}

// exit returns where a ray from inside leaves the outline.
func (e end) exit(from, direction geom.Point) geom.Point {
	ray := direction.Mul(e.box.Width + e.box.Height)
	_, leave, _ := e.outline.ClipSegment(from, from.Add(ray))
	return from.Add(ray.Mul(leave))
}

// side returns the middle of a side and its outward direction. With no name it is the side that faces target.
func (e end) side(name string, target geom.Point) (at, outward geom.Point) {
	center := e.box.Center()
	switch name {
	case "top":
		outward.Y = -1
	case "bottom":
		outward.Y = 1
	case "left":
		outward.X = -1
	case "right":
		outward.X = 1
	default:
		if way := e.turn.Invert().Apply(target).Sub(center); math.Abs(way.X)*e.box.Height >= math.Abs(way.Y)*e.box.Width {
			outward.X = math.Copysign(1, way.X)
		} else {
			outward.Y = math.Copysign(1, way.Y)
		}
	}
	at = e.turn.Apply(center.Add(geom.Point{X: outward.X * e.box.Width / 2, Y: outward.Y * e.box.Height / 2}))
	return at, at.Sub(center).Unit()
}

func routeOf(e *boards.Element, around Surroundings) route {
	source, target := around.Element(e.From), around.Element(e.To)
	if source == nil || target == nil || source.Type == boards.Connector || target.Type == boards.Connector {
		return route{}
	}
	from, to := endOf(source, around), endOf(target, around)
	switch {
	case source == target && e.FromSide == e.ToSide:
		return curve(from, to, "right", "top")
	case source == target || e.Canvas || e.FromSide != "" || e.ToSide != "":
		return curve(from, to, e.FromSide, e.ToSide)
	}
	return straight(from, to)
}

func straight(from, to end) route {
	a, b := from.box.Center(), to.box.Center()
	way := b.Sub(a).Unit()
	if way == (geom.Point{}) {
		way.Y = 1
	}
	start, finish := from.exit(a, way), to.exit(b, way.Mul(-1))
	// Where one holds the other, the line runs outwards from the inner one.
	switch {
	case from.outline.Escape(to.outline) == geom.Point{}:
		start, finish = from.exit(b, way), to.exit(b, way)
	case to.outline.Escape(from.outline) == geom.Point{}:
		start, finish = from.exit(a, way.Mul(-1)), to.exit(a, way.Mul(-1))
	}
	return route{points: [4]geom.Point{start, start, finish, finish}, found: true}
}

func curve(from, to end, fromSide, toSide string) route {
	start, out := from.side(fromSide, to.box.Center())
	finish, in := to.side(toSide, start)
	distance := finish.Sub(start).Length()
	reach := min(distance/2, 150)
	if out.Dot(in) > -0.5 || out.Dot(finish.Sub(start)) < 0 {
		reach = max(reach, 60) // room to turn round
	}
	if from.box == to.box {
		reach = 0.6*max(from.box.Width, from.box.Height) + 20 // a loop must clear its own corner
	}
	return route{points: [4]geom.Point{start, start.Add(out.Mul(reach)), finish.Add(in.Mul(reach)), finish}, curved: true, found: true}
}

func (r route) middle() geom.Point {
	p := r.points
	return p[0].Add(p[3]).Add(p[1].Add(p[2]).Mul(3)).Mul(1.0 / 8)
}

// routeView is a route as SVG path data, relative to the connector's box.
type routeView struct {
	Line   string
	Arrows []string
}

func (r route) view(origin geom.Point, arrowAtStart, arrowAtEnd bool) *routeView {
	p, view := r.points, &routeView{}
	for i := range p {
		p[i] = p[i].Sub(origin)
	}
	behindStart, behindEnd := p[3], p[0]
	if r.curved {
		behindStart, behindEnd = p[1], p[2]
	}
	// The line stops inside the arrowhead, so that the tip stays sharp.
	point := func(tip *geom.Point, behind geom.Point) {
		back := behind.Sub(*tip).Unit()
		base, across := tip.Add(back.Mul(arrowLength)), geom.Point{X: back.Y, Y: -back.X}.Mul(arrowHalfWidth)
		view.Arrows = append(view.Arrows, svgPolygon(*tip, base.Add(across), base.Sub(across)))
		*tip = tip.Add(back.Mul(arrowLength - 2))
	}
	if arrowAtStart {
		point(&p[0], behindStart)
	}
	if arrowAtEnd {
		point(&p[3], behindEnd)
	}
	view.Line = "M" + svgPoints(p[0]) + "L" + svgPoints(p[3])
	if r.curved {
		view.Line = "M" + svgPoints(p[0]) + "C" + svgPoints(p[1:]...)
	}
	return view
}
