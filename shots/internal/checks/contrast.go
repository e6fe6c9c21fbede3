package checks

import (
	"fmt"
	"math"
	"slices"

	"boardshot/boards/geom"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

// fixMargin allows for colours rounded to bytes, and pictures scaled another way.
const fixMargin = 1.03

func findContrast(s *scene.Scene, item *scene.Item) []Finding {
	worst := worstLettering(s, item)
	if worst == nil {
		return nil
	}
	ratio, at := worst.ratio(worst.color, item.Opacity)
	ink, behind := at.colors(worst.color, item.Opacity)
	words := "Its lettering" // a file's name or note is not in Text
	if item.Element.Text != "" {
		words = quote(item.Element.Text)
	}
	finding := Finding{
		Severity: Warning, Spot: worst.bounds,
		Message: fmt.Sprintf("%s is %s on %s: %.1f:1, and %s text needs %g:1.",
			words, hex(ink), hex(behind), math.Floor(ratio*10)/10, px(worst.size), worst.needs),
	}
	if ratio < 3 {
		finding.Severity = Error
	}
	return []Finding{finding}
}

// worstLettering returns the lettering that falls furthest short, or nil if all passes.
func worstLettering(s *scene.Scene, item *scene.Item) *lettering {
	var worst *lettering
	least := math.Inf(1)
	for _, l := range letteringsOf(s, item) {
		if ratio, _ := l.ratio(l.color, item.Opacity); ratio < l.needs && ratio < least {
			worst, least = l, ratio
		}
	}
	return worst
}

func hex(c scene.Color) string {
	return fmt.Sprintf("#%02x%02x%02x", int(math.Round(c.R*255)), int(math.Round(c.G*255)), int(math.Round(c.B*255)))
}

func proposeForContrast(s *scene.Scene, finding Finding) []moves.Candidate {
	item := s.Item(finding.Element)
	all, worst := letteringsOf(s, item), worstLettering(s, item)
	passes := func(color scene.Color, opacity float64) bool {
		return !slices.ContainsFunc(all, func(l *lettering) bool {
			ratio, _ := l.ratio(color, opacity)
			return l.color == worst.color && ratio < l.needs*fixMargin
		})
	}
	var candidates []moves.Candidate
	offer := func(cost float64, set moves.Set) {
		candidates = append(candidates, moves.Candidate{Change: moves.Change{item.ID: set}, Cost: cost, Refine: true})
	}
	for step := math.Floor(item.Opacity*20) + 1; step <= 20; step++ {
		if passes(worst.color, step/20) {
			offer(100*(step/20-item.Opacity), moves.Set{"opacity": step / 20})
			break
		}
	}
	if color, distance := nearestPassing(worst.color, func(c scene.Color) bool { return passes(c, item.Opacity) }); distance <= 1 {
		offer(100*distance+5, moves.Set{"color": hex(color)})
	}
	if color, distance := nearestPassing(worst.color, func(c scene.Color) bool { return passes(c, 1) }); distance <= 1 && item.Opacity < 1 {
		offer(100*(distance+1-item.Opacity)+10, moves.Set{"color": hex(color), "opacity": 1.0})
	}
	// White on a mid-tone wants a deeper fill, not black words.
	if own := item.Fill(worst.bounds.Center()); own.A == 1 && item.Picture() == nil {
		if fill, distance := nearestPassing(own, func(c scene.Color) bool { return worst.passesOn(c, item.Opacity) }); distance <= 0.4 {
			offer(200*distance+10, moves.Set{"fill": hex(fill)})
		}
	}
	// On a backdrop both light and dark no colour passes: the words need a plate, or another place.
	plate := moves.Set{"fill": "#ffffff"}
	if worst.color.Luminance() > 0.3 {
		plate["fill"] = "#1a202c"
	}
	if own := item.Fill(worst.bounds.Center()); own.A > 0 && own.A < 1 {
		plate["fill"] = hex(own.Over(s.Background))
	}
	if item.Opacity < 1 {
		plate["opacity"] = 1.0
	}
	offer(160, plate)
	for _, cover := range veilOver(s, item, worst.bounds) {
		candidates = append(append(candidates, moves.Raise(s, item, cover)), moves.Separate(s, item, cover)...)
	}
	if !slices.ContainsFunc(candidates, func(c moves.Candidate) bool { return c.Cost < 160 }) {
		candidates = append(candidates, moves.OffItsBackdrop(s, item)...)
	}
	return candidates
}

// nearestPassing shades or tints a colour, which keeps its hue, by the least that passes. A distance over 1 means never.
func nearestPassing(color scene.Color, passes func(scene.Color) bool) (scene.Color, float64) {
	color.A = 1
	const steps = 50
	for step := range steps + 1 {
		for _, pole := range []scene.Color{{A: 1}, {R: 1, G: 1, B: 1, A: 1}} {
			share := float64(step) / steps
			if mixed := pole.Faded(share).Over(color); passes(mixed) {
				return mixed, share
			}
		}
	}
	return color, 2
}

func findUnmeasured(s *scene.Scene, item *scene.Item) []Finding {
	recolored := false
	for _, run := range item.Runs {
		if recolored = recolored || run.Recolored; run.LostFont != "" {
			message := "Its words could not be judged: the font " + quote(run.LostFont) + " did not load, so another stands in. " +
				"Put its file in the theme's folder, and name it by a relative URL."
			return []Finding{{Severity: Warning, Spot: item.Words, Message: message}}
		}
	}
	if !recolored && !mayBeUneven(s, item) {
		return nil
	}
	for _, l := range letteringsOf(s, item) {
		if l.doubt != "" {
			return []Finding{{Severity: Warning, Spot: l.bounds, Message: "Its contrast could not be judged: " + l.doubt + "."}}
		}
	}
	return nil
}

// mayBeUneven spares most items a second sampling.
func mayBeUneven(s *scene.Scene, item *scene.Item) bool {
	if item.Words == (geom.Rect{}) {
		return false
	}
	near, whole := s.Some(item.Words, maxNeighbours, func(*scene.Item) bool { return true })
	return !whole || slices.ContainsFunc(near, func(other *scene.Item) bool {
		return slices.ContainsFunc(other.Surfaces, func(surface scene.Surface) bool { return surface.Uneven })
	})
}
