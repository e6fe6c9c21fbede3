package checks

import (
	"cmp"
	"slices"

	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

// maxSamples bounds the points that are read under one element's words.
const maxSamples = 2000

// lettering is an element's words of one colour and size class, with what is painted around their ink.
type lettering struct {
	color       scene.Color
	size, needs float64
	bounds      geom.Rect
	samples     map[sample]int
	// doubt says why some points could not be read.
	doubt string
}

// sample is what is painted at one point of ink: below the element, by the element under its words, and over it.
type sample struct{ below, fill, veil scene.Color }

func (p sample) colors(color scene.Color, opacity float64) (ink, behind scene.Color) {
	return p.veil.Over(color.Over(p.fill).Faded(opacity).Over(p.below)), p.veil.Over(p.fill.Faded(opacity).Over(p.below))
}

// ratio returns the contrast that nine tenths of the ink would reach or pass, and a point that has it.
func (l *lettering) ratio(color scene.Color, opacity float64) (float64, sample) {
	type rated struct {
		sample
		ratio float64
		count int
	}
	all, total := make([]rated, 0, len(l.samples)), 0
	for point, count := range l.samples {
		all, total = append(all, rated{point, scene.Contrast(point.colors(color, opacity)), count}), total+count
	}
	slices.SortFunc(all, func(a, b rated) int {
		return cmp.Or(cmp.Compare(a.ratio, b.ratio), cmp.Compare(a.below.R, b.below.R), cmp.Compare(a.below.G, b.below.G))
	})
	seen := 0
	for _, point := range all {
		if seen += point.count; 10*seen > total {
			return point.ratio, point.sample
		}
	}
	return 21, sample{} // nothing of it can be seen, which is for other checks to say
}

// passesOn reports whether the lettering would pass if its element had another fill.
func (l *lettering) passesOn(fill scene.Color, opacity float64) bool {
	for point := range l.samples {
		if point.fill = fill; scene.Contrast(point.colors(l.color, opacity)) < l.needs*fixMargin {
			return false
		}
	}
	return true
}

func letteringsOf(s *scene.Scene, item *scene.Item) []*lettering {
	if item.Words == (geom.Rect{}) {
		return nil
	}
	layers := layersAround(s, item)
	dots := 0
	for _, glyph := range item.Ink() {
		dots += len(glyph.Shape.Dots)
	}
	stride, counted := dots/maxSamples+1, 0
	var all []*lettering
	for _, run := range item.Runs {
		needs := 4.5
		if run.Size >= 24 || run.Size >= 18.66 && run.Weight >= 700 {
			needs = 3
		}
		at := slices.IndexFunc(all, func(l *lettering) bool { return l.color == run.Color && l.needs == needs })
		if at < 0 {
			at, all = len(all), append(all, &lettering{color: run.Color, size: run.Size, needs: needs, bounds: item.Words, samples: map[sample]int{}})
		}
		if run.Recolored {
			all[at].doubt = "a filter or a blend mode changes its colours"
			continue
		}
		if !item.Detailed || layers.even(item, run) {
			// The backdrop is the same all along a line, so one point stands for all its ink.
			for _, line := range run.Lines {
				layers.read(item, run.Matrix.Apply(line.Center()), int(line.Width)+1, all[at])
			}
			continue
		}
		for _, glyph := range run.Glyphs {
			for point := range run.Points(glyph, glyph.Shape.Dots) {
				if counted++; counted%stride == 0 && !glyph.Shape.Colored {
					layers.read(item, point, stride, all[at])
				}
			}
		}
	}
	return all
}

// layers is what is painted below and above an item's words, the topmost first.
type layers struct {
	background scene.Color
	below      []*scene.Item
	above      veil
	whole      bool
}

func layersAround(s *scene.Scene, item *scene.Item) layers {
	area := item.Words.Grow(2)
	l := layers{background: s.Background, above: veilOver(s, item, area), whole: true}
	if !item.Hides(item.Words.Polygon()) {
		l.below, l.whole = s.Some(area, maxNeighbours, func(other *scene.Item) bool { return other.Backs(item) && other.Fills(area) })
	}
	return l
}

// even reports whether a detailed item's only run lies whole on one colour, as it would be judged without detail.
func (l layers) even(item *scene.Item, run *scene.Run) bool {
	if run.Pictorial || len(l.above) > 0 || len(item.Runs) > 1 {
		return false
	}
	for envelope := range run.Envelopes() {
		if !scene.Passes(envelope.Bounds().Center(), run.Clips) {
			return false
		}
		for _, layer := range append([]*scene.Item{item}, l.below...) {
			for _, surface := range layer.Surfaces {
				if !surface.Flat() || !surface.Outline.Holds(envelope) {
					return false
				}
			}
		}
	}
	return true
}

func (l layers) read(item *scene.Item, point geom.Point, weight int, into *lettering) {
	var p sample
	uneven := false
	paint := func(layer *scene.Item) scene.Color {
		for i := range layer.Surfaces {
			uneven = uneven || layer.Surfaces[i].Uneven && layer.Surfaces[i].Holds(point)
		}
		return layer.Fill(point)
	}
	for _, layer := range l.above {
		p.veil = p.veil.Over(paint(layer).Faded(layer.Opacity))
	}
	if p.veil.A >= scene.HiddenAlpha {
		return
	}
	p.fill = paint(item)
	shielded := p.fill.A*item.Opacity == 1
	for _, layer := range l.below {
		if !shielded && p.below.A < 1 {
			p.below = p.below.Over(paint(layer).Faded(layer.Opacity))
		}
	}
	switch {
	case uneven:
		into.doubt = "it is painted with or on a pattern that could not be read"
	case !shielded && !l.whole:
		into.doubt = "too many elements are piled under it"
	default:
		p.below = p.below.Over(l.background)
		into.samples[p] += weight
	}
}
