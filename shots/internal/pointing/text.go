package pointing

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

// ByText returns the elements that hold some words, the best match first: by how closely they match, then those in
// view, then those with the fewest other words.
func ByText(items []*scene.Item, words string, view geom.Rect) []*scene.Item {
	type match struct {
		item                 *scene.Item
		looseness, elsewhere int
	}
	wanted := spell(words)
	var matches []match
	for _, item := range items {
		text := item.Element.Text
		if e := item.Element; e.Type == boards.File || e.Type == boards.Link {
			note, _ := e.Shown()
			text = cmp.Or(note, e.File, e.URL, text)
		}
		looseness := wanted.within(spell(text))
		if looseness < 0 {
			continue
		}
		m := match{item, looseness, 1}
		if item.Shows() && item.Bounds.Overlaps(view) {
			m.elsewhere = 0
		}
		matches = append(matches, m)
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(a.looseness-b.looseness, a.elsewhere-b.elsewhere,
			len(a.item.Element.Text)-len(b.item.Element.Text), scene.TopFirst(a.item, b.item))
	})
	best := make([]*scene.Item, min(len(matches), maxCandidates))
	for i := range best {
		best[i] = matches[i].item
	}
	return best
}

// spelling is a text without letter case or line breaks. bare also lacks punctuation: what is read from a picture has
// no Markdown signs, and other dashes and quotes.
type spelling struct{ plain, bare string }

func spell(text string) spelling {
	text = cases.Fold().String(norm.NFKC.String(text))
	isSign := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) || strings.ContainsRune("`~|>", r) }
	return spelling{strings.Join(strings.Fields(text), " "), strings.Join(strings.FieldsFunc(text, isSign), " ")}
}

// within returns how loosely text holds s, from 0, or -1 if it does not.
func (s spelling) within(text spelling) int {
	hasWords := s.bare != ""
	return slices.Index([]bool{
		text.plain == s.plain,
		hasWords && text.bare == s.bare,
		hasWords && strings.Contains(" "+text.bare+" ", " "+s.bare+" "),
		strings.Contains(text.plain, s.plain),
		hasWords && strings.Contains(text.bare, s.bare),
	}, true)
}
