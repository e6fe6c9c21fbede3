package checks

import (
	"fmt"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

// maxOverlaps bounds the findings seen from one element in a pile.
const maxOverlaps = 8

// findOverlap looks at each pair once, from the smaller of the two, which has the fewer neighbours.
func findOverlap(s *scene.Scene, item *scene.Item) []Finding {
	if !item.Shows() {
		return nil
	}
	area := item.Reach.Area()
	larger, _ := s.Some(item.Reach, maxNeighbours, func(other *scene.Item) bool {
		otherArea := other.Reach.Area()
		return (otherArea > area || otherArea == area && other.Above(item)) && other.Shows() && mayMeet(item, other)
	})
	var findings []Finding
	for _, other := range larger {
		first, second := item, other
		if first.ID > second.ID {
			first, second = second, first
		}
		finding, found := inkOnInk(s, first, second)
		if !found && (first.InLayout() || second.InLayout() || s.Nests(first, second) || s.Nests(second, first)) {
			continue
		}
		if !found {
			finding, found = outlinesCross(first, second)
		}
		if !found {
			finding, found = outlineOnInk(s, first, second)
		}
		if !found {
			finding, found = outlineOnInk(s, second, first)
		}
		if finding.Element, finding.Other = first.ID, second.ID; found && len(findings) < maxOverlaps {
			findings = append(findings, finding)
		}
	}
	return findings
}

// mayMeet keeps connectors, whose bounds are large and nearly empty, from using up an item's neighbours.
func mayMeet(a, b *scene.Item) bool {
	if a.PassesOver(b) || b.PassesOver(a) || (a.InLayout() || b.InLayout()) && (len(a.Runs) == 0 || len(b.Runs) == 0) {
		return false
	}
	return (!a.Is(boards.Connector) || a.Words.Overlaps(b.Reach)) && (!b.Is(boards.Connector) || b.Words.Overlaps(a.Reach))
}

func inkOnInk(s *scene.Scene, first, second *scene.Item) (Finding, bool) {
	const slack = 0.4 // of a line's height, for ink that overhangs it
	if len(first.Runs) == 0 || len(second.Runs) == 0 {
		return Finding{}, false
	}
	shared := first.Words.Grow(slack * first.Runs[0].Size).Intersect(second.Words.Grow(slack * second.Runs[0].Size))
	if shared.Empty() || !first.Detailed || !second.Detailed {
		return Finding{}, false
	}
	lower := first
	if first.Above(second) {
		lower = second
	}
	above := veilOver(s, lower, shared)
	type placed struct {
		hull   geom.Polygon
		bounds geom.Rect
	}
	var others []placed
	for run, glyph := range second.Ink() {
		if glyph.Bounds.Overlaps(shared) && run.Color.A > 0 {
			others = append(others, placed{scene.Cut(run.Hull(glyph), run.Clips), glyph.Bounds})
		}
	}
	var words passage
	var spot geom.Rect
	for run, glyph := range first.Ink() {
		for _, other := range others {
			if !glyph.Bounds.Overlaps(other.bounds) || run.Color.A == 0 {
				continue
			}
			hull := scene.Cut(run.Hull(glyph), run.Clips)
			met := hull.Intersect(other.hull).Bounds()
			if !met.Empty() && !above.hides(met.Center()) && hull.Penetration(other.hull).Length() >= inkTolerance {
				words.add(run, glyph)
				spot = spot.Union(met)
				break
			}
		}
	}
	return Finding{
		Severity: Error, Spot: spot,
		Message: fmt.Sprintf("%s and the words of %s are printed over each other for %s.", quote(words.text.String()), quote(second.ID), extent(spot)),
	}, words.count > 0
}

func outlinesCross(first, second *scene.Item) (Finding, bool) {
	if !first.Outlined || !second.Outlined || first.Is(boards.Connector) || second.Is(boards.Connector) ||
		holds(first, second) || holds(second, first) {
		return Finding{}, false
	}
	a, b := first.Seen(first.Outline), second.Seen(second.Outline)
	depth := a.Penetration(b).Length()
	if depth <= edgeTolerance {
		return Finding{}, false
	}
	shared := a.Intersect(b)
	if !bothPaint(first, second, shared) {
		return Finding{}, false
	}
	spot := shared.Bounds()
	return Finding{
		Severity: Warning, Spot: spot,
		Message: fmt.Sprintf("It reaches %s into %s; they share %s.", px(depth), quote(second.ID), extent(spot)),
	}, true
}

// bothPaint is false where the outlines meet only in a picture's clear parts.
func bothPaint(first, second *scene.Item, shared geom.Polygon) bool {
	if first.Picture() == nil && second.Picture() == nil {
		return true
	}
	paints := func(item *scene.Item, point geom.Point) bool {
		return item.Picture() == nil || item.Fill(point).A > 0.1
	}
	for _, point := range grid(shared.Bounds(), 32) {
		if shared.Contains(point) && paints(first, point) && paints(second, point) {
			return true
		}
	}
	return false
}

// outlineOnInk finds a drawn outline that strikes through another element's words.
func outlineOnInk(s *scene.Scene, outlined, written *scene.Item) (Finding, bool) {
	// A group's hairline is meant to pass behind the labels of edges and the names of files.
	if outlined.Is(boards.Connector) || outlined.Element.Canvas && (isEdge(written) || written.Is(boards.File) || written.Is(boards.Link)) {
		return Finding{}, false
	}
	words := struckWords(s, outlined, written)
	return Finding{
		Severity: Warning, Spot: words.bounds,
		Message: fmt.Sprintf("The outline of %s runs through %s of %s for %s.",
			quote(outlined.ID), quote(words.text.String()), quote(written.ID), px(max(words.bounds.Width, words.bounds.Height))),
	}, words.count > 0
}

// struckWords returns the glyphs of written through which a stroke of lined can be seen to run.
func struckWords(s *scene.Scene, lined, written *scene.Item) *passage {
	lower := lined
	if lined.Above(written) {
		lower = written
	}
	words := &passage{}
	var strokes []scene.Stroke
	for _, stroke := range lined.Strokes {
		if _, length := stroke.Crosses(written.Words.Grow(2).Polygon()); length > 0 && stroke.Color.A*lined.Opacity > 0.15 {
			strokes = append(strokes, stroke)
		}
	}
	if len(strokes) == 0 || !written.Detailed {
		return words
	}
	above := veilOver(s, lower, written.Words.Grow(2))
	for _, run := range written.Runs {
		for i, glyph := range run.Glyphs {
			struck := func(area geom.Polygon) bool {
				return slices.ContainsFunc(strokes, func(stroke scene.Stroke) bool {
					at, length := stroke.Crosses(scene.Cut(area, run.Clips))
					return length > 2*inkTolerance && !above.hides(at)
				})
			}
			if struck(run.Hull(glyph)) || i > 0 && struck(between(run, run.Glyphs[i-1], glyph)) {
				words.addWord(run, glyph)
			}
		}
	}
	return words
}

// between returns the gap between two neighbours on a line: a stroke that happens to fall there still splits the words.
func between(run *scene.Run, a, b scene.Glyph) geom.Polygon {
	left, right := min(a.Origin.X, b.Origin.X)+0.2*run.Size, max(a.Origin.X, b.Origin.X)+0.1*run.Size
	if a.Origin.Y != b.Origin.Y || right <= left {
		return nil
	}
	return geom.Span(left, a.Origin.Y-0.5*run.Size, right, a.Origin.Y-0.1*run.Size).Polygon().Transform(run.Matrix)
}

func proposeForOverlap(s *scene.Scene, finding Finding) []moves.Candidate {
	first, second := s.Item(finding.Element), s.Item(finding.Other)
	if first.Element.Canvas {
		return moves.KeepInGroup(s, first, second)
	}
	return moves.Separate(s, first, second)
}
