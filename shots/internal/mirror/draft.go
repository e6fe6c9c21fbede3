package mirror

import (
	"context"
	"maps"
	"slices"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/render"
	"boardshot/shots/internal/scene"
)

// Draft is the shown board with some elements changed, laid out by the browser but never painted.
// Elements are placed absolutely, so only what changed, and what hangs on it, is laid out again.
type Draft struct {
	Scene *scene.Scene
	// Redrawn is what differs from the draft that this one was tried on.
	Redrawn []*scene.Item

	shown    *Shown
	base     *Draft
	elements map[string]*boards.Element
	sizes    map[string]geom.Point
	entries  map[string]*entry
	detailed []*scene.Item
	affected map[string]bool
	// restyled says that the change may alter how any other element is drawn.
	restyled bool
}

// Draft returns the board as it is, to try changes on and to adopt them.
func (s *Shown) Draft() *Draft {
	if s.connectors == nil {
		s.connectors, s.members = map[string][]string{}, map[string][]string{}
		for _, e := range s.Board.Elements {
			if e.Type == boards.Connector {
				s.connectors[e.From], s.connectors[e.To] = append(s.connectors[e.From], e.ID), append(s.connectors[e.To], e.ID)
			}
			s.members[e.Frame] = append(s.members[e.Frame], e.ID)
		}
		s.byID = make(map[string]*entry, len(s.entries))
		for _, e := range s.entries {
			s.byID[e.piece.Element.ID] = e
		}
	}
	return &Draft{
		Scene: s.Scene.Clone(), shown: s,
		elements: map[string]*boards.Element{}, sizes: map[string]geom.Point{}, entries: map[string]*entry{},
	}
}

// Members returns the ids of a frame's own members.
func (d *Draft) Members(frame string) []string { return d.shown.members[frame] }

// Element returns the element as the draft has it.
func (d *Draft) Element(id string) *boards.Element {
	for draft := d; draft != nil; draft = draft.base {
		if element, changed := draft.elements[id]; changed {
			return element
		}
	}
	return d.shown.Element(id)
}

// Size returns the measured size of an element that grows.
func (d *Draft) Size(id string) geom.Point {
	for draft := d; draft != nil; draft = draft.base {
		if size, changed := draft.sizes[id]; changed {
			return size
		}
	}
	return d.shown.Size(id)
}

func (d *Draft) entry(id string) *entry {
	for draft := d; draft != nil; draft = draft.base {
		if e, changed := draft.entries[id]; changed {
			return e
		}
	}
	return d.shown.byID[id]
}

// Adopt takes over a draft that was tried on d, after which others that were are void.
func (d *Draft) Adopt(tried *Draft) {
	maps.Copy(d.elements, tried.elements)
	maps.Copy(d.sizes, tried.sizes)
	maps.Copy(d.entries, tried.entries)
	d.Scene.Replace(slices.Concat(tried.Redrawn, tried.detailed))
}

// toRedraw returns the changed elements, their connectors, and the members that they cut.
func (d *Draft) toRedraw() []*boards.Element {
	ids := map[string]bool{}
	var addMembers func(frame string)
	addMembers = func(frame string) {
		for _, id := range d.Members(frame) {
			ids[id] = true
			addMembers(id)
		}
	}
	for id, element := range d.elements {
		ids[id] = true
		for _, connector := range d.shown.connectors[id] {
			ids[connector] = true
		}
		if element.Clip {
			addMembers(id)
		}
	}
	elements := make([]*boards.Element, 0, len(ids))
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		elements = append(elements, d.Element(id))
	}
	return elements
}

// Try lays out each set of changed elements on base, all in the same few calls to the browser.
func (m *Mirror) Try(ctx context.Context, base *Draft, changes []map[string]*boards.Element) ([]*Draft, error) {
	drafts := make([]*Draft, len(changes))
	for i, elements := range changes {
		drafts[i] = &Draft{shown: base.shown, base: base, elements: elements, sizes: map[string]geom.Point{}, entries: map[string]*entry{}}
		for id, element := range elements {
			drafts[i].restyled = drafts[i].restyled || m.placed && element.Z != base.Element(id).Z
		}
	}
	entries := make([][]*entry, len(drafts))
	for settled, round := false, 0; !settled && round < 3; round++ {
		for i, d := range drafts {
			entries[i] = m.entriesFor(d.toRedraw(), d)
			for _, e := range entries[i] {
				// Fixes on a canvas push whole columns of cards along, and those that were in doubt stay so.
				was := base.Scene.Item(e.piece.Element.ID)
				e.expectsDetail = was.Element.Canvas && was.Detailed && was.Picture() == nil
			}
		}
		if err := m.measure(ctx, slices.Concat(entries...), false); err != nil {
			return nil, err
		}
		settled = true
		for i, d := range drafts {
			settled = d.noteSizes(entries[i]) && settled
		}
	}
	for i, d := range drafts {
		d.Redrawn = itemsOf(entries[i], d.shown.Board)
		d.Scene = base.Scene.With(d.Redrawn)
		for _, e := range entries[i] {
			d.entries[e.piece.Element.ID] = e
		}
	}
	return drafts, m.addDraftDetail(ctx, drafts)
}

// noteSizes reports whether the sizes were as the draft had them.
func (d *Draft) noteSizes(entries []*entry) bool {
	same := true
	for _, e := range entries {
		if id, box := e.piece.Element.ID, e.drawing.Box; render.Grows(e.piece.Element) {
			size := geom.Point{X: box.Width, Y: box.Height}
			same, d.sizes[id] = same && size == d.Size(id), size
		}
	}
	return same
}

func (m *Mirror) addDraftDetail(ctx context.Context, drafts []*Draft) error {
	doubtful := make([][]*scene.Item, len(drafts))
	var entries []*entry
	for i, d := range drafts {
		for _, item := range d.Affected() {
			if d.Scene.NeedsDetail(item) {
				doubtful[i], entries = append(doubtful[i], item), append(entries, d.entry(item.ID))
			}
		}
	}
	if err := m.measure(ctx, entries, true); err != nil {
		return err
	}
	for i, d := range drafts {
		for _, item := range doubtful[i] {
			if d.entries[item.ID] == nil { // it is shared with the base
				item = new(*item)
				d.detailed = append(d.detailed, item)
			}
			item.Drawing = d.entry(item.ID).drawing
		}
		if len(d.detailed) > 0 {
			d.Scene = d.Scene.With(d.detailed)
		}
	}
	return nil
}

// maxAffected keeps one trial in a pile from costing as much as the whole board.
const maxAffected = 2000

// Affected returns the items whose findings may differ from those in the base. It is nil if they are too many.
func (d *Draft) Affected() []*scene.Item {
	if d.restyled {
		return nil
	}
	if d.affected == nil {
		d.affected = map[string]bool{}
		for _, item := range d.Redrawn {
			d.affected[item.ID] = true
			for _, id := range d.Members(item.ID) {
				d.affected[id] = true
			}
			for _, drawn := range []*scene.Item{item, d.base.Scene.Item(item.ID)} {
				for other := range d.base.Scene.Touching(drawn) {
					if d.affected[other.ID] = true; len(d.affected) > maxAffected {
						return nil
					}
				}
			}
		}
	}
	if len(d.affected) > maxAffected {
		return nil
	}
	items := make([]*scene.Item, 0, len(d.affected))
	for _, id := range slices.Sorted(maps.Keys(d.affected)) {
		items = append(items, d.Scene.Item(id))
	}
	return items
}
