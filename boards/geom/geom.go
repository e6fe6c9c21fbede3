// Package geom holds the plane geometry of boards. The y axis points down.
package geom

import "math"

// Point is a position or a displacement.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the displacement from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross is positive when q points clockwise of p.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Length returns the distance from the origin.
func (p Point) Length() float64 { return math.Sqrt(p.Dot(p)) }

// Unit returns p with length 1, or the zero point.
func (p Point) Unit() Point {
	if length := p.Length(); length > 0 {
		return p.Mul(1 / length)
	}
	return Point{}
}

// Rect is an upright rectangle. The zero Rect stands for "nothing".
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Span returns the rectangle with the given edges.
func Span(left, top, right, bottom float64) Rect {
	return Rect{left, top, right - left, bottom - top}
}

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.Width }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.Height }

// Center returns the middle.
func (r Rect) Center() Point { return Point{r.X + r.Width/2, r.Y + r.Height/2} }

// Area returns width times height.
func (r Rect) Area() float64 { return r.Width * r.Height }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.Width <= 0 || r.Height <= 0 }

// Grow moves every edge outwards by d.
func (r Rect) Grow(d float64) Rect { return Rect{r.X - d, r.Y - d, r.Width + 2*d, r.Height + 2*d} }

// Move returns r displaced by d.
func (r Rect) Move(d Point) Rect { return Rect{r.X + d.X, r.Y + d.Y, r.Width, r.Height} }

// Union returns the smallest rectangle that holds both.
func (r Rect) Union(o Rect) Rect {
	switch {
	case r == Rect{}:
		return o
	case o == Rect{}:
		return r
	}
	return Span(min(r.X, o.X), min(r.Y, o.Y), max(r.Right(), o.Right()), max(r.Bottom(), o.Bottom()))
}

// Intersect returns the area that both share, or the zero Rect.
func (r Rect) Intersect(o Rect) Rect {
	shared := Span(max(r.X, o.X), max(r.Y, o.Y), min(r.Right(), o.Right()), min(r.Bottom(), o.Bottom()))
	if shared.Empty() {
		return Rect{}
	}
	return shared
}

// Overlaps reports whether the interiors meet.
func (r Rect) Overlaps(o Rect) bool {
	return r.X < o.Right() && o.X < r.Right() && r.Y < o.Bottom() && o.Y < r.Bottom()
}

// Holds reports whether o lies within r.
func (r Rect) Holds(o Rect) bool {
	return o.X >= r.X && o.Y >= r.Y && o.Right() <= r.Right() && o.Bottom() <= r.Bottom()
}

// Contains reports whether p lies within r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.Y >= r.Y && p.X <= r.Right() && p.Y <= r.Bottom()
}

// Whole returns the smallest rectangle on whole pixels that holds r.
func (r Rect) Whole() Rect {
	const noise = 0.05 // measurements come through 32-bit floats
	return Span(math.Floor(r.X+noise)+0, math.Floor(r.Y+noise)+0, math.Ceil(r.Right()-noise), math.Ceil(r.Bottom()-noise))
}

// Polygon returns the corners, clockwise from the top left.
func (r Rect) Polygon() Polygon {
	return Polygon{{r.X, r.Y}, {r.Right(), r.Y}, {r.Right(), r.Bottom()}, {r.X, r.Bottom()}}
}

// Matrix is an affine map in the order of CSS: a, b, c, d, e, f.
type Matrix [6]float64

// Translation returns the map that displaces by d.
func Translation(d Point) Matrix { return Matrix{1, 0, 0, 1, d.X, d.Y} }

// Rotation returns the map that turns clockwise about center.
func Rotation(degrees float64, center Point) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Matrix{cos, sin, -sin, cos, center.X - cos*center.X + sin*center.Y, center.Y - sin*center.X - cos*center.Y}
}

// Apply maps p.
func (m Matrix) Apply(p Point) Point {
	return Point{m[0]*p.X + m[2]*p.Y + m[4], m[1]*p.X + m[3]*p.Y + m[5]}
}

// Invert returns the map that undoes m.
func (m Matrix) Invert() Matrix {
	det := m[0]*m[3] - m[1]*m[2]
	return Matrix{
		m[3] / det, -m[1] / det, -m[2] / det, m[0] / det,
		(m[2]*m[5] - m[3]*m[4]) / det, (m[1]*m[4] - m[0]*m[5]) / det,
	}
}
