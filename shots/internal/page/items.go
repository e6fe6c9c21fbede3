package page

import (
	"cmp"
	"encoding/json"
	"hash/maphash"
	"math"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/scene"
)

// endReach is how far from a card a connector may end and still join it: past a handle, or short of an arrowhead.
const endReach = 24

func itemOf(measured *browser.PageElement, drawing *scene.Drawing) *scene.Item {
	node := &scene.Node{
		Card: measured.Marked || measured.Placed && (measured.Named || drawing.Outlined), Parent: measured.Parent, Container: measured.Container,
		Background: measured.Background, Float: measured.Float, Pinned: measured.Pinned, Slack: measured.Slack,
		Scenery: measured.BehindModal && measured.ID != Root, Doubt: measured.Doubt, Overflow: measured.Overflow,
	}
	if measured.Culled {
		node.Doubt = "the app does not draw it while it is out of sight; have the app's camera show it"
	}
	if blocked := measured.Blocked; blocked != nil {
		node.Blocker, node.Blocked = blocked.By, blocked.Share
	}
	// An app draws no connector that lacks an end, and keeps to its own grid and escapes.
	allow := append(slices.Clip(measured.Allow), "dangling")
	if !node.Card {
		allow = append(allow, "misaligned", "crowded", "escaped-newline")
	}
	element := &boards.Element{ID: measured.ID, Type: measured.Kind, Text: measured.Text, Opacity: measured.Opacity, Wrap: true, Allow: allow, Source: measured.Source}
	if m := drawing.Matrix; m[1] != 0 {
		element.Rotation = math.Atan2(m[1], m[0]) * 180 / math.Pi
	}
	box := drawing.Box
	element.X, element.Y, element.Width, element.Height = box.X, box.Y, box.Width, box.Height
	return &scene.Item{ID: measured.ID, Element: element, Node: node, Drawing: drawing}
}

func (s *sheet) drawing(element *browser.PageElement, detailed bool) *scene.Drawing {
	measured := element.Item
	if measured.Paints = joinStrokes(measured.Paints); element.Kind != boards.Connector {
		measured.Paints = convexPaints(measured.Paints)
	}
	d := s.tables.Drawing(&measured, detailed)
	if !element.Marked && (!element.Boxed || element.ID == Root || element.ID == "body") {
		d.Outlined = false
	}
	return d
}

func hashOf(seed maphash.Seed, element *browser.PageElement) uint64 {
	encoded, _ := json.Marshal([]any{element.Item, element.Text, element.Boxed}) // it came as JSON
	return maphash.Bytes(seed, encoded) | 1
}

// relate works out from the geometry what a page does not say: who is joined to whom, and what lies behind a modal.
func (r *reading) relate() {
	var curtain *scene.Item
	for _, item := range r.items {
		if item.Is(boards.Connector) && len(item.Strokes) > 0 {
			path := item.Strokes[0].Path
			item.Element.From, item.Element.To = r.cardAt(path[0]), r.cardAt(path[len(path)-1])
		}
		if parent := r.elements[item.Node.Parent]; parent != nil && parent.Marked && r.scene.Item(parent.ID).Outlined && r.elements[item.ID].Marked {
			item.Element.Frame = parent.ID
		}
		if r.elements[item.ID].Curtain && (curtain == nil || item.Above(curtain)) && r.showsPanel(item) {
			curtain = item
		}
	}
	for _, item := range r.items {
		if curtain != nil && curtain.Above(item) && item.ID != Root && !r.elements[item.ID].InModal {
			item.Node.Scenery = true
		}
	}
}

// showsPanel tells a modal's backdrop from an overlay that was left behind.
func (r *reading) showsPanel(curtain *scene.Item) bool {
	middle := r.window.Center()
	return slices.ContainsFunc(r.items, func(item *scene.Item) bool {
		if len(item.Runs) == 0 || curtain.Above(item) {
			return false
		}
		container := r.scene.Holder(item)
		return item == curtain || item.Node.Float != 0 || r.scene.Nests(curtain, item) || container != nil && container.Bounds.Contains(middle)
	})
}

// cardAt returns the id of the card whose outline is nearest to a connector's end, or else of the smallest that holds it.
func (r *reading) cardAt(end geom.Point) string {
	id, least := "", math.Inf(1)
	for item := range r.scene.Near(geom.Rect{X: end.X, Y: end.Y}.Grow(endReach)) {
		if !item.Node.Card || item.Is(boards.Connector) || len(item.Outline) < 3 {
			continue
		}
		away := item.Outline.Nearest(end).Sub(end).Length()
		if away > endReach && item.Outline.Contains(end) {
			away = endReach + item.Outline.Area()
		} else if away > endReach {
			continue
		}
		if away < least || away == least && item.ID < id {
			id, least = item.ID, away
		}
	}
	return id
}

// nameCuts finds the frames behind the clip paths with which an app cuts shapes that are not nested in them.
func (r *reading) nameCuts() {
	for _, item := range r.items {
		for _, cut := range item.Cuts {
			if cut.Kind != scene.BoxEdge || !item.Node.Card {
				continue
			}
			if cut.By == "" || cut.By == item.ID || r.elements[cut.By] == nil {
				cut.By = cmp.Or(frameWithin(r.scene, item, cut.Outline.Bounds()), cut.By)
			}
			if cut.By == item.ID {
				cut.Kind, cut.By = scene.OwnBox, ""
			}
			if frame := r.scene.Item(cut.By); frame != nil && frame.Node.Card && item.Element.Frame == "" {
				item.Element.Frame = frame.ID
			}
		}
	}
}

func frameWithin(s *scene.Scene, member *scene.Item, cut geom.Rect) string {
	for item := range s.Near(geom.Rect{X: cut.X, Y: cut.Y}.Grow(2)) {
		if bounds := item.Outline.Bounds(); item != member && item.Node.Card && bounds.Grow(2).Holds(cut) && cut.Grow(2).Holds(bounds) {
			return item.ID
		}
	}
	return ""
}
