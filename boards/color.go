package boards

import (
	"slices"
	"strings"

	"golang.org/x/image/colornames"
)

// Color returns a written colour as CSS that can be nothing but a colour, or "" if it is none.
func Color(written string) string {
	color := strings.ToLower(strings.TrimSpace(written))
	only := func(text, characters string) bool { return strings.Trim(text, characters) == "" }
	function, arguments, _ := strings.Cut(color, "(")
	arguments, closed := strings.CutSuffix(arguments, ")")
	digits, hex := strings.CutPrefix(color, "#")
	_, named := colornames.Map[color]
	switch {
	case color == "none":
		return "transparent"
	case named, color == "transparent", color == "rebeccapurple", color == "currentcolor",
		hex && slices.Contains([]int{3, 4, 6, 8}, len(digits)) && only(digits, "0123456789abcdef"),
		closed && only(arguments, "0123456789abcdefghijklmnopqrstuvwxyz .,%/+-") &&
			slices.Contains([]string{"rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color"}, function):
		return color
	}
	return ""
}

// CanvasColor returns a JSON Canvas colour as hex, as a preset from "1" to "6", or as "" for none.
func CanvasColor(written string) (color string, known bool) {
	switch color = strings.TrimSpace(written); {
	case color == "" || color == "0":
		return "", true
	case len(color) == 1 && color >= "1" && color <= "6":
		return color, true
	case strings.HasPrefix(color, "#") && Color(color) != "":
		return Color(color), true
	}
	return "", false
}
