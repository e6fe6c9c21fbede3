package shots_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots"
)

func TestANoteIsPlacedWhereItCoversNothing(t *testing.T) {
	var grid []string
	for i := range 100 {
		grid = append(grid, el(fmt.Sprint("c", i), "sticky", float64(i%10*170), float64(i/10*100), 150, 80, `"text":"Menu","z":3`))
	}
	camera := newCamera(t, shots.Config{})
	for name, c := range map[string]struct{ board, near, text string }{
		"an empty board":  {boardOf(), "", "Nothing here"},
		"amid a grid":     {boardOf(grid...), "c45", "Too tight"},
		"a long note":     {boardOf(grid...), "c9", strings.Repeat("The title is cut. ", 110)},
		"on a panel":      {boardOf(el("p", "shape", 0, 0, 900, 600), el("a", "sticky", 40, 40, 150, 80)), "a", "Empty"},
		"a fixed stage":   {fixedBoardOf(el("a", "sticky", 420, 300, 150, 80)), "a", "In the corner"},
		"beside a faulty": {boardOf(el("a", "sticky", 0, 0, 99, 40, longWords)), "a", "Clipped"},
	} {
		t.Run(name, func(t *testing.T) {
			before := subject(t, "b", c.board)
			op, err := camera.PlaceNote(t.Context(), before, "note", c.text, c.near)
			if err != nil {
				t.Fatal(err)
			}
			after := before
			if after.Board, err = before.Board.Apply([]boards.Op{op}); err != nil {
				t.Fatal(err)
			}
			was, _ := camera.Check(t.Context(), before)
			is, _ := camera.Check(t.Context(), after)
			if !slices.Equal(faults(was), faults(is)) {
				t.Errorf("findings went from %v to %v", faults(was), faults(is))
			}
			layout, _ := camera.Layout(t.Context(), after)
			note := after.Board.Element("note")
			box := geom.Rect{X: note.X, Y: note.Y, Width: note.Width, Height: layout.Sizes["note"].Y}
			for _, e := range before.Board.Elements {
				if box.Overlaps(geom.Rect{X: e.X, Y: e.Y, Width: e.Width, Height: e.Height}) {
					t.Errorf("the note at %v lies on %s", box, e.ID)
				}
			}
		})
	}
	full := subject(t, "b", fixedBoardOf(el("a", "sticky", 10, 10, 580, 380)))
	var refusal *boards.Error
	if _, err := camera.PlaceNote(t.Context(), full, "note", "No room", "a"); !errors.As(err, &refusal) {
		t.Errorf("a full stage gives %v", err)
	}
}

func TestAFindingSaysHowWordsInFallbackFontsBroke(t *testing.T) {
	report, err := newCamera(t, shots.Config{}).Check(t.Context(), subject(t, "b", boardOf(
		el("a", "text", 0, 0, 100, 30, `"text":"一二三四五六七八九十 🥐 ab","fontSize":20`),
		el("b", "text", 0, 200, 100, 30, `"markdown":"- 一二\n- **三**四五"`),
		el("c", "text", 0, 400, 100, 30, longWords),
	)))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range [][]int{{5, 5, 4}, {2, 3}, nil} {
		if got := report.Findings[i].Lines; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", report.Findings[i].ID, got, want)
		}
	}
}

func TestANoteInJSONCanvasIsAGreenCardWithNoForeignKeys(t *testing.T) {
	canvas := subject(t, "b", `{"nodes":[{"id":"a","type":"text","text":"Menu","x":0,"y":0,"width":250,"height":60}]}`)
	op, err := newCamera(t, shots.Config{}).PlaceNote(t.Context(), canvas, "note", "Too short", "a")
	if err != nil {
		t.Fatal(err)
	}
	noted, err := canvas.Board.Apply([]boards.Op{op})
	if err != nil {
		t.Fatal(err)
	}
	file, err := noted.JSONCanvas()
	if err != nil {
		t.Fatal(err)
	}
	node := gjson.GetBytes(file, "nodes.1")
	keys := slices.Sorted(maps.Keys(node.Map()))
	if node.Get("color").Str != "4" || !slices.Equal(keys, []string{"color", "height", "id", "text", "type", "width", "x", "y"}) {
		t.Errorf("the note is %s", node)
	}
}
