// Package fixes searches for changes that remove findings, and proves each by having the browser lay it out.
package fixes

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"boardshot/boards"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/mirror"
	"boardshot/shots/internal/moves"
	"boardshot/shots/internal/scene"
)

const (
	// batchSize is how many findings share their calls to the browser.
	batchSize = 64
	maxRounds = 12

	nothingWorks = "no change of layout or colour that was tried removes it without adding another"
	outOfTime    = "the search ran out of time"
)

// Result is what the search found.
type Result struct {
	// Ops holds, by finding id, a change that alone removes the finding. Reasons says why the others have none.
	Ops     map[string][]boards.Op
	Reasons map[string]string
	// Patch removes every finding in Ops, and maybe more. Where two fixes collide it holds another for the second.
	Patch []boards.Op
}

// Finder holds what a search needs.
type Finder struct {
	Mirror *mirror.Mirror
	Shown  *mirror.Shown
	// Suite has no hints.
	Suite *checks.Suite
	// Spacing, if it is set, holds the hints that a fix should not bring about.
	Spacing *checks.Suite
	// Deadline is when no further trial starts.
	Deadline time.Time
	Memo     *Memo
}

// Memo carries over from one search on a board to the next. The zero Memo is empty.
type Memo struct {
	proposals scene.Memo[proposal]
	patched   checks.Memo
}

// Find takes the errors and warnings of the shown board, the worst first, and all its raw findings.
func (f Finder) Find(ctx context.Context, faults []checks.Finding, raw map[string][]checks.Finding) (*Result, error) {
	result := &Result{Ops: map[string][]boards.Op{}, Reasons: map[string]string{}}
	if len(faults) == 0 {
		return result, nil
	}
	original, patched := newState(f.Shown, faults, raw), newState(f.Shown, faults, raw)
	original.hints = newHintWatch(f.Spacing, raw)
	patched.hints = original.hints
	f.Memo.proposals.Advance(f.Shown.Items)
	for batch := range slices.Chunk(faults, batchSize) {
		searches, err := f.solve(ctx, original, batch, &f.Memo.proposals)
		if err != nil {
			return nil, err
		}
		for _, s := range searches {
			if id := s.target.ID(); s.best != nil {
				result.Ops[id] = f.ops(s.best.Change)
			} else if s.advice != "" || !f.late() {
				result.Reasons[id] = cmp.Or(s.advice, nothingWorks)
			}
		}
		if _, err := f.merge(ctx, patched, searches, false); err != nil {
			return nil, err
		}
	}
	if err := f.solveTheRest(ctx, patched); err != nil {
		return nil, err
	}
	if !f.holdsTogether(original, patched) {
		patched = original
	}
	result.Patch = f.ops(patched.change)
	late := outOfTime
	if len(result.Patch) > 0 {
		late += "; apply the patch and look again"
	}
	for _, fault := range faults {
		id := fault.ID()
		_, remains := patched.faults[id]
		switch {
		case !remains && result.Ops[id] == nil:
			result.Reasons[id] = "it has no fix of its own, but the patch removes it"
		case remains && f.late():
			delete(result.Ops, id)
			result.Reasons[id] = cmp.Or(result.Reasons[id], late)
		case remains:
			delete(result.Ops, id)
			result.Reasons[id] = cmp.Or(result.Reasons[id], nothingWorks)
		}
	}
	return result, nil
}

func (f Finder) late() bool { return time.Now().After(f.Deadline) }

// solveTheRest searches again, on the patched board, for the findings whose fixes collided with others.
func (f Finder) solveTheRest(ctx context.Context, patched *state) error {
	for round, progress := 0, len(patched.change) > 0; progress && round < maxRounds && !f.late(); round++ {
		progress = false
		// In small batches, since these have shown that they get in each other's way.
		for batch := range slices.Chunk(f.Suite.Standing(patched.draft.Scene, patched.raw), 4) {
			batch = slices.DeleteFunc(batch, func(finding checks.Finding) bool { return patched.faults[finding.ID()] == checks.Hint })
			searches, err := f.solve(ctx, patched, batch, &scene.Memo[proposal]{})
			if err != nil {
				return err
			}
			merged, err := f.merge(ctx, patched, searches, true)
			if err != nil {
				return err
			}
			progress = progress || merged
		}
	}
	return nil
}

// solve runs the searches for several findings side by side, a round at a time.
func (f Finder) solve(ctx context.Context, base *state, targets []checks.Finding, memo *scene.Memo[proposal]) ([]*search, error) {
	if f.late() {
		return nil, nil
	}
	searches := newSearches(f.Suite, base.draft.Scene, targets, memo)
	for !f.late() {
		var owners []*search
		var attempts []attempt
		var changes []moves.Change
		for _, s := range searches {
			for _, next := range s.next() {
				owners, attempts, changes = append(owners, s), append(attempts, next), append(changes, next.Change)
			}
		}
		if len(attempts) == 0 {
			break
		}
		err := f.try(ctx, base, changes, func(i int, o *outcome) { owners[i].learn(f.Suite, attempts[i], o) })
		if err != nil {
			return nil, err
		}
	}
	return searches, nil
}

// try lays changes out on base, and hands on the outcome of each that is allowed and can be judged.
func (f Finder) try(ctx context.Context, base *state, changes []moves.Change, judged func(int, *outcome)) error {
	var positions []int
	var edits []map[string]*boards.Element
	for i, change := range changes {
		if elements := f.elementsAfter(base, change); len(elements) > 0 {
			positions, edits = append(positions, i), append(edits, elements)
		}
	}
	drafts, err := f.Mirror.Try(ctx, base.draft, edits)
	if err != nil {
		return err
	}
	for i, draft := range drafts {
		if len(drafts) > 1 && f.late() {
			break
		}
		if o := base.judge(f.Suite, changes[positions[i]], draft); o != nil {
			judged(positions[i], o)
		}
	}
	return nil
}

// elementsAfter is empty for a change that breaks a limit.
func (f Finder) elementsAfter(base *state, change moves.Change) map[string]*boards.Element {
	elements := make(map[string]*boards.Element, len(change))
	for id, set := range change {
		changed, err := base.draft.Element(id).With(set)
		if err != nil || moves.BelowFloor(f.Shown.Element(id), changed) {
			return nil
		}
		elements[id] = changed
	}
	return elements
}

// merge adds each search's fix to the patch, if it is still needed and is proven there too.
// fresh says that the searches ran on the patched board, and so may overwrite what it has changed.
func (f Finder) merge(ctx context.Context, patched *state, searches []*search, fresh bool) (merged bool, err error) {
	touched := &state{change: moves.Change{}}
	for _, s := range searches {
		if _, needed := patched.faults[s.target.ID()]; !needed || s.best == nil ||
			touched.contradicts(s.best.Change) || !fresh && patched.contradicts(s.best.Change) {
			continue
		}
		err := f.try(ctx, patched, []moves.Change{s.best.Change}, func(_ int, o *outcome) {
			if o.proves(s.target) && (s.best.hinted || !patched.hints.adds(o)) {
				patched.adopt(o)
				maps.Copy(touched.change, o.change)
				merged = true
			}
		})
		if err != nil {
			return false, err
		}
	}
	return merged, nil
}

// holdsTogether checks the whole patched board once more, where each step was checked only around itself.
func (f Finder) holdsTogether(original, patched *state) bool {
	if len(patched.change) == 0 {
		return true
	}
	items := make([]*scene.Item, len(f.Shown.Items))
	for i, item := range f.Shown.Items {
		items[i] = patched.draft.Scene.Item(item.ID)
	}
	findings, _ := f.Suite.Rerun(patched.draft.Scene, items, &f.Memo.patched)
	clear(patched.faults)
	for _, finding := range findings {
		if patched.faults[finding.ID()] = finding.Severity; finding.Severity > original.faults[finding.ID()] {
			return false
		}
	}
	return true
}

// ops returns a change in the order of the file.
func (f Finder) ops(change moves.Change) []boards.Op {
	var ops []boards.Op
	for id, set := range change {
		if len(set) > 0 {
			ops = append(ops, boards.Op{Op: "update", ID: id, Set: set})
		}
	}
	slices.SortFunc(ops, func(a, b boards.Op) int { return cmp.Compare(f.Shown.Board.Place(a.ID), f.Shown.Board.Place(b.ID)) })
	return ops
}
