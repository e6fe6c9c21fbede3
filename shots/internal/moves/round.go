package moves

import (
	"math"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

func isRound(item *scene.Item) bool {
	return item.Is(boards.Shape) && (item.Element.Shape == "ellipse" || item.Element.Shape == "diamond")
}

// roundSizes returns sizes at which an ellipse or diamond holds its words, as they break now or on fewer lines.
// A wider box breaks them anew, so those are estimates.
func roundSizes(item *scene.Item, b block, least geom.Point) []geom.Point {
	var sizes []geom.Point
	offer := func(width float64, corners geom.Polygon, middle geom.Point) {
		const margin = 5
		size := geom.Point{X: width, Y: item.Box.Height}
		for _, corner := range corners {
			across, down := (math.Abs(corner.X-middle.X)+margin)/(width/2), math.Abs(corner.Y-middle.Y)+margin/2
			room := 1 - across
			if item.Element.Shape == "ellipse" {
				room = math.Sqrt(max(0, 1-across*across))
			}
			size.Y = max(size.Y, roundUp(2*down/max(room, 0.001)), roundUp(2*down+2*b.padding.Y))
		}
		if size.Y < 6*size.X {
			sizes = append(sizes, size)
		}
	}
	ink := inkOf(item)
	middle := geom.Point{X: item.Box.Center().X, Y: b.bounds.Center().Y}
	if least.X > item.Box.Width {
		middle.X = b.bounds.Center().X
	}
	offer(least.X, ink, middle)
	for _, share := range []float64{1.15, 1.3, 1.6, 2, 2.6} {
		offer(roundUp(least.X*share), ink, middle)
	}
	now := math.Round(b.bounds.Height / b.lineHeight)
	for lines := min(now-1, 8); lines >= 2 && item.Element.Wrap; lines-- {
		// The widest box in which they still take so many lines, which are then of even length.
		words := geom.Rect{Width: b.length/lines + b.lineHeight, Height: lines * b.lineHeight}
		offer(max(least.X, roundUp(min(2*words.Width, 0.95*b.length/(lines-1)))), words.Polygon(), words.Center())
	}
	return sizes
}
