package checks

import (
	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

func findOutside(s *scene.Scene, item *scene.Item) []Finding {
	if item.Is(boards.Connector) {
		return nil // it goes where its ends are
	}
	var findings []Finding
	if frame := s.Item(item.Element.Frame); frame != nil && !frame.Is(boards.Connector) && frame.Opacity > 0 {
		if beyond := reachBeyond(item, frame.Shell, nil); beyond.most() > edgeTolerance {
			findings = append(findings, Finding{
				Severity: Warning, Other: frame.ID,
				Message: "It is not within its frame " + quote(frame.ID) + ": " + beyond.describe("stick out") + ".",
			})
		}
	}
	if !s.Stage.Empty() {
		var frames []*scene.Clip
		for _, clip := range item.Cuts {
			if clip.Kind == scene.FrameEdge {
				frames = append(frames, clip)
			}
		}
		if beyond := reachBeyond(item, s.Stage.Polygon(), frames); beyond.most() > edgeTolerance {
			findings = append(findings, Finding{Severity: Warning, Message: "It is not within the stage: " + beyond.describe("are cut off") + "."})
		}
	}
	return findings
}

// reachBeyond measures what the element draws, not its box, against an edge. What cuts hide does not count.
func reachBeyond(item *scene.Item, edge geom.Polygon, cuts []*scene.Clip) excess {
	var beyond excess
	measure := func(outline geom.Polygon) {
		for _, corner := range scene.Cut(outline, cuts) {
			if !edge.Contains(corner) {
				beyond.add(corner.Sub(edge.Nearest(corner)))
			}
		}
	}
	if item.Outlined {
		measure(item.Outline)
	}
	// Words that leave a card are the card's own fault, and "spills" tells of them.
	if !item.Outlined || item.Is(boards.Frame) {
		for run, glyph := range item.Ink() {
			hull := run.Hull(glyph)
			for _, clip := range run.Clips {
				if clip.Kind == scene.OwnBox {
					hull = hull.Intersect(clip.Outline)
				}
			}
			measure(hull)
		}
	}
	return beyond
}

func proposeForOutside(s *scene.Scene, finding Finding) []moves.Candidate {
	return moves.BringInside(s, s.Item(finding.Element), s.Item(finding.Other))
}
