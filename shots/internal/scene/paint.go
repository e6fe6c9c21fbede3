package scene

import (
	"image"
	"math"

	"boardshot/boards/geom"
)

// Color is sRGB with straight alpha, each from 0 to 1.
type Color struct{ R, G, B, A float64 }

// Over returns c painted on below.
func (c Color) Over(below Color) Color {
	through := below.A * (1 - c.A)
	alpha := c.A + through
	if alpha == 0 {
		return Color{}
	}
	return Color{(c.R*c.A + below.R*through) / alpha, (c.G*c.A + below.G*through) / alpha, (c.B*c.A + below.B*through) / alpha, alpha}
}

// Faded returns c at an opacity.
func (c Color) Faded(opacity float64) Color {
	c.A *= opacity
	return c
}

// Luminance is WCAG's relative luminance.
func (c Color) Luminance() float64 {
	linear := func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

// Contrast is WCAG's ratio between two opaque colours.
func Contrast(a, b Color) float64 {
	first, second := a.Luminance()+0.05, b.Luminance()+0.05
	return max(first, second) / min(first, second)
}

// Surface is a filled area, already cut by its clips.
type Surface struct {
	Outline geom.Polygon
	Bounds  geom.Rect
	Color   Color
	Picture *Picture
	// Shading, if there is one, is painted in the place of Color.
	Shading *Shading
	// Vector marks an SVG shape, such as an arrowhead.
	Vector bool
	// Uneven marks a paint whose colours are not known, such as an SVG pattern.
	Uneven bool
}

// Flat reports whether the surface has one known colour.
func (s *Surface) Flat() bool { return s.Picture == nil && s.Shading == nil && !s.Uneven }

// Holds reports whether point lies on the surface.
func (s *Surface) Holds(point geom.Point) bool {
	return s.Bounds.Contains(point) && s.Outline.Contains(point)
}

// Shading is a gradient or a background picture. Unlike a Picture it is no content, and no check asks whether it shows.
type Shading struct {
	Picture
	Opacity float64
	Opaque  bool
}

// At returns the surface's colour at a point on it.
func (s *Surface) At(point geom.Point) Color {
	switch {
	case s.Picture != nil:
		return s.Picture.At(point)
	case s.Shading != nil:
		return s.Shading.At(point).Faded(s.Shading.Opacity)
	}
	return s.Color
}

func (s *Surface) opaque() bool { return s.Color.A == 1 || s.Shading != nil && s.Shading.Opaque }

// Picture is an image as it is drawn.
type Picture struct {
	Broken bool
	// ToUnit maps the board onto the picture's unit square.
	ToUnit geom.Matrix
	// Thumbnail is 32 px long. Pixels is the finest raster at hand: up to one pixel to a board pixel.
	Thumbnail, Pixels *image.NRGBA
}

// At returns the picture's colour at a board point within it.
func (p *Picture) At(point geom.Point) Color {
	if p.Pixels == nil {
		return Color{0.95, 0.96, 0.98, 1} // the placeholder
	}
	unit, size := p.ToUnit.Apply(point), p.Pixels.Rect.Size()
	pixel := p.Pixels.NRGBAAt(min(max(int(unit.X*float64(size.X)), 0), size.X-1), min(max(int(unit.Y*float64(size.Y)), 0), size.Y-1))
	return Color{float64(pixel.R) / 255, float64(pixel.G) / 255, float64(pixel.B) / 255, float64(pixel.A) / 255}
}

// Fill returns what the element's surfaces add up to at a point, before its opacity.
func (d *Drawing) Fill(point geom.Point) Color {
	var color Color
	for i := range d.Surfaces {
		if surface := &d.Surfaces[i]; surface.Holds(point) {
			color = surface.At(point).Over(color)
		}
	}
	return color
}

// Alpha returns how much the element hides of what lies below a point.
func (d *Drawing) Alpha(point geom.Point) float64 { return d.Fill(point).A * d.Opacity }

// Fills reports whether one of the element's surfaces reaches into area.
func (d *Drawing) Fills(area geom.Rect) bool {
	for i := range d.Surfaces {
		if d.Opacity > 0 && d.Surfaces[i].Bounds.Overlaps(area) {
			return true
		}
	}
	return false
}

// Hides reports whether one opaque surface of the element holds all of area.
func (d *Drawing) Hides(area geom.Polygon) bool {
	for i := range d.Surfaces {
		if surface := &d.Surfaces[i]; d.Opacity == 1 && surface.opaque() && surface.Outline.Holds(area) {
			return true
		}
	}
	return false
}
