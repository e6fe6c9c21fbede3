package checks

import (
	"cmp"
	"fmt"
	"strings"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

func findDangling(s *scene.Scene, item *scene.Item) []Finding {
	if !item.Is(boards.Connector) {
		return nil
	}
	var faults []string
	var spot geom.Rect
	for _, end := range [][2]string{{"from", item.Element.From}, {"to", item.Element.To}} {
		if item.Element.Canvas {
			end[0] += "Node"
		}
		switch joined := s.Item(end[1]); {
		case end[1] == "":
			faults = append(faults, fmt.Sprintf("it has no %q", end[0]))
		case joined == nil:
			faults = append(faults, fmt.Sprintf("%q names %s, which is not on the board", end[0], quote(end[1])))
		case joined.Is(boards.Connector):
			faults = append(faults, fmt.Sprintf("%q names %s, which is a connector", end[0], quote(end[1])))
		default:
			spot = cmp.Or(spot, joined.Bounds)
		}
	}
	if len(faults) == 0 {
		return nil
	}
	return []Finding{{Severity: Warning, Spot: spot, Message: "It is not drawn: " + strings.Join(faults, ", and ") + "."}}
}
