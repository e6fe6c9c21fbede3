package browser

import (
	"context"
	"image"

	"boardshot/boards/geom"
)

func (t *Tab) installProbe(ctx context.Context) error {
	source, err := joinScripts("probe")
	if err != nil {
		return err
	}
	return callFunction{World: t.world, Function: "async () => {" + source + "globalThis.probe = await openStage();}"}.run(ctx, t.call, nil, nil)
}

func (t *Tab) ask(ctx context.Context, method string, argument, result any) error {
	return probeCall(t.world, method).run(ctx, t.call, argument, result)
}

// Node is one element's HTML under a key of the caller's choosing.
type Node struct {
	Key int `json:"key"`
	// HTML may be left out for a node that is on the stage.
	HTML string `json:"html,omitempty"`
	// InsteadOf has a node that is not on the stage measured in the place of the one with this key.
	InsteadOf int `json:"insteadOf,omitempty"`
	// Measure asks for its boxes and lines, Detail also for its glyphs and its picture's pixels.
	Measure bool `json:"measure,omitempty"`
	Detail  bool `json:"detail,omitempty"`
}

// Setting is the stage's own dress.
type Setting struct {
	Class string `json:"class"`
	Style string `json:"style"`
}

// Survey changes the stage and measures nodes, in one call.
type Survey struct {
	// Setting, if given, empties the stage and the probe's tables first.
	Setting *Setting `json:"setting,omitempty"`
	// Order, if not nil, lists the nodes that are on the stage afterwards, from the bottom up.
	Order []int `json:"order"`
	// Nodes that are not on the stage are laid out beside it, unpainted, and dropped again.
	Nodes []Node `json:"nodes"`
}

// Survey waits for the fonts and pictures that the nodes need before it measures them.
func (t *Tab) Survey(ctx context.Context, survey Survey) (*Measurements, error) {
	var measurements Measurements
	if survey.Nodes == nil {
		survey.Nodes = []Node{}
	}
	return &measurements, t.ask(ctx, "survey", survey, &measurements)
}

// Mark is a numbered outline, in the picture's pixels.
type Mark struct {
	Box   geom.Rect `json:"box"`
	Badge geom.Rect `json:"badge"`
	Label string    `json:"label"`
	Color string    `json:"color"`
}

// Frame sets what Capture returns: a part of a picture of the plane under a CSS transform, with marks over it.
func (t *Tab) Frame(ctx context.Context, size image.Point, part image.Rectangle, camera string, marks []Mark) error {
	place := geom.Rect{X: float64(-part.Min.X), Y: float64(-part.Min.Y), Width: float64(size.X), Height: float64(size.Y)}
	if err := t.resize(ctx, part.Dx(), part.Dy()); err != nil {
		return err
	}
	return t.ask(ctx, "frame", map[string]any{"camera": camera, "place": place, "marks": append([]Mark{}, marks...)}, nil)
}

// Hit returns the keys of the nodes at a board point by the browser's hit test, the topmost first.
func (t *Tab) Hit(ctx context.Context, point geom.Point) ([]int, error) {
	var keys []int
	return keys, t.ask(ctx, "hit", point, &keys)
}
