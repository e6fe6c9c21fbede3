package boards

import (
	"slices"
	"strings"

	"boardshot/boards/internal/jsondoc"
)

// Rewrite returns a board file after ops, in its own format and with no other byte changed. Its error is an *Error.
// A file that shows no format yet, such as {}, becomes JSON Canvas.
func Rewrite(data []byte, ops []Op) ([]byte, error) {
	root, bad := readRoot(data)
	if bad != nil {
		return nil, bad
	}
	read, splice := newBoard, spliceNative
	if isCanvas(root) || !slices.ContainsFunc(root, isNativeKey) && !slices.ContainsFunc(root, holdsObjects) {
		read, splice = readCanvas, spliceCanvas
	}
	before, bad := read(root)
	if bad != nil {
		return nil, bad
	}
	after, err := before.Apply(ops)
	if err != nil {
		return nil, err
	}
	rewritten, err := jsondoc.EditText(data, func(text string) string {
		switch {
		case len(before.Elements)+len(after.Elements) == 0:
			return text
		case len(root) == 0 || strings.TrimSpace(text) == "":
			text = emptyCanvas
		}
		return splice(text, revision{before, after, ops})
	})
	if err != nil {
		return nil, invalid("%v", err)
	}
	// A file is never left in a state that cannot be read, whatever the ops have set.
	if _, err := Parse(rewritten); err != nil {
		return nil, err
	}
	return rewritten, nil
}

func isNativeKey(member jsondoc.Member) bool {
	_, read := new(Board).field(member.Key)
	return read != nil
}

// revision is a board on both sides of ops.
type revision struct {
	before, after *Board
	ops           []Op
}

// survivors returns the elements that no op removed, as they were, by id.
func (r revision) survivors() map[string]*Element {
	survivors := make(map[string]*Element, len(r.before.Elements))
	for _, e := range r.before.Elements {
		survivors[e.ID] = e
	}
	for _, op := range r.ops {
		if op.Op == "remove" {
			delete(survivors, op.ID)
		}
	}
	return survivors
}

func spliceNative(text string, r revision) string {
	survivors, edits := r.survivors(), map[string]jsondoc.Object{}
	for _, op := range r.ops {
		if was := survivors[op.ID]; was != nil && op.Op == "update" {
			members, _ := was.changes(op.Set) // Apply has encoded them
			edits[op.ID] = append(edits[op.ID], members...)
		}
	}
	entries := make([]jsondoc.Entry, len(r.after.Elements))
	for i, e := range r.after.Elements {
		entries[i] = jsondoc.Entry{From: jsondoc.New, Members: e.members, Name: e.name}
		if was := survivors[e.ID]; was != nil {
			entries[i] = jsondoc.Entry{From: r.before.Place(e.ID), Members: edits[e.ID], Name: was.name}
		}
	}
	return jsondoc.Splice(text, "elements", entries)
}

func spliceCanvas(text string, r revision) string {
	survivors := r.survivors()
	firstEdge := slices.IndexFunc(r.before.Elements, func(e *Element) bool { return e.Type == Connector })
	var nodes, edges []jsondoc.Entry
	for _, e := range r.after.Elements {
		entry, was := jsondoc.Entry{From: jsondoc.New, Name: e.nameInCanvas}, survivors[e.ID]
		if was == nil || (was.Type == Connector) != (e.Type == Connector) {
			entry.Members = e.inCanvas()
		} else if entry.From, entry.Name = r.before.Place(e.ID), was.nameInCanvas; was != e {
			entry.Members = was.inCanvas().Diff(e.inCanvas())
		}
		if e.Type != Connector {
			nodes = append(nodes, entry)
			continue
		}
		if entry.From != jsondoc.New {
			entry.From -= firstEdge
		}
		edges = append(edges, entry)
	}
	return jsondoc.Splice(jsondoc.Splice(text, "nodes", nodes), "edges", edges)
}

// name is the element's jsondoc.Namer in a native file, and nameInCanvas in JSON Canvas.
func (e *Element) name(key string) (string, bool) {
	blank := Element{Type: e.Type, Canvas: e.Canvas}
	clean, read := blank.field(key)
	return clean, read != nil
}

func (e *Element) nameInCanvas(key string) (string, bool) {
	clean, known := e.name(escaped(e.Type, key))
	return canvasKey(e.Type, clean), known
}
