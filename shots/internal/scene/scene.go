// Package scene is what a browser measured, as plain data in board pixels, with an index over it.
package scene

import (
	"cmp"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"github.com/tidwall/rtree"

	"boardshot/boards/geom"
)

// Scene is a board as it is drawn.
type Scene struct {
	// Background is opaque.
	Background Color
	// Stage is empty unless it is fixed.
	Stage geom.Rect

	items map[string]*Item
	index *rtree.RTreeG[*Item]
	// tried stands in for the items of the same ids, without touching what is shared with other scenes.
	tried map[string]*Item
	extra []*Item
	// reads is set while a Memo has work done.
	reads *reads
}

// New indexes items.
func New(background Color, stage geom.Rect, items []*Item) *Scene {
	s := &Scene{Background: background, Stage: stage, items: make(map[string]*Item, len(items)), index: &rtree.RTreeG[*Item]{}}
	// In bit-reversed order, so that a search in a pile soon meets items from both above and below, and can stop.
	width := bits.Len(uint(len(items)))
	for i := range uint(1) << width {
		if at := bits.Reverse(i) >> (bits.UintSize - width); at < uint(len(items)) {
			s.insert(items[at])
		}
	}
	return s
}

func (s *Scene) insert(item *Item) {
	s.items[item.ID] = item
	if reach := item.Reach; reach != (geom.Rect{}) {
		s.index.Insert([2]float64{reach.X, reach.Y}, [2]float64{reach.Right(), reach.Bottom()}, item)
	}
}

// Item returns the item with this id, or nil.
func (s *Scene) Item(id string) *Item {
	s.reads.item(id)
	if item, found := s.tried[id]; found {
		return item
	}
	return s.items[id]
}

// With returns a view of the scene in which items stand in for those of the same ids. Its cost is that of items alone.
func (s *Scene) With(items []*Item) *Scene {
	view := *s
	view.tried = make(map[string]*Item, len(s.tried)+len(items))
	maps.Copy(view.tried, s.tried)
	for _, item := range items {
		view.tried[item.ID] = item
	}
	view.extra = slices.SortedFunc(maps.Values(view.tried), TopFirst)
	return &view
}

// Clone returns a scene that Replace may change.
func (s *Scene) Clone() *Scene {
	return &Scene{Background: s.Background, Stage: s.Stage, items: maps.Clone(s.items), index: s.index.Copy()}
}

// Replace puts items in the place of those with the same ids.
func (s *Scene) Replace(items []*Item) {
	for _, item := range items {
		if old := s.items[item.ID]; old != nil {
			s.index.Delete([2]float64{old.Reach.X, old.Reach.Y}, [2]float64{old.Reach.Right(), old.Reach.Bottom()}, old)
		}
		s.insert(item)
	}
}

// Near yields the items that may draw within area, in no useful order.
func (s *Scene) Near(area geom.Rect) iter.Seq[*Item] {
	s.reads.area(area)
	return func(yield func(*Item) bool) {
		for _, item := range s.extra {
			if item.Reach.Overlaps(area) && !yield(item) {
				return
			}
		}
		s.index.Search([2]float64{area.X, area.Y}, [2]float64{area.Right(), area.Bottom()}, func(_, _ [2]float64, item *Item) bool {
			return s.tried[item.ID] != nil || yield(item)
		})
	}
}

// Some returns the items near area that accept takes, the topmost first. It gives up after limit of them,
// which keeps the work on a pile linear, and then reports that the list is not whole.
func (s *Scene) Some(area geom.Rect, limit int, accept func(*Item) bool) (items []*Item, whole bool) {
	whole = true
	for item := range s.Near(area) {
		if !accept(item) {
			continue
		}
		if whole = len(items) < limit; !whole {
			break
		}
		items = append(items, item)
	}
	slices.SortFunc(items, TopFirst)
	return items, whole
}

// Rank is a place in the paint order.
type Rank struct {
	// Layer is the z-index that a stylesheet gave; Z and Place are the document's.
	Layer int
	Z     float64
	Place int
}

// TopFirst orders items against the paint order.
func TopFirst(a, b *Item) int {
	return cmp.Or(cmp.Compare(b.Rank.Layer, a.Rank.Layer), cmp.Compare(b.Rank.Z, a.Rank.Z), cmp.Compare(b.Rank.Place, a.Rank.Place))
}

// Touching yields the other items whose drawing may meet item's. A connector touches only along its way.
func (s *Scene) Touching(item *Item) iter.Seq[*Item] {
	return func(yield func(*Item) bool) {
		for other := range s.Near(item.Reach) {
			if other.ID != item.ID && item.reaches(other.Reach) && other.reaches(item.Reach) && !yield(other) {
				return
			}
		}
	}
}
