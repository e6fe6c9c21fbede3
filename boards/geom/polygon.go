package geom

import "math"

// Polygon is a convex outline, clockwise.
type Polygon []Point

// Ellipse returns the ellipse that fills r, true to a twentieth of a pixel up to a radius of 2,500.
func Ellipse(r Rect) Polygon {
	return Rounded(r, Point{r.Width / 2, r.Height / 2})
}

// Diamond returns the diamond that touches the middle of each side of r.
func Diamond(r Rect) Polygon {
	c := r.Center()
	return Polygon{{c.X, r.Y}, {r.Right(), c.Y}, {c.X, r.Bottom()}, {r.X, c.Y}}
}

// Rounded returns r with its corners rounded by the two radii.
func Rounded(r Rect, radius Point) Polygon {
	radius = Point{min(radius.X, r.Width/2), min(radius.Y, r.Height/2)}
	if radius.X < 1 || radius.Y < 1 {
		return r.Polygon()
	}
	steps := min(128, int(math.Ceil(2.5*math.Sqrt(max(radius.X, radius.Y)))))
	if max(radius.X, radius.Y) <= 12 {
		steps = 2 // a card's corner; a finer one would only slow every test against it
	}
	inner := Span(r.X+radius.X, r.Y+radius.Y, r.Right()-radius.X, r.Bottom()-radius.Y).Polygon()
	outline := make(Polygon, 0, 4*steps+4)
	for corner, center := range inner {
		for step := range steps + 1 {
			sin, cos := math.Sincos((float64(corner+2) + float64(step)/float64(steps)) * math.Pi / 2)
			p := Point{center.X + radius.X*cos, center.Y + radius.Y*sin}
			if len(outline) == 0 || p.Sub(outline[len(outline)-1]).Length() > 1e-6 && p.Sub(outline[0]).Length() > 1e-6 {
				outline = append(outline, p)
			}
		}
	}
	return outline
}

// Transform returns the polygon under m, clockwise even if m mirrors.
func (p Polygon) Transform(m Matrix) Polygon {
	mapped := make(Polygon, len(p))
	mirrors := m[0]*m[3] < m[1]*m[2]
	for i, point := range p {
		if mirrors {
			i = len(p) - 1 - i
		}
		mapped[i] = m.Apply(point)
	}
	return mapped
}

// Bounds returns the smallest upright rectangle around the polygon.
func (p Polygon) Bounds() Rect {
	if len(p) == 0 {
		return Rect{}
	}
	low, high := p[0], p[0]
	for _, point := range p[1:] {
		low = Point{min(low.X, point.X), min(low.Y, point.Y)}
		high = Point{max(high.X, point.X), max(high.Y, point.Y)}
	}
	return Span(low.X, low.Y, high.X, high.Y)
}

// edge returns the ends of the side that starts at corner i.
func (p Polygon) edge(i int) (Point, Point) {
	if i+1 == len(p) {
		return p[i], p[0]
	}
	return p[i], p[i+1]
}

// Area is negative if the corners run anticlockwise.
func (p Polygon) Area() float64 {
	area := 0.0
	for i := range p {
		a, b := p.edge(i)
		area += a.Sub(p[0]).Cross(b.Sub(p[0]))
	}
	return area / 2
}

// Contains reports whether point lies inside or on the outline.
func (p Polygon) Contains(point Point) bool {
	for i := range p {
		if a, b := p.edge(i); b.Sub(a).Cross(point.Sub(a)) < 0 {
			return false
		}
	}
	return len(p) > 2
}

// Nearest returns the point of the outline that is closest to point.
func (p Polygon) Nearest(point Point) Point {
	nearest, least := point, math.Inf(1)
	for i := range p {
		a, b := p.edge(i)
		if ab := b.Sub(a); ab != (Point{}) {
			a = a.Add(ab.Mul(min(1, max(0, point.Sub(a).Dot(ab)/ab.Dot(ab)))))
		}
		if gap := a.Sub(point); gap.Dot(gap) < least {
			nearest, least = a, gap.Dot(gap)
		}
	}
	return nearest
}

// Escape returns the way from the polygon to the point of other that lies farthest outside it.
// It is zero when the polygon holds other.
func (p Polygon) Escape(other Polygon) Point {
	var farthest Point
	for _, point := range other {
		if !p.Contains(point) {
			if way := point.Sub(p.Nearest(point)); way.Dot(way) > farthest.Dot(farthest) {
				farthest = way
			}
		}
	}
	return farthest
}

// Intersect returns the area that both share; it is empty if they do not meet.
func (p Polygon) Intersect(clip Polygon) Polygon {
	if len(clip) < 3 {
		return nil
	}
	for i := 0; i < len(clip) && len(p) > 0; i++ {
		p = p.rightOf(clip.edge(i))
	}
	return p
}

// rightOf returns the part of the polygon on the inner side of the edge ab.
func (p Polygon) rightOf(a, b Point) Polygon {
	ab, cut := b.Sub(a), false
	for _, point := range p {
		cut = cut || ab.Cross(point.Sub(a)) < 0
	}
	if !cut {
		return p
	}
	kept := make(Polygon, 0, len(p)+1)
	for i := range p {
		from, to := p.edge(i)
		sideFrom, sideTo := ab.Cross(from.Sub(a)), ab.Cross(to.Sub(a))
		if sideFrom >= 0 {
			kept = append(kept, from)
		}
		if sideFrom*sideTo < 0 {
			kept = append(kept, from.Add(to.Sub(from).Mul(sideFrom/(sideFrom-sideTo))))
		}
	}
	if len(kept) < 3 {
		return nil
	}
	return kept
}

// Penetration returns the shortest move that takes the polygon clear of other, or zero if it is clear.
func (p Polygon) Penetration(other Polygon) Point {
	if len(p) < 3 || len(other) < 3 {
		return Point{}
	}
	out, depth := other.shallowestSide(p)
	if depth <= 0 {
		return Point{}
	}
	if ownOut, ownDepth := p.shallowestSide(other); ownDepth < depth {
		return ownOut.Mul(-max(ownDepth, 0))
	}
	return out.Mul(depth)
}

// shallowestSide returns the outward normal of the side that other reaches least far behind, and how far that is.
func (p Polygon) shallowestSide(other Polygon) (Point, float64) {
	var normal Point
	least := math.Inf(1)
	for i := range p {
		a, b := p.edge(i)
		if a == b {
			continue
		}
		out := Point{b.Y - a.Y, a.X - b.X}.Unit()
		depth := math.Inf(-1)
		for _, point := range other {
			depth = max(depth, a.Sub(point).Dot(out))
		}
		if depth < least {
			if normal, least = out, depth; depth <= 0 {
				break
			}
		}
	}
	return normal, least
}

// ClipSegment returns the part of the segment ab that lies inside, as fractions of its length.
// It reports false if the segment misses.
func (p Polygon) ClipSegment(a, b Point) (enter, leave float64, hit bool) {
	enter, leave = 0, 1
	for i := range p {
		from, to := p.edge(i)
		edge := to.Sub(from)
		sideA, sideB := edge.Cross(a.Sub(from)), edge.Cross(b.Sub(from))
		switch {
		case sideA < 0 && sideB < 0:
			return 0, 0, false
		case sideA < 0:
			enter = max(enter, sideA/(sideA-sideB))
		case sideB < 0:
			leave = min(leave, sideA/(sideA-sideB))
		}
	}
	return enter, leave, enter <= leave && len(p) > 2
}

// Holds reports whether all of other lies inside or on the outline.
func (p Polygon) Holds(other Polygon) bool {
	for _, point := range other {
		if !p.Contains(point) {
			return false
		}
	}
	return true
}
