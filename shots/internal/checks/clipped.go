package checks

import (
	"slices"

	"boardshot/boards/geom"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

// cut is the ink that one edge hides.
type cut struct {
	kind          scene.ClipKind
	by            string
	excess        excess
	before, ofCut passage
}

// cutsOf returns a cut for each edge that hides ink. What an inner edge hides is not counted again for an outer one.
func cutsOf(item *scene.Item) []*cut {
	var cuts []*cut
	var read passage
	for run, glyph := range item.Ink() {
		hull := run.Hull(glyph)
		for _, clip := range run.Clips {
			way := clip.Outline.Escape(hull)
			if way == (geom.Point{}) {
				continue
			}
			if hull = hull.Intersect(clip.Outline); way.Length() < inkTolerance || clip.Kind == scene.PaneEdge {
				continue
			}
			at := slices.IndexFunc(cuts, func(c *cut) bool { return c.kind == clip.Kind && c.by == clip.By })
			if at < 0 {
				at, cuts = len(cuts), append(cuts, &cut{kind: clip.Kind, by: clip.By})
				cuts[at].before.text.WriteString(read.text.String())
			}
			if clip.Kind == scene.OwnBox {
				way = upright(item, way)
			}
			cuts[at].excess.add(way)
			cuts[at].ofCut.addWord(run, glyph)
		}
		read.add(run, glyph)
	}
	return cuts
}

func findClipped(_ *scene.Scene, item *scene.Item) []Finding {
	var findings []Finding
	for _, c := range cutsOf(item) {
		finding := Finding{Severity: Error, Other: c.by, Message: c.message(), ownBoxOnly: c.kind == scene.OwnBox}
		// Its own box and the stage share one id.
		if at := slices.IndexFunc(findings, func(f Finding) bool { return f.Other == c.by }); at >= 0 {
			findings[at].Message += " " + finding.Message
			findings[at].ownBoxOnly = false
			continue
		}
		findings = append(findings, finding)
	}
	return findings
}

func (c *cut) message() string {
	by := ""
	switch c.kind {
	case scene.FrameEdge:
		by = " by frame " + quote(c.by)
	case scene.StageEdge:
		by = " by the stage"
	case scene.BoxEdge:
		if by = " by the window"; c.by != "" {
			by = " by " + quote(c.by)
		}
	case scene.OwnBox, scene.PaneEdge:
	}
	what := quote(c.ofCut.text.String()) + " is cut" + by
	if before := c.before.text.String(); len([]rune(before)) > 3 {
		what = "Cut" + by + " after " + quoteEnd(before)
	}
	return what + ": " + c.excess.describe("are hidden") + "."
}

func proposeForClipped(s *scene.Scene, finding Finding) []moves.Candidate {
	item := s.Item(finding.Element)
	if slices.ContainsFunc(cutsOf(item), func(c *cut) bool { return c.kind == scene.OwnBox }) && finding.Other == "" {
		return moves.FitWords(s, item)
	}
	return moves.BringInside(s, item, s.Item(finding.Other))
}
