package mcpserver

import (
	"fmt"
	"slices"

	"boardshot/shots"
)

func locationText(l *shots.Location) string {
	text := string(l.Match) + ": "
	switch {
	case l.Match == shots.MatchOffImage:
		text += "the point is outside the picture, or in its padding. Check space and seenAs."
	case l.Point == nil:
		text += "no element holds these words. Try fewer of them."
	case l.Element == "":
		text += fmt.Sprintf("nothing is at or near board point %.0f,%.0f.", l.Point.X, l.Point.Y)
	default:
		text += fmt.Sprintf("%s, centre %.0f,%.0f.", showID(l.Element), l.Center.X, l.Center.Y)
		if l.Match != shots.MatchText {
			text += fmt.Sprintf(" Your point is %.0f,%.0f on the board.", l.Point.X, l.Point.Y)
		}
	}
	if others := slices.DeleteFunc(slices.Clone(l.Stack), func(id string) bool { return id == l.Element }); len(others) > 0 {
		text += " Also: " + listIDs(others, 200) + "."
	}
	if l.Stale {
		text += fmt.Sprintf("\nstale: the board has changed since that shot. This answer is for version %d.", l.Version)
	}
	return text
}
