package checks

import (
	"slices"

	"boardshot/boards"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

func findSpills(s *scene.Scene, item *scene.Item) []Finding {
	// Without a drawn outline there is nothing to be seen outside of. A frame's and a connector's words belong outside,
	// and so does the name of a JSON Canvas card, which cuts all else.
	holder := s.Holder(item)
	if holder == nil || item.Is(boards.Frame) || item.Is(boards.Connector) || item.Is(boards.Image) || item.Element.Canvas {
		return nil
	}
	var beyond excess
	var spilt passage
	for run, glyph := range item.Ink() {
		tolerance := edgeTolerance
		if item.Is(boards.Text) {
			tolerance = max(tolerance, 0.15*run.Size) // with no padding, side bearings overhang any box
		}
		if way := holder.Shell.Escape(scene.Cut(run.Hull(glyph), run.Clips)); way.Length() >= tolerance && !run.Pinned {
			beyond.add(upright(item, way))
			spilt.addWord(run, glyph)
		}
	}
	// A box that is too small is one cause.
	if spilt.count == 0 || slices.ContainsFunc(cutsOf(item), func(c *cut) bool { return c.kind == scene.OwnBox }) {
		return nil
	}
	shape := "its shape"
	if holder != item {
		shape = quote(holder.ID)
	} else if item.InLayout() {
		shape = "its box"
	}
	return []Finding{{
		Severity: Error,
		Spot:     item.Bounds,
		Message:  quote(spilt.text.String()) + " runs outside " + shape + ": " + beyond.describe("stick out") + ".",
	}}
}

func proposeForSpills(s *scene.Scene, finding Finding) []moves.Candidate {
	return moves.FitWords(s, s.Item(finding.Element))
}
