package shots

import (
	"math"
	"strings"
	"unicode"

	"boardshot/shots/internal/scene"
)

const maxLinedText = 4000

// lineLengths is nil for words that break alike on every machine, and for those not all placed glyph by glyph.
func lineLengths(item *scene.Item) []int {
	e := item.Element
	if !item.Detailed || e.Overflow == "ellipsis" || len(e.Text) > maxLinedText || !strings.ContainsFunc(e.Text, mayFallBack) {
		return nil
	}
	var lengths []int
	baseline := math.Inf(-1)
	for _, run := range item.Runs {
		if run.Marker {
			continue
		}
		for i, glyph := range run.Glyphs {
			if math.Abs(glyph.Origin.Y-baseline) > run.Size/2 {
				lengths, baseline = append(lengths, 0), glyph.Origin.Y
			}
			// What has no ink, such as a joiner, goes with the glyph before it.
			start, end := glyph.Start, len(run.Text)
			if i == 0 {
				start = 0
			}
			if i+1 < len(run.Glyphs) {
				end = run.Glyphs[i+1].Start
			}
			for _, unit := range run.Text[start:end] {
				if !unicode.IsSpace(rune(unit)) {
					lengths[len(lengths)-1]++
				}
			}
		}
	}
	return lengths
}

// mayFallBack is false for Latin letters and common punctuation, which every served font has.
func mayFallBack(r rune) bool { return r > 0x17f && (r < 0x2010 || r > 0x2027) }
