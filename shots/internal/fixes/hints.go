package fixes

import (
	"slices"

	"boardshot/boards/geom"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/scene"
)

// hintWatch tells whether a change earns a board a hint that it did not have. It is nil on a native board.
// People keep JSON Canvas files and tidy them by hand, and there a hint also stands for a fault on a guessed route.
type hintWatch struct {
	suite *checks.Suite
	had   map[string]bool
}

func newHintWatch(suite *checks.Suite, raw map[string][]checks.Finding) *hintWatch {
	if suite == nil {
		return nil
	}
	watch := &hintWatch{suite: suite, had: map[string]bool{}}
	for _, found := range raw {
		for _, finding := range found {
			watch.had[finding.ID()] = true
		}
	}
	return watch
}

// adds looks as far around what was redrawn as a row or column is judged.
func (w *hintWatch) adds(o *outcome) bool {
	if w == nil {
		return false
	}
	isNew := func(f checks.Finding) bool {
		return f.Severity == checks.Hint && !w.had[f.ID()] && checks.Stands(o.draft.Scene, f, o.rawOf)
	}
	for _, found := range o.raw {
		if slices.ContainsFunc(found, isNew) {
			return true
		}
	}
	var changed geom.Rect
	for id := range o.change {
		changed = changed.Union(o.draft.Scene.Item(id).Box).Union(o.base.draft.Scene.Item(id).Box)
	}
	const rowLength, most = 2000, 400
	near, _ := o.draft.Scene.Some(changed.Grow(rowLength), most, func(item *scene.Item) bool {
		return item.Box.Grow(3*max(item.Box.Width, item.Box.Height) + 8).Overlaps(changed)
	})
	return slices.ContainsFunc(near, func(item *scene.Item) bool {
		return slices.ContainsFunc(w.suite.Raw(o.draft.Scene, item), isNew)
	})
}
