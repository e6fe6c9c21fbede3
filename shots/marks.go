package shots

import (
	"strconv"

	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/picture"
)

// More marks than this would hide the board.
const maxMarks = 30

// numberInView gives the first findings that view shows their place in the list as their mark.
func numberInView(findings []Finding, view geom.Rect) {
	for i, marked := 0, 0; i < len(findings) && marked < maxMarks; i++ {
		if !findings[i].areaIn(view).Empty() {
			findings[i].Mark = i + 1
			marked++
		}
	}
}

// areaIn returns what to point at within view. That is the element, since an outline on the spot would hide the fault,
// unless its box says little: a connector's is mostly empty, and a backdrop's is everywhere.
func (f Finding) areaIn(view geom.Rect) geom.Rect {
	if f.unpictured {
		return geom.Rect{}
	}
	spot, box := f.Spot.Grow(1).Intersect(view), f.Box.Grow(1).Intersect(view)
	if f.Check == "spills" { // an outline around the shape alone would strike through the words
		return box.Union(spot)
	}
	vague := f.onConnector || f.Check == "crossing" || box.Area() > view.Area()/2 && f.Other != ""
	if box.Empty() || vague && !spot.Empty() {
		return spot
	}
	return box
}

func marksOn(findings []Finding, framing picture.Framing) []browser.Mark {
	colors := map[Severity]string{Error: "#dc2626", Warning: "#b45309", Hint: "#2563eb"}
	var marks []browser.Mark
	var areas []geom.Rect
	for _, finding := range findings {
		if finding.Mark > 0 {
			marks = append(marks, browser.Mark{Label: strconv.Itoa(finding.Mark), Color: colors[finding.Severity]})
			areas = append(areas, finding.areaIn(framing.View))
		}
	}
	for i, placed := range framing.Marks(areas) {
		marks[i].Box, marks[i].Badge = placed.Outline, placed.Badge
	}
	return marks
}
