package render

import (
	"html/template"
	"math"
	"strconv"
	"strings"
	"unicode"

	"boardshot/boards/geom"
)

// fontFamily returns "" for the default, and for anything that could be more than a name.
func fontFamily(font string) string {
	foreign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" _.-", r)
	}
	switch {
	case font == "serif" || font == "mono":
		return "var(--font-" + font + ")"
	case font == "" || font == "sans" || strings.ContainsFunc(font, foreign):
		return ""
	}
	return `"` + font + `",var(--font-sans)`
}

// declarations builds a style attribute from numbers and from values that boards.Color or fontFamily let through.
type declarations struct{ text strings.Builder }

func (d *declarations) set(property, value string) {
	if value != "" {
		d.text.WriteString(property + ":" + value + ";")
	}
}

// length leaves out a zero, which stands for an absent key.
func (d *declarations) length(property string, value float64) {
	if value != 0 {
		d.set(property, pixels(value))
	}
}

func (d *declarations) css() template.CSS {
	return template.CSS(d.text.String())
}

func number(value float64) string {
	return strconv.FormatFloat(math.Round(value*1000)/1000+0, 'f', -1, 64)
}

func pixels(value float64) string { return number(value) + "px" }

// svgPoints returns "x,y x,y …".
func svgPoints(points ...geom.Point) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = number(p.X) + "," + number(p.Y)
	}
	return strings.Join(pairs, " ")
}

func svgPolygon(corners ...geom.Point) string {
	return "M" + svgPoints(corners[0]) + "L" + svgPoints(corners[1:]...) + "Z"
}

func cssPolygon(outline geom.Polygon) string {
	pairs := make([]string, len(outline))
	for i, p := range outline {
		pairs[i] = pixels(p.X) + " " + pixels(p.Y)
	}
	return "polygon(" + strings.Join(pairs, ",") + ")"
}
