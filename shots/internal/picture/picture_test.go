package picture

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"boardshot/boards/geom"
)

func number(t *rapid.T, label string, low, high float64) float64 {
	return rapid.Float64Range(low, high).Draw(t, label)
}

func anyFraming(t *rapid.T) Framing {
	view := geom.Rect{X: number(t, "x", -1e6, 1e6), Y: number(t, "y", -1e6, 1e6), Width: number(t, "width", 1, 1e5), Height: number(t, "height", 1, 1e5)}
	return Fit(view, rapid.IntRange(0, 8000).Draw(t, "maxWidth"), rapid.IntRange(0, 8000).Draw(t, "maxHeight"), 4)
}

func anySight(t *rapid.T, f Framing) Sight {
	sight := Sight{View: f.View, Size: geom.Point{X: float64(f.Width), Y: float64(f.Height)}, Span: rapid.SampledFrom([]float64{0, 1, 1000}).Draw(t, "span")}
	if rapid.Bool().Draw(t, "resized") {
		sight.Seen = geom.Point{X: number(t, "seen width", 1, 4000), Y: number(t, "seen height", 1, 4000)}
		sight.Letterbox = rapid.Bool().Draw(t, "letterbox")
	}
	return sight
}

func pointIn(t *rapid.T, r geom.Rect) geom.Point {
	return geom.Point{X: r.X + r.Width*number(t, "across", 0.001, 0.999), Y: r.Y + r.Height*number(t, "down", 0.001, 0.999)}
}

func TestABoardPointComesBackFromAnySight(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		framing := anyFraming(t)
		sight, point := anySight(t, framing), pointIn(t, framing.View)
		if back, on := sight.ToBoard(sight.FromBoard(point)); !on || back.Sub(point).Length() > 1e-3 {
			t.Fatalf("%v came back as %v, on the picture: %v", point, back, on)
		}
	})
}

func TestAPositionComesBackAndIsOnThePictureOnlyIfInView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sight := anySight(t, anyFraming(t))
		reach := sight.Span
		if reach == 0 {
			reach = 4000
		}
		position := pointIn(t, geom.Rect{Width: reach, Height: reach}.Grow(reach/4))
		point, on := sight.ToBoard(position)
		if back := sight.FromBoard(point); back.Sub(position).Length() > 1e-4 {
			t.Fatalf("%v came back as %v", position, back)
		}
		if on && !sight.View.Grow(1).Contains(point) || !on && sight.View.Grow(-1e-3).Contains(point) {
			t.Fatalf("%v in %v: on the picture: %v", point, sight.View, on)
		}
	})
}

func TestTheMapAgreesWithThePaintingToAPixel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := anyFraming(t)
		point := pointIn(t, f.View)
		painted := f.ToPicture(geom.Rect{X: point.X, Y: point.Y})
		mapped := Sight{View: f.View, Size: geom.Point{X: float64(f.Width), Y: float64(f.Height)}}.FromBoard(point)
		if max(math.Abs(mapped.X-painted.X), math.Abs(mapped.Y-painted.Y)) > 1 {
			t.Fatalf("painted at %v, mapped to %v", painted, mapped)
		}
	})
}

func TestKnownPositions(t *testing.T) {
	square := geom.Point{X: 500, Y: 500}
	for _, c := range []struct {
		sight    Sight
		position geom.Point
	}{
		{Sight{}, geom.Point{X: 250, Y: 125}},
		{Sight{Span: 1}, geom.Point{X: 0.25, Y: 0.25}},
		{Sight{Seen: square}, geom.Point{X: 125, Y: 125}},
		{Sight{Seen: square, Letterbox: true}, geom.Point{X: 125, Y: 187.5}},
		{Sight{Seen: square, Letterbox: true, Span: 1000}, geom.Point{X: 250, Y: 375}},
	} {
		c.sight.View, c.sight.Size = geom.Rect{X: -100, Y: 40, Width: 400, Height: 200}, geom.Point{X: 1000, Y: 500}
		if got, on := c.sight.ToBoard(c.position); !on || got != (geom.Point{X: 0, Y: 90}) {
			t.Errorf("%+v: %v, %v", c.sight, got, on)
		}
		if _, on := c.sight.ToBoard(geom.Point{}); on == c.sight.Letterbox {
			t.Errorf("%+v: its corner is on the picture: %v", c.sight, on)
		}
	}
}

func TestBadgesKeepApartAndInThePicture(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		framing := Fit(geom.Rect{Width: 1200, Height: 700}, 0, 0, 1)
		corner := pointIn(t, framing.View)
		area := geom.Rect{X: corner.X, Y: corner.Y, Width: number(t, "width", 1, 1200), Height: number(t, "height", 1, 700)}
		marks := framing.Marks(slices.Repeat([]geom.Rect{area.Intersect(framing.View)}, 10))
		for i, mark := range marks {
			if !framing.View.Holds(mark.Badge) || slices.ContainsFunc(marks[:i], func(m Mark) bool { return m.Badge.Overlaps(mark.Badge) }) {
				t.Fatalf("badge %d of %v", i, marks)
			}
		}
	})
}
