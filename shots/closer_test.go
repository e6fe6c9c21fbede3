package shots_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"boardshot/boards/geom"
	"boardshot/shots"
)

func shoot(t *testing.T, camera *shots.Camera, board shots.Subject, request shots.Request) *shots.Result {
	t.Helper()
	result, err := camera.Shoot(t.Context(), board, request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestMarksAndCloseUpsFollowTheReport(t *testing.T) {
	camera := newCamera(t, shots.Config{})
	board := subject(t, "b", `{"width":900,"height":600,"elements":[
		{"id":"a","type":"sticky","x":100,"y":100,"width":200,"height":22,"text":"Too low","fill":"#0f0"},
		{"id":"b","type":"sticky","x":600,"y":400,"width":200,"height":22,"text":"Too low","fill":"#0ff"}]}`)
	request := shots.Request{Region: &geom.Rect{X: 500, Y: 300, Width: 400, Height: 300}, Format: "png", MaxWidth: 400, Marks: true, CloseUps: 3}
	result := shoot(t, camera, board, request)
	findings, closeUps := result.Report.Findings, result.Report.Shot.CloseUps
	if len(findings) != 2 || findings[0].ID != "clipped:b" || findings[0].Mark != 1 || findings[1].Mark != 0 || len(closeUps) != 2 {
		t.Fatalf("got %+v, %+v", findings, closeUps)
	}
	onOutline := geom.Point{X: 700, Y: 395}
	if got := colorAt(t, result, onOutline); got.R < 200 || got.G > 60 {
		t.Errorf("the outline is %v", got)
	}
	for i, closeUp := range closeUps {
		shot := &shots.Shot{Width: closeUp.Width, Height: closeUp.Height, View: closeUp.View}
		box := findings[i].Box
		fill := colorAt(t, &shots.Result{Report: &shots.Report{Shot: shot}, Image: result.CloseUps[i]}, geom.Point{X: box.Right() - 9, Y: box.Y + 9})
		if closeUp.Finding != findings[i].ID || decode(t, result.CloseUps[i]).Bounds().Size() != image.Pt(shot.Width, shot.Height) ||
			float64(shot.Width) < 2*shot.View.Width || fill.R != 0 || (fill.B == 255) != (i == 0) {
			t.Errorf("close-up %d: %+v shows %v", i, closeUp, fill)
		}
	}
	request.Marks = false
	if got := colorAt(t, shoot(t, camera, board, request), onOutline); got.G < 240 {
		t.Errorf("a mark stayed for the next shot: %v", got)
	}
}

func TestAMarkGoesAroundWordsThatSpill(t *testing.T) {
	board := subject(t, "b", `{"width":600,"height":300,"elements":[
		{"id":"a","type":"shape","x":200,"y":100,"width":100,"height":60,"wrap":false,"overflow":"visible","text":"authentication_service_gateway"}]}`)
	result := shoot(t, newCamera(t, shots.Config{}), board, shots.Request{Format: "png", MaxWidth: 600, Marks: true})
	spot := result.Report.Findings[0].Spot
	if got := colorAt(t, result, geom.Point{X: spot.Right() - 8, Y: 95}); spot.Right() < 340 || got.R < 200 || got.G > 60 {
		t.Errorf("above the end of the words at %v is %v", spot, got)
	}
}

func TestABoardTooLargeToReadNamesRegionsThatAreNot(t *testing.T) {
	camera := newCamera(t, shots.Config{})
	cards := []string{`{"id":"cut","type":"sticky","x":9000,"y":5000,"width":200,"height":22,"text":"Too low"}`}
	for i := range 30 {
		cards = append(cards, fmt.Sprintf(`{"id":"c%d","type":"sticky","x":%d,"y":%d,"width":160,"height":100,"text":"Card"}`, i, i%6*200, i/6*140))
	}
	board := subject(t, "b", `{"elements":[`+strings.Join(cards, ",")+`]}`)
	shot := shoot(t, camera, board, shots.Request{}).Report.Shot
	if !shot.TooLarge || len(shot.Regions) != 2 || !shot.Regions[0].Contains(geom.Point{X: 9100, Y: 5015}) || !shot.Regions[1].Holds(geom.Rect{Width: 1160, Height: 660}) {
		t.Fatalf("got %+v", shot)
	}
	for _, region := range shot.Regions {
		if closer := shoot(t, camera, board, shots.Request{Region: &region}).Report.Shot; closer.TooLarge || closer.Regions != nil {
			t.Errorf("%v is still too large", region)
		}
	}
}

func TestCompareSeesOnlyWhatChangedOnTheBoard(t *testing.T) {
	camera := newCamera(t, shots.Config{})
	look := func(card, more string, request shots.Request) shots.Look {
		board := subject(t, "b", `{"elements":[
			{"id":"cut","type":"sticky","x":0,"y":0,"width":200,"height":22,"text":"Too low","rotation":7},
			{"id":"card","type":"sticky","x":500,"y":300,"width":200,"height":100,`+card+`}`+more+`]}`)
		result := shoot(t, camera, board, request)
		return shots.Look{Board: board.Board, Report: result.Report, Image: result.Image}
	}
	const same, far = `"text":"Buy 6 eggs"`, `,{"id":"far","type":"sticky","x":1500,"y":0,"width":100,"height":100}`
	card := geom.Rect{X: 500, Y: 300, Width: 200, Height: 100}
	before := look(same, "", shots.Request{})
	for name, c := range map[string]struct {
		before, after shots.Look
		within        geom.Rect
	}{
		"a key that is not drawn": {before, look(same+`,"owner":"app"`, "", shots.Request{}), geom.Rect{}},
		"marks, size and format":  {before, look(same+`,"z":1`, "", shots.Request{Marks: true, MaxWidth: 555, Format: "png"}), geom.Rect{}},
		"out of view":             {before, look(`"text":"Other"`, "", shots.Request{Focus: []string{"cut"}}), geom.Rect{}},
		"one digit":               {before, look(`"text":"Buy 8 eggs"`, "", shots.Request{}), geom.Rect{X: 540, Y: 310, Width: 20, Height: 24}},
		"a slight tint":           {before, look(same+`,"fill":"#fff1ab"`, "", shots.Request{}), card},
		"in another framing":      {before, look(`"text":"Other"`, "", shots.Request{Focus: []string{"card"}}), card},
		"the stage shrank":        {look(same, far, shots.Request{}), before, geom.Rect{X: 1500, Width: 100, Height: 100}},
	} {
		got, err := camera.Compare(t.Context(), c.before, c.after)
		if err != nil || got.Empty() != c.within.Empty() || !c.within.Grow(16).Holds(got) {
			t.Errorf("%s: got %v, %v; want it within %v", name, got, err, c.within)
		}
	}
}
