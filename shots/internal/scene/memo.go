package scene

import (
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"boardshot/boards/geom"
)

// Memo keeps what was worked out from a scene for as long as the items and areas that were read for it stay the same.
// The zero Memo is empty.
type Memo[T any] struct {
	items map[string]*Item
	notes map[string]*note[T]
}

type note[T any] struct {
	value T
	reads
}

// reads is what a piece of work asked of a scene.
type reads struct {
	ids      []string
	from, to geom.Point
}

func (r *reads) item(id string) {
	if r != nil && id != "" && (len(r.ids) == 0 || r.ids[len(r.ids)-1] != id) {
		r.ids = append(r.ids, id)
	}
}

func (r *reads) area(area geom.Rect) {
	if r != nil {
		r.from = geom.Point{X: min(r.from.X, area.X), Y: min(r.from.Y, area.Y)}
		r.to = geom.Point{X: max(r.to.X, area.Right()), Y: max(r.to.Y, area.Bottom())}
	}
}

func (r *reads) met(reach geom.Rect) bool {
	return reach.X <= r.to.X && reach.Right() >= r.from.X && reach.Y <= r.to.Y && reach.Bottom() >= r.from.Y
}

// Advance moves on to a scene with these items, and forgets what no longer holds in it.
func (m *Memo[T]) Advance(items []*Item) {
	const mostChanged = 200
	before, changed := m.items, map[string]bool{}
	var reaches []geom.Rect
	m.items = make(map[string]*Item, len(items))
	for _, item := range items {
		m.items[item.ID] = item
		if old := before[item.ID]; old != nil && old.Drawing == item.Drawing && old.Rank == item.Rank && old.Element.Digest() == item.Element.Digest() {
			delete(before, item.ID)
		} else {
			changed[item.ID], reaches = true, append(reaches, item.Reach)
		}
	}
	for id, old := range before {
		changed[id], reaches = true, append(reaches, old.Reach)
	}
	if m.notes == nil || len(changed) > mostChanged || len(m.notes) > 4*len(items) {
		m.notes = map[string]*note[T]{}
	}
	maps.DeleteFunc(m.notes, func(_ string, n *note[T]) bool {
		return slices.ContainsFunc(reaches, n.met) || slices.ContainsFunc(n.ids, func(id string) bool { return changed[id] })
	})
}

// Each returns a value for each key, working out on all cores those that are not known. work may learn of items only
// through the scene that it is given, and what it returns must not be changed. s holds the items of the last Advance.
func (m *Memo[T]) Each(s *Scene, keys []string, work func(s *Scene, i int) T) []T {
	notes := make([]*note[T], len(keys))
	var lacking []int
	for i, key := range keys {
		if notes[i] = m.notes[key]; notes[i] == nil {
			lacking = append(lacking, i)
		}
	}
	onAllCores(len(lacking), func(job int) {
		far := geom.Point{X: math.Inf(1), Y: math.Inf(1)}
		i, n, watched := lacking[job], &note[T]{reads: reads{from: far, to: far.Mul(-1)}}, *s
		watched.reads = &n.reads
		n.value, notes[i] = work(&watched, i), n
	})
	values := make([]T, len(keys))
	for i, n := range notes {
		if values[i] = n.value; m.notes != nil {
			m.notes[keys[i]] = n
		}
	}
	return values
}

// onAllCores passes a panic on to its caller, where it ends one request and not the process.
func onAllCores(jobs int, work func(job int)) {
	var next atomic.Int64
	var panicked atomic.Pointer[any]
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), jobs) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panicked.Store(&cause)
				}
			}()
			for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
				work(job)
			}
		})
	}
	if workers.Wait(); panicked.Load() != nil {
		panic(*panicked.Load())
	}
}
