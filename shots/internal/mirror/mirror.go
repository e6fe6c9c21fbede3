// Package mirror keeps a tab's stage equal to a board, sending only what changed, and returns what was measured.
package mirror

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/render"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/scene"
)

// maxRasterBytes bounds the pixels that pile up as pictures are resized and replaced.
const maxRasterBytes = 48 << 20

// Mirror is the record of what one tab shows.
type Mirror struct {
	tab      *browser.Tab
	renderer *render.Renderer

	setting    browser.Setting
	fixed      geom.Rect
	background scene.Color
	tables     tables
	entries    map[render.PieceKey]*entry
	pictures   map[string]string // addresses by data URI, or by an attachment's name
	lastKey    int
	looks      int
	// placed says that the theme draws an element by its place among the others, so no measurement outlives a change.
	placed bool

	shown *Shown
	keys  []int // of the nodes on the stage, from the bottom up
}

// entry is one piece, with what is known of it. Unless the mirror is placed, a piece is drawn the same wherever it stands in the paint order.
type entry struct {
	piece   render.Piece
	key     int
	onStage bool
	// drawing is the finest that was measured. A look starts from coarse, so that it does not depend on earlier ones.
	drawing, coarse *scene.Drawing
	lastLook        int
	// expectsDetail has a trial measured glyph by glyph at once, where it would otherwise be laid out twice.
	expectsDetail bool
}

// Shown is a board as the tab shows it.
type Shown struct {
	Board  *boards.Board
	Scene  *scene.Scene
	Layout render.Layout
	// Items is in paint order.
	Items []*scene.Item

	entries []*entry
	// These three serve drafts, and are made with the first.
	byID                map[string]*entry
	connectors, members map[string][]string
}

// Element and Size make a Shown the surroundings of its elements.
func (s *Shown) Element(id string) *boards.Element { return s.Board.Element(id) }

// Size returns the measured size of an element that grows.
func (s *Shown) Size(id string) geom.Point { return s.Layout.Sizes[id] }

// New returns the mirror of a tab, whatever that shows now.
func New(tab *browser.Tab, renderer *render.Renderer) *Mirror {
	return &Mirror{tab: tab, renderer: renderer}
}

// TriesInPlace reports whether a trial stands on the stage for a moment, where a capture could see it.
func (m *Mirror) TriesInPlace() bool { return m.placed }

// Show puts a board on the stage and measures it.
func (m *Mirror) Show(ctx context.Context, board *boards.Board) (*Shown, error) {
	if m.shown != nil && m.shown.Board.Digest() == board.Digest() {
		return m.shown, nil
	}
	m.looks++
	shown := &Shown{Board: board, Layout: render.Layout{Sizes: map[string]geom.Point{}}}
	if m.shown != nil {
		shown.Layout.Sizes = m.shown.Layout.Sizes // most often still right, which saves a round
	}
	setting := m.reset(board)
	elements := render.PaintOrder(board)
	// A connector or a cut follows the size of an element that grows, so those are drawn again once it is known.
	for settled, round := false, 0; !settled && round < 3; round++ {
		shown.entries = m.entriesFor(elements, shown)
		if err := m.stage(ctx, setting, shown.entries); err != nil {
			return nil, err
		}
		sizes := map[string]geom.Point{}
		noteSizes(shown.entries, sizes)
		settled, shown.Layout.Sizes, setting = maps.Equal(sizes, shown.Layout.Sizes), sizes, nil
	}
	shown.Items = itemsOf(shown.entries, board)
	for i, item := range shown.Items {
		item.Drawing = shown.entries[i].coarse
	}
	shown.Scene = scene.New(m.background, m.fixed, shown.Items)
	if err := m.addDetail(ctx, shown); err != nil {
		return nil, err
	}
	shown.Layout.Stage = m.renderer.Stage(board, shown, func(id string) geom.Rect { return shown.Scene.Item(id).Bounds })
	maps.DeleteFunc(m.entries, func(_ render.PieceKey, e *entry) bool { return e.lastLook < m.looks-1 })
	m.dropUnusedPictures(board)
	m.shown = shown
	return shown, nil
}

// reset forgets all measurements if they no longer hold, and then returns the setting to start afresh with.
func (m *Mirror) reset(board *boards.Board) *browser.Setting {
	backdrop := m.renderer.Backdrop(board)
	setting := browser.Setting{Class: backdrop.Class, Style: string(backdrop.Style)}
	fixed := geom.Rect{Width: board.Width, Height: board.Height}
	if m.entries != nil && !m.placed && setting == m.setting && fixed == m.fixed && m.tables.rasterBytes < maxRasterBytes {
		return nil
	}
	m.setting, m.fixed, m.tables, m.keys, m.placed = setting, fixed, tables{}, nil, false
	m.entries, m.pictures = map[render.PieceKey]*entry{}, map[string]string{}
	return &setting
}

func (m *Mirror) entriesFor(elements []*boards.Element, around render.Surroundings) []*entry {
	entries := make([]*entry, len(elements))
	for i, element := range elements {
		piece := render.NewPiece(element, around, m.picture(element))
		e := m.entries[piece.Key]
		if e == nil {
			m.lastKey++
			e = &entry{key: m.lastKey}
			m.entries[piece.Key] = e
		}
		e.piece, e.lastLook, entries[i] = piece, m.looks, e
	}
	return entries
}

func noteSizes(entries []*entry, sizes map[string]geom.Point) {
	for _, e := range entries {
		if element := e.piece.Element; render.Grows(element) {
			sizes[element.ID] = geom.Point{X: e.drawing.Box.Width, Y: e.drawing.Box.Height}
		}
	}
}

func itemsOf(entries []*entry, board *boards.Board) []*scene.Item {
	items := make([]*scene.Item, len(entries))
	for i, e := range entries {
		element := e.piece.Element
		rank := scene.Rank{Layer: e.drawing.Layer, Z: element.Z, Place: board.Place(element.ID)}
		items[i] = &scene.Item{ID: element.ID, Element: element, Rank: rank, Drawing: e.drawing}
	}
	return items
}

// addDetail measures the ink of the items whose lines leave a doubt.
func (m *Mirror) addDetail(ctx context.Context, shown *Shown) error {
	var doubtful []*entry
	var items []*scene.Item
	for i, item := range shown.Items {
		if shown.Scene.NeedsDetail(item) {
			doubtful, items = append(doubtful, shown.entries[i]), append(items, item)
		}
	}
	if err := m.measure(ctx, doubtful, true); err != nil {
		return err
	}
	for i, item := range items {
		item.Drawing = doubtful[i].drawing // with the same bounds, so the index holds
	}
	return nil
}

// Hit returns the ids of the elements at a board point by the browser's own hit test, the topmost first.
func (m *Mirror) Hit(ctx context.Context, point geom.Point) ([]string, error) {
	if m.shown == nil {
		return nil, errors.New("no board is on the stage")
	}
	keys, err := m.tab.Hit(ctx, point)
	if err != nil {
		return nil, fmt.Errorf("hit test: %w", err)
	}
	names := make(map[int]string, len(m.shown.entries))
	for _, e := range m.shown.entries {
		names[e.key] = e.piece.Element.ID
	}
	ids := make([]string, len(keys))
	for i, key := range keys {
		ids[i] = names[key]
	}
	return ids, nil
}
