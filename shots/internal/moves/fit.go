package moves

import (
	"cmp"
	"math"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

const (
	// Type shrinks last, and to no less than this size or this share of what it was.
	smallestType   = 12
	leastTypeShare = 0.7
	wrappingCost   = 700
	// LastResort is a cost above that of any other change.
	LastResort = 1e7
)

// block is an element's lines, uncut, in its own upright plane.
type block struct {
	bounds     geom.Rect
	padding    geom.Point
	length     float64 // of all lines, end to end
	lineHeight float64
	// slack is the share to add for another machine's fonts.
	slack float64
}

func blockOf(item *scene.Item) block {
	b := block{slack: 0.02}
	for _, run := range item.Runs {
		if run.Pinned && item.Templated {
			continue
		}
		for _, line := range run.Lines {
			b.bounds, b.length = b.bounds.Union(line), b.length+line.Width
		}
		b.lineHeight = max(b.lineHeight, 1.3*run.Size)
		if run.Overhang.Y > 0 {
			b.slack = 0.04
		}
	}
	// Words that overflow start at the padding, which gives it away whatever the stylesheet.
	b.padding = geom.Point{
		X: min(max(0, b.bounds.X-item.Box.X, item.Box.Right()-b.bounds.Right()), 16),
		Y: min(max(0, b.bounds.Y-item.Box.Y), 16+0.1*b.lineHeight),
	}
	if item.Themed {
		b.measureSpacing(item)
	}
	return b
}

func roundUp(length float64) float64 { return math.Ceil(length/4) * 4 }

// FitWords returns the ways to give an element's words the room that they need.
func FitWords(s *scene.Scene, item *scene.Item) []Candidate {
	var candidates []Candidate
	for _, size := range sizesFor(item) {
		if size.X <= item.Box.Width && size.Y <= item.Box.Height {
			continue
		}
		cost := 1.2*(size.X-item.Box.Width) + size.Y - item.Box.Height
		if isHeading(item) { // it reads as one on a line or two, not as a column
			cost = 0.4*(size.X-item.Box.Width) + 2*(size.Y-item.Box.Height)
		}
		if tall := size.Y - 2*size.X; tall > 0 && size.Y > item.Box.Height {
			cost += tall // a sliver is no card
		}
		if isRound(item) { // its proportions are part of its meaning
			cost += 150 * math.Abs(math.Log(size.X/size.Y*item.Box.Height/item.Box.Width))
		}
		if item.Element.Canvas {
			candidates = append(candidates, stretchFor(s, item, size, cost)...)
		}
		for i, box := range anchored(s, item, size) {
			options := grow(s, item, box, cost+40*float64(i))
			candidates = append(candidates, options...)
			if len(options) > 0 && options[0].Cost == cost {
				break
			}
		}
	}
	for i := range candidates {
		candidates[i].Refine = true
	}
	if !item.Element.Wrap {
		candidates = append(candidates, Candidate{Change: Change{item.ID: {"wrap": true}}, Cost: wrappingCost, Refine: true})
	}
	return append(candidates, smallerType(item)...)
}

func isHeading(item *scene.Item) bool { return !item.Outlined && typeSize(item.Element) >= 24 }

func typeSize(e *boards.Element) float64 { return cmp.Or(e.FontSize, 16) }

// BelowFloor reports whether changes, one upon another, have made an element's type too small.
func BelowFloor(original, changed *boards.Element) bool {
	return typeSize(changed) < leastTypeShare*typeSize(original)
}

func smallerType(item *scene.Item) []Candidate {
	var candidates []Candidate
	last := typeSize(item.Element)
	for _, share := range []float64{0.9, 0.8, leastTypeShare} {
		if smaller := max(smallestType, math.Ceil(typeSize(item.Element)*share)); smaller < last {
			candidates = append(candidates, Candidate{Change: Change{item.ID: {"fontSize": smaller}}, Cost: LastResort + 1000*(1-share), Refine: share == leastTypeShare})
			last = smaller
		}
	}
	return candidates
}

// sizesFor returns widths and heights that may hold the words. None is smaller than the box.
func sizesFor(item *scene.Item) []geom.Point {
	if item.Element.Canvas {
		return cardSizes(item)
	}
	b, box := blockOf(item), item.Box
	exact := geom.Point{X: box.Width, Y: box.Height}
	// Spaces hang past the end of a wrapped line, and must not widen the box.
	if wide := b.bounds.Width + 2*b.padding.X; wide > box.Width+1 && (!item.Element.Wrap || inkOf(item).Bounds().Width+2*b.padding.X > box.Width+1) {
		exact.X = roundUp(wide + b.slack*b.bounds.Width)
	}
	if tall := inkedHeight(item, b) + 2*b.padding.Y; tall > box.Height && item.Element.Height > 0 {
		exact.Y = roundUp(tall + b.slack*b.lineHeight*4)
	}
	if isRound(item) {
		return roundSizes(item, b, exact)
	}
	sizes := []geom.Point{exact}
	if item.Element.Wrap && exact.Y > box.Height {
		// Wider instead, or a little of each; a line's ragged end wastes about a word.
		for _, height := range []float64{box.Height, roundUp(2*b.lineHeight + 2*b.padding.Y), roundUp(math.Sqrt(box.Height * exact.Y)), roundUp(math.Sqrt(box.Width * exact.Y))} {
			if lines := math.Floor((height - 2*b.padding.Y + 0.15*b.lineHeight) / b.lineHeight); lines >= 1 && height >= box.Height && height < exact.Y {
				width := roundUp(b.length/lines*(1+b.slack) + min(lines-1, 1)*2*b.lineHeight + 2*b.padding.X + 4)
				sizes = append(sizes, geom.Point{X: max(width, box.Width), Y: height})
			}
		}
	}
	if exact.X == box.Width && exact.Y == box.Height { // ink that overhangs its line
		sizes = []geom.Point{{X: box.Width, Y: roundUp(box.Height + b.lineHeight/3)}, {X: roundUp(box.Width + b.lineHeight/2), Y: box.Height}}
	}
	return sizes
}

// inkedHeight leaves out blank lines at the end.
func inkedHeight(item *scene.Item, b block) float64 {
	if ink := inkOf(item); len(ink) > 0 {
		return max(min(b.bounds.Bottom(), ink.Bounds().Bottom()+0.4*b.lineHeight), ink.Bounds().Bottom()) - b.bounds.Y
	}
	return b.bounds.Height
}

// inkOf returns the corners of all glyphs' boxes in the element's upright plane.
func inkOf(item *scene.Item) geom.Polygon {
	var corners geom.Polygon
	upright := item.Matrix.Invert()
	for run, glyph := range item.Ink() {
		corners = append(corners, run.Hull(glyph).Transform(upright).Bounds().Polygon()...)
	}
	return corners
}

// anchored returns boxes of a size, grown from the side that keeps the words in place, and then from the other.
func anchored(s *scene.Scene, item *scene.Item, size geom.Point) []geom.Rect {
	box, e := item.Box, item.Element
	words := blockOf(item).bounds
	var anchor geom.Point
	switch {
	case isRound(item) || item.Is(boards.Shape) && len(connectorsOf(s, []*scene.Item{item})) > 0:
		anchor = geom.Point{X: 0.5, Y: 0.5} // its connectors stay as they run
	case item.Is(boards.Text) && e.Align == "center":
		anchor.X = 0.5
	case item.Is(boards.Text) && (e.Align == "right" || e.Align == "end" || words.X < box.X-1):
		anchor.X = 1
	}
	at := func(anchor geom.Point) geom.Rect {
		return geom.Rect{X: box.X - math.Round(anchor.X*(size.X-box.Width)), Y: box.Y - math.Round(anchor.Y*(size.Y-box.Height)), Width: size.X, Height: size.Y}
	}
	if anchor != (geom.Point{}) {
		return []geom.Rect{at(anchor), at(geom.Point{})}
	}
	return []geom.Rect{at(anchor)}
}
