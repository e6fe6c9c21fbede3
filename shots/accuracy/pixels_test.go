package accuracy

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
)

// answer is the oracle's word on one check of one element.
type answer int

const (
	no answer = iota
	inBand
	yes
)

func (a answer) String() string { return [...]string{"no", "in the band", "yes"}[a] }

type verdict struct {
	Element, Check string
	Answer         answer
	Evidence       string
}

// standard is one edge of the tolerance band.
type standard struct {
	depth      float64 // px that ink must lie inside a cut or under a cover
	ink        float64 // coverage from which a pixel is ink
	opaque     float64 // opacity from which paint hides
	share      float64 // of a card that must be hidden
	overhang   float64 // px by which a thing may stick out of a card and still sit inside it
	filling    float64 // of a card, from which a thing within it is no longer its content but its cover
	ratio      float64 // of the required contrast
	percentile float64 // of the glyph pixels, from the faintest
}

// A fault by the lenient standard is a yes, no fault by the strict one is a no, and the band lies between.
func standards() (strict, lenient standard) {
	return standard{depth: 0.5, ink: 0.25, opaque: 0.73, share: 0.48, overhang: 0, filling: 0.95, ratio: 1.02, percentile: 0.08},
		standard{depth: 2, ink: 0.5, opaque: 0.77, share: 0.52, overhang: 2, filling: 0.99, ratio: 0.98, percentile: 0.12}
}

func describeBands() string {
	s, l := standards()
	return fmt.Sprintf("Bands: ink %g to %g px deep; a cover %g to %g opaque; %g to %g of a card, by what sticks out %g to %g px or fills %g to %g of it;\n"+
		"contrast %g to %g of the required ratio, at percentile %g to %g of the visible glyph pixels.",
		s.depth, l.depth, s.opaque, l.opaque, s.share, l.share, s.overhang, l.overhang, s.filling, l.filling, l.ratio, s.ratio, 100*s.percentile, 100*l.percentile)
}

func decide(element, check string, faulty func(standard) (bool, string)) verdict {
	strict, lenient := standards()
	maybe, most := faulty(strict)
	surely, least := faulty(lenient)
	v := verdict{element, check, no, fmt.Sprintf("strictly %s; leniently %s", most, least)}
	if maybe && surely {
		v.Answer = yes
	} else if maybe || surely {
		v.Answer = inBand
	}
	return v
}

func (s sheet) judge(pixels *image.NRGBA) []verdict {
	var verdicts []verdict
	for i, p := range s.Parts {
		w := words{p.Ink.on(pixels), p.Window.on(pixels), p.Above.on(pixels), p.Behind.on(pixels), p.Flood.on(pixels), nil}
		strict, _ := standards()
		if w.glyphs = w.ink.painted(strict.ink); len(w.glyphs) > 0 {
			verdicts = append(verdicts, decide(p.ID, "clipped", w.clipped), decide(p.ID, "contrast", w.faint))
		}
		verdicts = append(verdicts, decide(p.ID, "covered", func(by standard) (bool, string) {
			area, share := w.hidden(by), hiddenShare(pixels, p, s.Parts[i+1:], by)
			return area > 0 || share > by.share, fmt.Sprintf("%g px² of ink and %.2f of the body hidden", area, share)
		}))
	}
	return verdicts
}

type words struct {
	ink, window, above, behind, flood layer
	glyphs                            []image.Point
}

// deepIn reports whether every pixel within the radius is in the region.
func deepIn(region func(image.Point) bool, p image.Point, radius float64) bool {
	if !region(p) {
		return false
	}
	for dy := -int(radius); dy <= int(radius); dy++ {
		for dx := -int(radius); dx <= int(radius); dx++ {
			if float64(dx*dx+dy*dy) <= radius*radius && !region(p.Add(image.Pt(dx, dy))) {
				return false
			}
		}
	}
	return true
}

// inkArea is in square board pixels.
func (w words) inkArea(by standard, counts func(image.Point) bool) (area float64) {
	for _, p := range w.glyphs {
		if w.ink.alpha(p) >= by.ink && counts(p) {
			area += 1.0 / (wordScale * wordScale)
		}
	}
	return area
}

func (w words) cut(p image.Point) bool { return w.window.alpha(p) < 0.5 }

func (w words) clipped(by standard) (bool, string) {
	area := w.inkArea(by, func(p image.Point) bool { return deepIn(w.cut, p, by.depth*wordScale) })
	return area > 0, fmt.Sprintf("%g px² of ink cut", area)
}

func (w words) hidden(by standard) float64 {
	under := func(p image.Point) bool { return w.above.alpha(p) >= by.opaque }
	return w.inkArea(by, func(p image.Point) bool { return !w.cut(p) && deepIn(under, p, by.depth*wordScale) })
}

func (w words) faint(by standard) (bool, string) {
	// The more opaque a cover must be to hide, the more faint glyphs stay in view, so the edges swap.
	strict, lenient := standards()
	opaque := strict.opaque + lenient.opaque - by.opaque
	var margins []float64
	var last [2]color.NRGBA
	ratio := 1.0
	for _, p := range w.glyphs {
		required := requiredRatio(w.ink.at(p))
		if required == 0 || w.ink.alpha(p) < 0.5 || w.window.alpha(p) < 1 || w.above.alpha(p) >= opaque {
			continue
		}
		if pair := [2]color.NRGBA{w.flood.at(p), w.behind.at(p)}; pair != last {
			last, ratio = pair, contrastRatio(pair[0], pair[1])
		}
		margins = append(margins, ratio/required)
	}
	if len(margins) == 0 {
		return false, "no glyph in view"
	}
	slices.Sort(margins)
	margin := margins[int(by.percentile*float64(len(margins)))]
	return margin < by.ratio, fmt.Sprintf("%.3f of the required ratio over %d px²", margin, len(margins)/(wordScale*wordScale))
}

// requiredRatio reads the ink probe's colour code. It is 0 for an emoji.
func requiredRatio(ink color.NRGBA) float64 {
	switch {
	case ink.B > 250 && ink.R > 250 && ink.G < 5:
		return 4.5
	case ink.B > 250 && ink.G > 250 && ink.R < 5:
		return 3
	}
	return 0
}

func contrastRatio(a, b color.NRGBA) float64 {
	linear := func(channel uint8) float64 {
		if v := float64(channel) / 255; v > 0.04045 {
			return math.Pow((v+0.055)/1.055, 2.4)
		}
		return float64(channel) / 255 / 12.92
	}
	light := func(c color.NRGBA) float64 {
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05
	}
	return max(light(a), light(b)) / min(light(a), light(b))
}

// hiddenShare is how much of what a card paints lies under later parts that do not sit inside it.
func hiddenShare(pixels *image.NRGBA, card part, later []part, by standard) float64 {
	const (
		faintestPaint = 0.02
		// What paints less of its outline than this is a line around something, not a card.
		leastBody = 0.15
	)
	paint, outline := card.Paint.on(pixels), card.Outline.on(pixels)
	outside := func(p image.Point) bool { return outline.alpha(p) < 0.25 }
	size := float64(len(outline.painted(0.5)))
	var covers []layer
	for _, other := range later {
		cover := other.Paint.on(pixels)
		if !cover.Overlaps(paint.Rectangle) {
			continue
		}
		if area := other.Outline.on(pixels).painted(0.5); float64(len(area)) >= by.filling*size ||
			slices.ContainsFunc(area, func(p image.Point) bool { return deepIn(outside, p, by.overhang) }) {
			covers = append(covers, cover)
		}
	}
	if len(covers) == 0 || card.Frame {
		return 0
	}
	body := paint.painted(faintestPaint)
	if float64(len(body)) <= leastBody*size {
		return 0
	}
	hidden := 0
	for _, p := range body {
		through := 1.0
		for _, cover := range covers {
			through *= 1 - cover.alpha(p)
		}
		if 1-through >= by.opaque {
			hidden++
		}
	}
	return float64(hidden) / float64(len(body))
}
