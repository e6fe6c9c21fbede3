package page

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

// SnapshotStyle is the style of a board that records a page.
const SnapshotStyle = "app-page"

// recorded is an element of a snapshot. Drawn keeps what it takes to say which element is at a point.
type recorded struct {
	ID     string         `json:"id"`
	Type   string         `json:"type"`
	X      float64        `json:"x"`
	Y      float64        `json:"y"`
	Width  float64        `json:"width"`
	Height float64        `json:"height"`
	Text   string         `json:"text,omitempty"`
	From   string         `json:"from,omitempty"`
	To     string         `json:"to,omitempty"`
	Source *boards.Source `json:"source,omitempty"`
	Drawn  struct {
		// Each of Fills starts with its opacity. All hold x, y pairs.
		Fills [][]float64 `json:"fills,omitempty"`
		Lines [][]float64 `json:"lines,omitempty"`
		Paths [][]float64 `json:"paths,omitempty"`
	} `json:"drawn,omitzero"`
}

// Snapshot records the look as a board: its elements from the bottom up, with their boxes and words.
// What findings name is among them, even if it is another look's.
func (l *Look) Snapshot(findings []Finding) (*boards.Board, error) {
	var elements []recorded
	listed := map[string]bool{}
	for _, s := range l.sheets {
		items := slices.SortedFunc(slices.Values(s.current.items), func(a, b *scene.Item) int { return scene.TopFirst(b, a) })
		for _, item := range items {
			if id := s.prefix + item.ID; !listed[id] && len(elements) < maxElements-1000 {
				elements, listed[id] = append(elements, s.record(item)), true
			}
		}
	}
	for _, f := range findings {
		if !listed[f.Element] && len(elements) < maxElements {
			elements, listed[f.Element] = append(elements, recordBox(f.Element, boards.Text, f.Box)), true
		}
	}
	document, err := json.Marshal(map[string]any{"title": fmt.Sprintf("%.500s", l.Title), "style": SnapshotStyle, "elements": elements})
	if err != nil {
		return nil, err
	}
	board, err := boards.Parse(document)
	if err != nil {
		return nil, failure("the page cannot be recorded: %v", err)
	}
	return board, nil
}

func recordBox(id, kind string, box geom.Rect) recorded {
	return recorded{ID: id, Type: kind, X: tenths(box.X), Y: tenths(box.Y), Width: max(tenths(box.Width), 1), Height: max(tenths(box.Height), 1)}
}

func (s *sheet) record(item *scene.Item) recorded {
	box := item.Box.Polygon().Transform(item.Matrix).Bounds()
	e := recordBox(s.prefix+item.ID, item.Element.Type, s.place(box))
	e.Text, e.From, e.To, e.Source = fmt.Sprintf("%.2000s", item.Element.Text), item.Element.From, item.Element.To, item.Element.Source
	pairs := func(points []geom.Point) (flat []float64) {
		for _, point := range points {
			point = point.Mul(s.scale).Add(s.shift)
			flat = append(flat, tenths(point.X), tenths(point.Y))
		}
		return flat
	}
	if item.ID == Root || item.ID == "body" {
		return e // a point on the bare page is on nothing
	}
	for _, surface := range item.Surfaces {
		alpha := surface.Color.A
		if !surface.Flat() {
			alpha = 1
		}
		e.Drawn.Fills = append(e.Drawn.Fills, append([]float64{math.Round(100*alpha*item.Opacity) / 100}, pairs(surface.Outline)...))
	}
	for _, run := range item.Runs {
		for _, line := range run.Lines {
			if seen := scene.Cut(line.Polygon().Transform(run.Matrix), run.Clips); len(seen) > 2 {
				e.Drawn.Lines = append(e.Drawn.Lines, pairs(seen))
			}
		}
	}
	for _, stroke := range item.Strokes {
		if item.Is(boards.Connector) || len(item.Surfaces) == 0 {
			e.Drawn.Paths = append(e.Drawn.Paths, pairs(stroke.Path))
		}
	}
	return e
}

func tenths(v float64) float64 {
	return min(max(math.Round(v*10)/10, -boards.MaxCoordinate), boards.MaxCoordinate) + 0
}

// Recall returns the scene of a snapshot, as far as pointing needs it, and its items from the bottom up.
func Recall(snapshot *boards.Board) (*scene.Scene, []*scene.Item) {
	items := make([]*scene.Item, len(snapshot.Elements))
	for place, element := range snapshot.Elements {
		var e recorded
		encoded, _ := element.MarshalJSON()
		_ = json.Unmarshal(encoded, &e) // what does not fit draws nothing
		items[place] = &scene.Item{ID: element.ID, Element: element, Rank: scene.Rank{Place: place}, Drawing: e.drawing()}
	}
	return scene.New(scene.Color{A: 1}, geom.Rect{}, items), items
}

func (e recorded) drawing() *scene.Drawing {
	polygon := func(flat []float64) (points geom.Polygon) {
		for i := 0; i+1 < len(flat); i += 2 {
			points = append(points, geom.Point{X: flat[i], Y: flat[i+1]})
		}
		return points
	}
	upright := geom.Translation(geom.Point{})
	d := &scene.Drawing{Box: geom.Rect{X: e.X, Y: e.Y, Width: e.Width, Height: e.Height}, Matrix: upright, Opacity: 1}
	d.Outline, d.Bounds = d.Box.Polygon(), d.Box
	for _, fill := range e.Drawn.Fills {
		if len(fill) > 6 {
			// Rounding may have dented it.
			outline := convexHull(polygon(fill[1:]))
			d.Surfaces = append(d.Surfaces, scene.Surface{Outline: outline, Bounds: outline.Bounds(), Color: scene.Color{A: fill[0]}})
		}
	}
	for _, line := range e.Drawn.Lines {
		outline := polygon(line)
		d.Runs = append(d.Runs, &scene.Run{Matrix: upright, Lines: []geom.Rect{outline.Bounds()}, Clips: []*scene.Clip{{Outline: outline}}})
		d.Bounds = d.Bounds.Union(outline.Bounds())
	}
	for _, path := range e.Drawn.Paths {
		d.Strokes = append(d.Strokes, scene.Stroke{Path: polygon(path), Width: 2, Color: scene.Color{A: 1}})
	}
	if len(d.Surfaces)+len(d.Runs)+len(d.Strokes) > 0 {
		d.Reach = d.Bounds.Grow(2)
	}
	return d
}
