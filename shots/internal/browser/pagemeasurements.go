package browser

import (
	"context"

	"boardshot/boards"
)

// Rest is what the page did in 100 ms.
type Rest struct {
	// Loading says that a font or a picture is on its way.
	Loading, Moving bool
	// Lacking is a selector of the profile that must match before the page is measured, and does not yet.
	Lacking string
	// Login says that the page is little more than a form with a password.
	Login bool
	URL   string
	Type  string
}

// Rest watches the page for 100 ms, with its CSS animations at rest.
func (d *Document) Rest(ctx context.Context) (Rest, error) {
	var rest Rest
	return rest, d.ask(ctx, "rest", nil, &rest)
}

// Hide takes what the profile hides off the page.
func (d *Document) Hide(ctx context.Context) error { return d.ask(ctx, "hide", nil, nil) }

// PageSurvey is the page probe's answer, in board pixels.
type PageSurvey struct {
	Measurements
	Elements []PageElement
	Title    string
	// View is what the window shows, and Extent all that it can be scrolled to.
	View, Extent [4]float64
	// Zoom is the window's pixels to one of the board.
	Zoom float64
	// Controls counts those that take clicks.
	Controls int
}

// PageElement is one element of a page. They come in the order of the document.
type PageElement struct {
	Item
	Key int
	ID  string
	// Named says that the page gave the ID, which is otherwise a selector.
	Named bool
	// Kind is an element type of a board.
	Kind, Text string
	Allow      []string
	Source     *boards.Source
	// Src is the address of a picture that did not load.
	Src string

	// Marked says that the profile calls it an element; Placed, that it is a small thing placed absolutely.
	Marked, Placed bool
	// Boxed says that a person can see its box.
	Boxed bool
	// Parent is the element around it. Container is the nearest boxed one in whose flow it lies.
	Parent, Container string
	// Within a layer, Group orders the parts that are painted whole. Within a group, Background ones come first.
	Group      int
	Background bool
	// Float numbers the menu, tooltip or dialog that it is in.
	Float int
	// Pinned stays while the page scrolls. Slack is how far up the element can still be scrolled.
	Pinned bool
	Slack  float64
	// Curtain is laid over the whole window, as a modal's backdrop is.
	Curtain, InModal, BehindModal bool

	// Culled was left undrawn by the app. Doubt is another reason why it cannot be judged.
	Culled bool
	Doubt  string
	// Overflow is how far it makes the page scroll sideways.
	Overflow float64
	Blocked  *Blocked
}

// Blocked is a control of which another node takes the clicks.
type Blocked struct {
	By    string
	Share float64
	// Control and Blocker are the keys of the very nodes, which may lie within the elements.
	Control, Blocker int
}

// Survey measures all elements by their lines or, given keys, those alone by their glyphs.
func (d *Document) Survey(ctx context.Context, detailed []int) (*PageSurvey, error) {
	var survey PageSurvey
	return &survey, d.ask(ctx, "survey", map[string]any{"detailed": detailed}, &survey)
}

// Explain says which styles put a fault's other node over its subject.
func (d *Document) Explain(ctx context.Context, fault Fault) (string, error) {
	var cause string
	return cause, d.ask(ctx, "explain", fault, &cause)
}

// Fault is a finding, by the keys of its nodes.
type Fault struct {
	Check   string `json:"check"`
	Subject int    `json:"subject"`
	Other   int    `json:"other"`
	// Declarations are worked out already, and need only a node.
	Declarations []string `json:"declarations"`
}

// Remedy is CSS declarations for the node that Selector finds.
type Remedy struct {
	Selector string `json:"selector"`
	CSS      string `json:"css"`
}

// Remedies returns what may remove a fault, the mildest first.
func (d *Document) Remedies(ctx context.Context, fault Fault) ([]Remedy, error) {
	var remedies []Remedy
	return remedies, d.ask(ctx, "remedies", fault, &remedies)
}

// Apply puts a remedy on the page, in place of any other, until Restore.
func (d *Document) Apply(ctx context.Context, remedy Remedy) error {
	return d.ask(ctx, "apply", remedy, nil)
}

// Restore takes back Apply.
func (d *Document) Restore(ctx context.Context) error { return d.ask(ctx, "restore", nil, nil) }
