package shots_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots"
)

func TestLocate(t *testing.T) {
	camera := newCamera(t, shots.Config{})
	board := subject(t, "b", `{"width":1000,"height":700,"elements":[
		{"id":"panel","type":"frame","x":20,"y":40,"width":460,"height":300,"fill":"#eef","text":"Plan"},
		{"id":"card","type":"sticky","x":40,"y":60,"width":160,"height":100,"text":"Order   flour\nand salt"},
		{"id":"faded","type":"sticky","x":300,"y":60,"width":100,"height":100,"opacity":0.3},
		{"id":"wash","type":"shape","x":30,"y":50,"width":200,"height":200,"fill":"rgba(255,0,0,0.1)"},
		{"id":"ring","type":"frame","x":10,"y":10,"width":500,"height":400},
		{"id":"oval","type":"shape","shape":"ellipse","x":600,"y":50,"width":200,"height":100,"text":"Flour"},
		{"id":"turned","type":"sticky","x":600,"y":400,"width":200,"height":40,"rotation":90},
		{"id":"link","type":"connector","from":"oval","to":"turned"},
		{"id":"ghost","type":"sticky","x":850,"y":550,"width":100,"height":100,"opacity":0},
		{"id":"fence","type":"frame","x":100,"y":500,"width":100,"height":100,"clip":true},
		{"id":"long","type":"sticky","frame":"fence","x":120,"y":520,"width":300,"height":60,"markdown":"**Bake** — at dawn"}]}`)
	shot := &shots.Shot{Width: 500, Height: 350, View: geom.Rect{Width: 1000, Height: 700}}
	locate := func(query shots.Query) *shots.Location {
		t.Helper()
		location, err := camera.Locate(t.Context(), board, shot, query)
		if err != nil {
			t.Fatal(err)
		}
		return location
	}
	at := func(x, y float64) shots.Query { return shots.Query{X: new(x / 2), Y: new(y / 2)} }
	for name, c := range map[string]struct {
		query shots.Query
		want  string
	}{
		"under a wash and a clear frame": {at(150, 140), "exact card"},
		"a faded card on a panel":        {at(350, 100), "exact faded"},
		"a filled frame":                 {at(400, 300), "exact panel"},
		"a clear frame alone":            {at(400, 380), "exact ring"},
		"an ellipse's empty corner":      {at(603, 53), "none "},
		"beside an ellipse":              {at(808, 100), "near oval"},
		"where a card was turned to":     {at(700, 510), "exact turned"},
		"where it was turned from":       {at(610, 420), "none "},
		"on a connector":                 {at(700, 250), "exact link"},
		"beside a connector":             {at(709, 250), "near link"},
		"what is invisible":              {at(900, 600), "none "},
		"what a frame cuts off":          {at(300, 550), "none "},
		"beyond the picture":             {at(1002, 10), "off-image "},
		"padding":                        {shots.Query{X: new(0.5), Y: new(0.1), Space: "Unit", SeenAs: &shots.SeenAs{Width: 99, Height: 99, Letterbox: true}}, "off-image "},
		"permille":                       {shots.Query{X: new(700.0), Y: new(143.0), Space: "permille"}, "exact oval"},
		"all of a text before a part":    {shots.Query{Text: "flour"}, "text oval"},
		"across a line break":            {shots.Query{Text: "FLOUR and"}, "text card"},
		"Markdown as it is read":         {shots.Query{Text: "Bake - at dawn"}, "text long"},
		"absent words":                   {shots.Query{Text: "?"}, "none "},
	} {
		if got := locate(c.query); string(got.Match)+" "+got.Element != c.want || got.Stack == nil {
			t.Errorf("%s: %+v, want %s", name, got, c.want)
		}
	}
	got := locate(at(150, 140))
	if *got.Point != (geom.Point{X: 150, Y: 140}) || *got.Center != (geom.Point{X: 120, Y: 110}) || !slices.Equal(got.Stack, []string{"ring", "wash", "card", "panel"}) {
		t.Errorf("got %v, %v, %v", got.Point, got.Center, got.Stack)
	}
	for want, query := range map[string]shots.Query{
		`give "x" and "y"`: {X: new(1.0)}, "not both": {X: new(1.0), Text: "a"}, "space": {X: new(1.0), Y: new(1.0), Space: "inches"},
		"seenAs": {X: new(1.0), Y: new(1.0), SeenAs: &shots.SeenAs{Width: 5}}, "closeUp": {Text: "a", CloseUp: 1}, "position": at(1e300, 0),
	} {
		var bad *boards.Error
		if _, err := camera.Locate(t.Context(), board, shot, query); !errors.As(err, &bad) || !strings.Contains(bad.Message, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLocateAgreesWithThePixelsFarFromTheOrigin(t *testing.T) {
	camera := newCamera(t, shots.Config{})
	board := subject(t, "b", `{"elements":[
		{"id":"red","type":"shape","shape":"diamond","x":-900000,"y":900000,"width":300,"height":200,"rotation":20,"fill":"#f00","stroke":"#f00"},
		{"id":"blue","type":"shape","shape":"ellipse","x":-899850,"y":900050,"width":260,"height":120,"rotation":-35,"fill":"#00f","stroke":"#00f"}]}`)
	result, err := camera.Shoot(t.Context(), board, shots.Request{Format: "png"})
	if err != nil {
		t.Fatal(err)
	}
	picture, shot, seen := decode(t, result.Image), result.Report.Shot, map[string]bool{}
	for i := range 150 {
		x, y := i*137%shot.Width, i*89%shot.Height
		r, g, b, _ := picture.At(x, y).RGBA()
		want, pure := map[[3]uint32]string{{0xffff, 0, 0}: "red", {0, 0, 0xffff}: "blue", {0xffff, 0xffff, 0xffff}: ""}[[3]uint32{r, g, b}]
		got, err := camera.Locate(t.Context(), board, shot, shots.Query{X: new(float64(x) + 0.5), Y: new(float64(y) + 0.5)})
		if err != nil {
			t.Fatal(err)
		}
		if seen[want] = true; pure && (want != "" && got.Element != want || want == "" && got.Match == shots.MatchExact) {
			t.Errorf("pixel %d,%d shows %q: %+v", x, y, want, got)
		}
	}
	if len(seen) != 3 {
		t.Errorf("the points met only %v", seen)
	}
}
