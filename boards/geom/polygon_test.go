package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"boardshot/boards/geom"
)

func randomOutline(r *rand.Rand) geom.Polygon {
	box := geom.Rect{X: r.Float64() * 200, Y: r.Float64() * 200, Width: 20 + r.Float64()*200, Height: 20 + r.Float64()*200}
	outlines := []geom.Polygon{box.Polygon(), geom.Ellipse(box), geom.Diamond(box), geom.Rounded(box, geom.Point{X: 8, Y: 8})}
	return outlines[r.IntN(len(outlines))].Transform(geom.Rotation(r.Float64()*360, box.Center()))
}

func TestPolygonsAgreeWithThemselves(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	met := 0
	for range 500 {
		a, b := randomOutline(r), randomOutline(r)
		shared, push := a.Intersect(b), a.Penetration(b)
		if (shared.Area() > 1e-6) != (push.Length() > 0) {
			t.Fatalf("they share %g, but the push is %v", shared.Area(), push)
		}
		if left := a.Transform(geom.Translation(push)).Intersect(b).Area(); left > 1e-3 {
			t.Fatalf("%g is still shared after the push", left)
		}
		point := geom.Point{X: r.Float64() * 400, Y: r.Float64() * 400}
		if shared.Contains(point) != (a.Contains(point) && b.Contains(point)) {
			t.Fatalf("the intersection is wrong at %v", point)
		}
		if b.Holds(a) != (b.Escape(a) == geom.Point{}) {
			t.Fatal("Holds and Escape disagree")
		}
		if len(shared) > 0 {
			met++
		}
	}
	if met < 100 {
		t.Errorf("only %d pairs met", met)
	}
}

func TestKnownMeasures(t *testing.T) {
	box := geom.Rect{X: 10, Y: 20, Width: 200, Height: 100}
	if got, want := geom.Ellipse(box).Area(), math.Pi*100*50; math.Abs(got-want) > want/500 {
		t.Errorf("an ellipse's area is %g, want %g", got, want)
	}
	if got := box.Polygon().Escape(geom.Polygon{{X: 213, Y: 124}}); got != (geom.Point{X: 3, Y: 4}) {
		t.Errorf("the way out is %v", got)
	}
	turn := geom.Rotation(90, box.Center())
	if got := turn.Apply(geom.Point{X: 210, Y: 70}); got.Sub(geom.Point{X: 110, Y: 170}).Length() > 1e-9 {
		t.Errorf("a quarter turn clockwise gives %v", got)
	}
	if got := turn.Invert().Apply(turn.Apply(geom.Point{X: 1, Y: 2})); got.Sub(geom.Point{X: 1, Y: 2}).Length() > 1e-9 {
		t.Errorf("the inverse gives %v", got)
	}
}
