package mcpserver

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"boardshot/boards/geom"
)

const maxIDChars = 80

func rectText(r geom.Rect) string {
	return fmt.Sprintf("%.0fx%.0f at %.0f,%.0f", r.Width, r.Height, r.X, r.Y)
}

// showID quotes an id that could pass for more of the report.
func showID(id string) string {
	if strings.ContainsFunc(id, func(r rune) bool { return r == ' ' || r == '"' || !unicode.IsPrint(r) }) {
		id = strconv.Quote(id)
	}
	return cut(id, maxIDChars)
}

// listIDs names as many as fit into room characters, and counts the rest.
func listIDs(ids []string, room int) string {
	list := showID(ids[0])
	for i, id := range ids[1:] {
		longer := list + ", " + showID(id)
		if chars(longer) > room {
			return fmt.Sprintf("%s and %d more", list, len(ids)-1-i)
		}
		list = longer
	}
	return list
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func chars(text string) int { return utf8.RuneCountInString(text) }

// cut returns at most limit characters, the last an ellipsis if any are missing.
func cut(text string, limit int) string {
	if chars(text) <= limit {
		return text
	}
	return fmt.Sprintf("%.*s…", max(0, limit-1), text)
}
