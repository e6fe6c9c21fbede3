package scene

import (
	"iter"
	"unicode/utf16"

	"boardshot/boards/geom"
)

// Run is a stretch of text in one style.
type Run struct {
	// Size is the font size in the run's own plane, which Matrix takes to the board.
	Size, Weight float64
	Matrix       geom.Matrix
	Color        Color
	Clips        []*Clip
	// Lines are in the run's own plane, and uncut.
	Lines []geom.Rect
	// Overhang is how far ink may reach beyond a line, across and down.
	Overhang geom.Point
	// Pictorial says that the run may be emoji alone.
	Pictorial bool
	// Marker says that the run is a bullet, a list's number or a tick box, and none of the element's text.
	Marker bool
	// Missing holds characters that no font has.
	Missing string
	// LostFont is the family that the run was meant to have, if that did not load.
	LostFont string
	// Recolored says that a filter or a blend changes its colours, so Color is not what shows.
	Recolored bool
	// Pinned says that a stylesheet has put it over its element's edge on purpose, as a label or a badge.
	Pinned bool

	// Text and Glyphs are set in a detailed drawing. Glyphs that an ellipsis stands for are left out.
	Text   []uint16
	Glyphs []Glyph
}

// Shape is a glyph's ink in ems, from its origin.
type Shape struct {
	// Hull's corners are the outermost points of the ink. Dots are spread evenly on it.
	Hull    geom.Polygon
	Dots    []geom.Point
	Colored bool
}

// Glyph is a character, or a word of a joined script, in its place.
type Glyph struct {
	Shape *Shape
	// Origin is in the run's own plane; Bounds is on the board.
	Origin geom.Point
	Bounds geom.Rect
	// Start and End are positions in the run's Text.
	Start, End int
}

func (r *Run) placing(glyph Glyph) geom.Matrix {
	m, origin := r.Matrix, r.Matrix.Apply(glyph.Origin)
	return geom.Matrix{m[0] * r.Size, m[1] * r.Size, m[2] * r.Size, m[3] * r.Size, origin.X, origin.Y}
}

// Hull returns the outline of a glyph's ink on the board, uncut.
func (r *Run) Hull(glyph Glyph) geom.Polygon { return glyph.Shape.Hull.Transform(r.placing(glyph)) }

// Points yields those of a shape's points that the run's clips leave, placed on the board.
func (r *Run) Points(glyph Glyph, points ...[]geom.Point) iter.Seq[geom.Point] {
	return func(yield func(geom.Point) bool) {
		placing := r.placing(glyph)
		for _, some := range points {
			for _, point := range some {
				if point = placing.Apply(point); Passes(point, r.Clips) && !yield(point) {
					return
				}
			}
		}
	}
}

// Envelopes yields, for each line, an outline on the board that holds all its ink, uncut.
func (r *Run) Envelopes() iter.Seq[geom.Polygon] {
	return func(yield func(geom.Polygon) bool) {
		for _, line := range r.Lines {
			padded := geom.Span(line.X-r.Overhang.X, line.Y-r.Overhang.Y, line.Right()+r.Overhang.X, line.Bottom()+r.Overhang.Y)
			if !yield(padded.Polygon().Transform(r.Matrix)) {
				return
			}
		}
	}
}

// Slice returns the text between two positions.
func (r *Run) Slice(start, end int) string { return string(utf16.Decode(r.Text[start:end])) }

// Ink yields each glyph of a detailed drawing with its run.
func (d *Drawing) Ink() iter.Seq2[*Run, Glyph] {
	return func(yield func(*Run, Glyph) bool) {
		for _, run := range d.Runs {
			for _, glyph := range run.Glyphs {
				if !yield(run, glyph) {
					return
				}
			}
		}
	}
}
