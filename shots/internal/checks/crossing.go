package checks

import (
	"fmt"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

func findCrossing(s *scene.Scene, item *scene.Item) []Finding {
	if !item.Is(boards.Connector) || len(item.Strokes) == 0 || item.Strokes[0].Color.A == 0 {
		return nil
	}
	line, from, to := item.Strokes[0], s.Item(item.Element.From), s.Item(item.Element.To)
	passed, _ := s.Some(item.Reach, maxNeighbours, func(other *scene.Item) bool {
		area := other.Reach
		if other.Is(boards.Connector) {
			area = other.Words
		}
		if other == item || area.Empty() || !other.Shows() || isEdge(other) { // labels lie above all lines
			return false
		}
		_, length := line.Crosses(area.Polygon())
		return length > 0 && !moves.Houses(s, other, from) && !moves.Houses(s, other, to)
	})
	var findings []Finding
	for _, other := range passed {
		if at, length := runsThrough(line, other); length > 0 {
			findings = append(findings, Finding{
				Severity: Warning, Other: other.ID, Spot: geom.Rect{X: at.X, Y: at.Y}.Grow(length / 2).Intersect(other.Bounds),
				Message: fmt.Sprintf("It runs through %s for %s, and does not join it.", quote(other.ID), px(length)),
			})
		} else if other.Element.Canvas && !other.Is(boards.Frame) {
			continue // only a file's name is left to strike, as its own edges do
		} else if words := struckWords(s, item, other); words.count > 0 {
			findings = append(findings, Finding{
				Severity: Warning, Other: other.ID, Spot: words.bounds,
				Message: fmt.Sprintf("It runs through the words %s of %s.", quote(words.text.String()), quote(other.ID)),
			})
		}
	}
	return findings
}

// runsThrough measures a line's way through a card or picture. Grazing an edge is not crossing.
func runsThrough(line scene.Stroke, card *scene.Item) (at geom.Point, length float64) {
	if !card.Outlined || len(card.Surfaces) == 0 || card.Is(boards.Frame) || card.Is(boards.Connector) {
		return at, 0
	}
	body, deep := card.Seen(card.Outline), false
	for i := 1; i < len(line.Path); i++ {
		a, way := line.Path[i-1], line.Path[i].Sub(line.Path[i-1])
		enter, leave, hit := body.ClipSegment(a, line.Path[i])
		const steps = 16
		for step := 0; hit && step < steps; step++ {
			point := a.Add(way.Mul(enter + (leave-enter)*(float64(step)+0.5)/steps))
			if card.Alpha(point) > 0.05 && scene.Passes(point, line.Clips) {
				at, length = at.Add(point.Mul((leave-enter)*way.Length()/steps)), length+(leave-enter)*way.Length()/steps
				deep = deep || body.Nearest(point).Sub(point).Length() > grazingDepth(card)
			}
		}
	}
	if !deep {
		return at, 0
	}
	return at.Mul(1 / length), length
}

func proposeForCrossing(s *scene.Scene, finding Finding) []moves.Candidate {
	return moves.Separate(s, s.Item(finding.Element), s.Item(finding.Other))
}
