package render

import (
	"html/template"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"boardshot/boards/geom"
)

// cssValues lets through only those of a user's values that can be nothing but a colour or a font name.
type cssValues struct{ colors, families *regexp.Regexp }

func newCSSValues() cssValues {
	return cssValues{
		colors: regexp.MustCompile(`^(#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|transparent|rebeccapurple|currentcolor|` +
			`(rgba?|hsla?|hwb|lab|lch|oklab|oklch|color)\([0-9a-z .,%+-]{1,80}(/[0-9a-z .%]{1,20})?\))$`),
		families: regexp.MustCompile(`^[\p{L}\p{N} _.-]{1,100}$`),
	}
}

// color returns "" for what is no colour, so that the default is drawn.
func (v cssValues) color(written string) string {
	color := strings.ToLower(strings.TrimSpace(written))
	if color == "none" {
		return "transparent"
	}
	if _, named := colornames.Map[color]; named || color != "" && v.colors.MatchString(color) {
		return color
	}
	return ""
}

func (v cssValues) family(font string) string {
	switch {
	case font == "serif" || font == "mono":
		return "var(--font-" + font + ")"
	case font != "" && font != "sans" && v.families.MatchString(font):
		return `"` + font + `",var(--font-sans)`
	}
	return ""
}

// declarations builds a style attribute from numbers and from values that cssValues let through.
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
