package checks

import (
	"cmp"
	"fmt"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

// maxCoverers bounds the findings on one element in a pile.
const maxCoverers = 4

func findCovered(s *scene.Scene, item *scene.Item) []Finding {
	if !item.Shows() {
		return nil
	}
	above := veilOver(s, item, item.Reach)
	if len(above) == 0 {
		return nil
	}
	findings := coveredWords(item, above)
	for _, finding := range coveredBody(item, slices.DeleteFunc(above, func(other *scene.Item) bool { return s.Nests(item, other) })) {
		if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Other == finding.Other }) {
			findings = append(findings, finding)
		}
	}
	return findings[:min(len(findings), maxCoverers)]
}

func buriedUnder(burier *scene.Item) Finding {
	return Finding{
		Severity: Error, Other: burier.ID,
		Message: fmt.Sprintf("All of it is hidden under %s and at least %d more.", quote(burier.ID), scene.PileDepth),
	}
}

func coveredWords(item *scene.Item, above veil) []Finding {
	hidden := map[*scene.Item]*passage{}
	var culprits []*scene.Item
	for run, glyph := range item.Ink() {
		near := above.within(glyph.Bounds)
		if len(near) == 0 || isCaption(item, glyph) {
			continue
		}
		culprits = culprits[:0]
		for point := range run.Points(glyph, glyph.Shape.Hull, glyph.Shape.Dots) {
			if near.hidesDeeply(point) {
				if culprits = near.culprits(point, culprits); len(culprits) >= len(near) {
					break
				}
			}
		}
		for _, other := range near {
			if slices.Contains(culprits, other) {
				hidden[other] = cmp.Or(hidden[other], &passage{})
				hidden[other].add(run, glyph)
			}
		}
	}
	var findings []Finding
	for _, other := range above {
		if words := hidden[other]; words != nil {
			spot := cmp.Or(words.bounds.Intersect(other.Bounds), words.bounds)
			findings = append(findings, Finding{
				Severity: Error, Other: other.ID, Spot: spot,
				Message: fmt.Sprintf("%s is hidden under %s: %s of its words.", quote(words.text.String()), quote(other.ID), extent(spot)),
			})
		}
	}
	return findings
}

func extent(area geom.Rect) string {
	return fmt.Sprintf("%.0f × %s", max(1, area.Width), px(area.Height))
}

// coveredBody finds a card or picture of which most is hidden.
func coveredBody(item *scene.Item, above veil) []Finding {
	if !item.Outlined || len(item.Surfaces) == 0 || item.InLayout() || item.Is(boards.Frame) || item.Is(boards.Connector) {
		return nil
	}
	body := item.Seen(item.Outline)
	if body.Area() < item.Outline.Area()/4 {
		return nil // a frame or the stage hides most of it
	}
	// What sits inside a card makes it a panel. A picture is there to be seen, so the largest thing on it counts.
	largest := 0.0
	for _, other := range above {
		if sitsInside(other, item) && item.Is(boards.Image) {
			largest = max(largest, other.Outline.Area())
		}
	}
	reach := 0.0
	above = slices.DeleteFunc(slices.Clone(above), func(other *scene.Item) bool {
		return sitsInside(other, item) && other.Outline.Area() != largest
	})
	for _, other := range above {
		reach += other.Bounds.Intersect(item.Bounds).Area()
	}
	if reach < body.Area()/3 && item.Picture() == nil {
		return nil
	}
	shown, hidden, shares := 0, 0, map[*scene.Item]int{}
	var culprits []*scene.Item
	for _, point := range grid(item.Box, 24) {
		if point = item.Matrix.Apply(point); item.Fill(point).A < 0.05 {
			continue
		}
		if shown++; above.hides(point) {
			hidden++
			culprits = above.culprits(point, culprits[:0])
			for _, other := range culprits {
				shares[other]++
			}
		}
	}
	var findings []Finding
	for _, other := range above {
		if 2*hidden > shown && shares[other]*min(len(shares), maxCoverers) >= hidden {
			spot := other.Bounds.Intersect(item.Bounds)
			findings = append(findings, Finding{
				Severity: Error, Other: other.ID, Spot: spot,
				Message: fmt.Sprintf("%d%% of it is hidden: %s lie under %s.", 100*hidden/shown, extent(spot), quote(other.ID)),
			})
		}
	}
	return findings
}

// sitsInside reports whether inner lies within outer and leaves some of it to be seen.
func sitsInside(inner, outer *scene.Item) bool {
	if inner.Is(boards.Connector) {
		return true
	}
	return inner.Outline.Area() < 0.97*outer.Outline.Area() && holds(outer, inner)
}

func holds(outer, inner *scene.Item) bool {
	return outer.Shell.Escape(inner.Seen(inner.Outline)).Length() <= edgeTolerance
}

// grid returns the middles of n × n cells.
func grid(area geom.Rect, n int) []geom.Point {
	points := make([]geom.Point, 0, n*n)
	for i := range n * n {
		points = append(points, geom.Point{
			X: area.X + area.Width*(float64(i%n)+0.5)/float64(n),
			Y: area.Y + area.Height*(float64(i/n)+0.5)/float64(n),
		})
	}
	return points
}

func proposeForCovered(s *scene.Scene, finding Finding) []moves.Candidate {
	hidden, cover := s.Item(finding.Element), s.Item(finding.Other)
	candidates := moves.Separate(s, hidden, cover)
	// Raising helps where it would then sit on its cover, or has no outline to cross it with.
	if !hidden.Outlined || holds(cover, hidden) {
		candidates = append(candidates, moves.Raise(s, hidden, cover))
	}
	return candidates
}
