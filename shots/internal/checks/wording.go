package checks

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf16"

	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

const excerptLength = 32

// quote returns the start of text in quotes, on one line.
func quote(text string) string {
	runes := []rune(oneLine(text[:min(len(text), 4096)]))
	if len(runes) > excerptLength {
		runes = append(runes[:excerptLength-1], '…')
	}
	return `"` + string(runes) + `"`
}

// quoteEnd returns the end of text in quotes, on one line, from the start of a word if there is one.
func quoteEnd(text string) string {
	runes := []rune(oneLine(text))
	if len(runes) <= excerptLength {
		return `"` + string(runes) + `"`
	}
	end := string(runes[len(runes)-excerptLength:])
	if _, words, found := strings.Cut(end, " "); found && len(words) > len(end)/2 {
		end = words
	}
	return `"…` + end + `"`
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func px(length float64) string { return fmt.Sprintf("%.0f px", max(1, math.Round(length))) }

// excess is how far something reaches beyond an outline on each side: left, top, right and bottom.
type excess [4]float64

// add takes the way from the outline to a point outside it.
func (e *excess) add(way geom.Point) {
	side := 0
	switch {
	case math.Abs(way.X) < math.Abs(way.Y) && way.Y < 0:
		side = 1
	case math.Abs(way.X) < math.Abs(way.Y):
		side = 3
	case way.X > 0:
		side = 2
	}
	e[side] = max(e[side], way.Length())
}

func (e *excess) most() float64 { return max(e[0], e[1], e[2], e[3]) }

// describe returns "12 px <verb> on the right and 3 px at the bottom", the largest first.
func (e *excess) describe(verb string) string {
	names := [4]string{"on the left", "at the top", "on the right", "at the bottom"}
	var parts []string
	for side, length := range e {
		switch {
		case length == e.most() && verb != "":
			if px(length) == "1 px" {
				verb = strings.NewReplacer("are ", "is ", "stick ", "sticks ").Replace(verb)
			}
			parts = append([]string{px(length) + " " + verb + " " + names[side]}, parts...)
			verb = ""
		case length >= inkTolerance:
			parts = append(parts, px(length)+" "+names[side])
		}
	}
	return strings.Join(parts, " and ")
}

// upright returns a direction on the board as the element itself has it, so that "right" means where its lines end.
func upright(item *scene.Item, way geom.Point) geom.Point {
	m := item.Matrix
	return geom.Matrix{m[0], m[1], m[2], m[3]}.Invert().Apply(way)
}

// passage collects glyphs in reading order, and gives back their text.
type passage struct {
	text       strings.Builder
	run        *scene.Run
	end, count int
	bounds     geom.Rect
}

// addWord takes the glyph's whole word, where single letters would not tell a reader which words are meant.
func (p *passage) addWord(run *scene.Run, glyph scene.Glyph) {
	if run == p.run && glyph.End <= p.end {
		p.count, p.bounds = p.count+1, p.bounds.Union(glyph.Bounds)
		return
	}
	const reach = 12 // some scripts have no spaces
	first, last := max(0, glyph.Start-reach), min(len(run.Text), glyph.End+reach)
	if run == p.run {
		first = max(first, p.end)
	}
	inWord := func(at int) bool { return run.Text[at] > ' ' && !utf16.IsSurrogate(rune(run.Text[at])) }
	for glyph.Start > first && inWord(glyph.Start-1) {
		glyph.Start--
	}
	for glyph.End < last && inWord(glyph.End) {
		glyph.End++
	}
	p.add(run, glyph)
}

func (p *passage) add(run *scene.Run, glyph scene.Glyph) {
	p.count++
	p.bounds = p.bounds.Union(glyph.Bounds)
	if p.count > 1 && (run != p.run || glyph.Start < p.end) {
		p.text.WriteByte(' ')
	} else if p.count > 1 && glyph.Start > p.end {
		if strings.TrimSpace(run.Slice(p.end, glyph.Start)) != "" {
			p.text.WriteString("…")
		} else {
			p.text.WriteByte(' ')
		}
	}
	p.text.WriteString(run.Slice(glyph.Start, glyph.End))
	p.run, p.end = run, glyph.End
}
