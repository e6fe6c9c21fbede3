package shots

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/mirror"
	"boardshot/shots/internal/moves"
)

const (
	noteGap     = 24
	notePlaces  = 6
	canvasGreen = "4"
)

// PlaceNote returns the op that adds a green sticky near an element, or beside the board, where the browser has shown
// that it covers nothing and adds no error or warning. If there is no such place, its error is a *boards.Error.
func (c *Camera) PlaceNote(ctx context.Context, subject Subject, id, text, near string) (boards.Op, error) {
	var placed boards.Op
	var refusal error
	err := c.sit(ctx, subject, func(ctx context.Context, s sitting) error {
		note, known := draftNote(s.Shown, id, text, near), c.faultIDs(s.Shown)
		places := []map[string]any{nil}
		for i := 0; i < len(places); i++ {
			maps.Copy(note, places[i])
			element, err := json.Marshal(note)
			if err != nil {
				return err
			}
			op := boards.Op{Op: "add", Element: element}
			noted, err := subject.Board.Apply([]boards.Op{op})
			if refusal = err; err != nil {
				return nil //nolint:nilerr // the board's fault, and no reason to drop the tab
			}
			shown, err := s.mirror.Show(ctx, noted)
			if err != nil {
				return err
			}
			if i == 0 {
				places = append(places, clearPlaces(shown, id)...)
			} else if !slices.ContainsFunc(c.faultIDs(shown), func(id string) bool { _, old := slices.BinarySearch(known, id); return !old }) {
				placed = op
				return nil
			}
		}
		refusal = badRequest("the board has no free place for a sticky; leave the note without one")
		return nil
	})
	return placed, cmp.Or(err, refusal)
}

// draftNote has no height, so that it grows with its words.
func draftNote(shown *mirror.Shown, id, text, near string) map[string]any {
	about := shown.Layout.Stage.Grow(-noteGap)
	if item := shown.Scene.Item(near); item != nil && item.Bounds != (geom.Rect{}) {
		about = item.Bounds
	}
	width := min(480, max(200, 20*math.Ceil(0.8*math.Sqrt(float64(len(text))))))
	note := map[string]any{
		"id": id, "type": boards.Sticky, "x": math.Ceil(about.Right()) + noteGap, "y": math.Round(about.Y), "width": width, "text": text,
	}
	if shown.Board.Style == boards.CanvasStyle {
		note["color"] = canvasGreen // there it is the card's colour, and the keys below would only litter the file
	} else {
		note["fontSize"], note["fill"], note["color"] = 14, "#c9f2d0", "#12351d"
	}
	if count := len(shown.Items); count > 0 && shown.Items[count-1].Element.Z != 0 {
		note["z"] = shown.Items[count-1].Element.Z
	}
	return note
}

// clearPlaces returns values for x and y. The last lies under the whole board, which is free unless the stage is fixed.
func clearPlaces(shown *mirror.Shown, id string) []map[string]any {
	item := shown.Scene.Item(id)
	var places []map[string]any
	for _, candidate := range moves.Clear(shown.Scene, item, notePlaces) {
		place := map[string]any{"x": item.Element.X, "y": item.Element.Y}
		maps.Copy(place, candidate.Change[id])
		places = append(places, place)
	}
	return append(places, map[string]any{"x": item.Element.X, "y": shown.Layout.Stage.Bottom()})
}

// faultIDs returns those of the errors and warnings that a place can cause, sorted.
func (c *Camera) faultIDs(shown *mirror.Shown) []string {
	findings, _ := c.suite.WithoutHints().Run(shown.Scene, shown.Items)
	var ids []string
	for _, finding := range slices.DeleteFunc(findings, func(f checks.Finding) bool { return f.Check == "missing-glyphs" }) {
		ids = append(ids, finding.ID())
	}
	slices.Sort(ids)
	return ids
}
