package browser

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"boardshot/boards/geom"
)

//go:embed probe/*.js
var probeFiles embed.FS

// callFunction is Runtime.callFunctionOn with plain arguments.
type callFunction struct {
	Function string                          `json:"functionDeclaration"`
	World    proto.RuntimeExecutionContextID `json:"executionContextId"`
	Args     []callArgument                  `json:"arguments"`
	Await    bool                            `json:"awaitPromise"`
}

type callArgument struct {
	Value string `json:"value"`
}

func (callFunction) ProtoReq() string { return "Runtime.callFunctionOn" }

// run calls a function of JSON text that answers in JSON text, which is much quicker than the protocol's own values.
func (t *Tab) run(ctx context.Context, function string, argument, result any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(argument); err != nil {
		return err
	}
	var answer struct {
		Result    callArgument `json:"result"`
		Exception *struct {
			Exception struct {
				Description string `json:"description"`
			} `json:"exception"`
		} `json:"exceptionDetails"`
	}
	call := callFunction{Function: function, World: t.world, Args: []callArgument{{encoded.String()}}, Await: true}
	if err := t.call(ctx, call, &answer); err != nil {
		return err
	}
	if answer.Exception != nil {
		return fmt.Errorf("the stage could not be measured: %.300s", answer.Exception.Exception.Description)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal([]byte(answer.Result.Value), result)
}

func (t *Tab) installProbe(ctx context.Context) error {
	names, err := fs.Glob(probeFiles, "probe/*.js")
	if err != nil {
		return err
	}
	var source strings.Builder
	for _, name := range names {
		script, err := probeFiles.ReadFile(name)
		if err != nil {
			return err
		}
		source.Write(script)
	}
	return t.run(ctx, "async () => {'use strict';\n"+source.String()+"\nglobalThis.probe = await openStage();}", nil, nil)
}

func (t *Tab) ask(ctx context.Context, method string, argument, result any) error {
	return t.run(ctx, "async text => JSON.stringify(await probe."+method+"(JSON.parse(text)))", argument, result)
}

// Node is one element's HTML under a key of the caller's choosing.
type Node struct {
	Key int `json:"key"`
	// HTML may be left out for a node that is on the stage.
	HTML string `json:"html,omitempty"`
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

// Frame sets what Capture returns: the plane under a CSS transform, at a size, with marks over it.
func (t *Tab) Frame(ctx context.Context, width, height int, camera string, marks []Mark) error {
	if err := t.resize(ctx, width, height); err != nil {
		return err
	}
	return t.ask(ctx, "frame", map[string]any{"camera": camera, "marks": append([]Mark{}, marks...)}, nil)
}

// Hit returns the keys of the nodes at a board point by the browser's hit test, the topmost first.
func (t *Tab) Hit(ctx context.Context, point geom.Point) ([]int, error) {
	var keys []int
	return keys, t.ask(ctx, "hit", point, &keys)
}
