package boards_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"boardshot/boards"
)

func read(t rapid.TB, data []byte) *boards.Board {
	t.Helper()
	board, err := boards.Parse(data)
	if err != nil {
		t.Fatalf("%s\nis refused: %v", data, err)
	}
	return board
}

func TestACanvasIsReadAsItIsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := someCanvas(t)
		board := read(t, someLayout(t).save(file))
		if len(board.Elements) != len(file.nodes)+len(file.edges) || board.Width != 0 || board.Background != "" {
			t.Fatalf("got %s", marshal(board))
		}
		for i, node := range file.nodes {
			e := board.Elements[i]
			got := fmt.Sprintln(e.ID, e.X, e.Y, e.Width, e.Height, e.Color, e.Text+e.File+e.URL, e.Z, e.Rotation, e.Type == boards.Connector)
			want := fmt.Sprintln(node.get("id"), node.get("x"), node.get("y"), node.get("width"), node.get("height"), node.get("color"),
				node.get("text")+node.get("label")+node.get("file")+node.get("url"), 0, 0, false)
			if got != want {
				t.Fatalf("%v is read as %q", node, got)
			}
		}
		for i, edge := range file.edges {
			e := board.Elements[len(file.nodes)+i]
			got := []string{e.Type, e.From, e.To, e.FromSide, e.ToSide, e.ToEnd, e.Text}
			want := []string{boards.Connector}
			for _, key := range []string{"fromNode", "toNode", "fromSide", "toSide", "toEnd", "label"} {
				want = append(want, edge.get(key))
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%v is read as %q", edge, got)
			}
		}
	})
}

func TestACanvasSurvivesBeingStoredAndExported(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := someCanvas(t)
		stored := marshal(read(t, someLayout(t).save(file)).WithVersion(7))
		got, err := read(t, []byte(stored)).JSONCanvas()
		// A title is read, and so may be spelled anew.
		want := strings.Replace(file.asObsidian(), `"title":"\u00e9"`, `"title":"é"`, 1)
		if err != nil || string(got) != want {
			t.Fatalf("got %v\n%s\nwant\n%s", err, got, want)
		}
	})
}

// edit changes, removes and adds objects of one list, and returns the list with the ops that do the same.
func edit(t *rapid.T, list []object, elements []*boards.Element, values map[string]any, added object) (edited []object, ops []boards.Op) {
	for i, o := range list {
		o, id := slices.Clone(o), elements[i].ID
		key := oneOf(t, "key", slices.Sorted(maps.Keys(values))...)
		value, _ := json.Marshal(values[key])
		switch at, change := o.index(key), oneOf(t, "change", "set", "set", "keep", "remove"); {
		case change == "remove":
			ops = append(ops, boards.Op{Op: "remove", ID: id})
			continue
		case change == "keep", at < 0 && values[key] == nil:
			edited = append(edited, o)
			continue
		case values[key] == nil:
			o = slices.Delete(o, at, at+1)
		case at < 0:
			o = append(o, member{key, string(value)})
		default:
			o[at].value = string(value)
		}
		edited, ops = append(edited, o), append(ops, update(id, map[string]any{key: values[key]}))
	}
	if added != nil && rapid.Bool().Draw(t, "add") {
		edited, ops = append(edited, added), append(ops, boards.Op{Op: "add", Element: []byte(added.String())})
	}
	return edited, ops
}

func TestRewritingACanvasEqualsSavingTheChangedOneTheSameWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file, way := someCanvas(t), someLayout(t)
		before := way.save(file)
		board, count := read(t, before), len(file.nodes)
		var nodeOps, edgeOps []boards.Op
		added := object{{"id", `"new"`}, {"type", `"group"`}, {"x", "1"}, {"y", "2"}, {"width", "3"}, {"height", "4"}, {"label", `"Ü"`}}
		file.nodes, nodeOps = edit(t, file.nodes, board.Elements, map[string]any{"x": -5, "height": 77, "color": nil, "note": "é"}, added)
		file.edges, edgeOps = edit(t, file.edges, board.Elements[count:], map[string]any{"label": "a\nb", "toSide": "right", "fromSide": nil}, nil)
		got, err := boards.Rewrite(before, append(nodeOps, edgeOps...))
		if want := way.save(file); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%+v %+v on\n%s\ngave %v\n%s\nwant\n%s", nodeOps, edgeOps, before, err, got, want)
		}
	})
}

// FuzzCanvas holds whatever reads as JSON Canvas to its export and its rewriting. FuzzParse covers the native form.
func FuzzCanvas(f *testing.F) {
	for seed := range 8 {
		f.Add([]byte(rapid.Custom(someCanvas).Example(seed).asObsidian()))
	}
	f.Add([]byte(`{"Edges":[{"ID":1,"from_node":1,"toNode":"b"}],"nodes":[{"id":1,"Type":"GROUP","x":"1.5px","y":0,"width":9,"height":9,"label":null}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		board, err := boards.Parse(data)
		if err != nil {
			return
		}
		if stored := read(t, []byte(marshal(board))); stored.Digest() != board.Digest() {
			t.Fatalf("%s reads back as %s", marshal(board), marshal(stored))
		}
		exported, err := board.JSONCanvas()
		if err != nil {
			return
		}
		if again, err := read(t, exported).JSONCanvas(); err != nil || !bytes.Equal(again, exported) {
			t.Fatalf("%s is exported again as %s (%v)", exported, again, err)
		}
		if same, err := boards.Rewrite(data, nil); err != nil || !bytes.Equal(same, data) {
			t.Fatalf("no ops give %s (%v)", same, err)
		}
		for i, e := range board.Elements {
			rewritten, err := boards.Rewrite(data, []boards.Op{update(e.ID, map[string]any{"color": "#123456"})})
			if err != nil {
				t.Fatalf("%q cannot be changed: %v", e.ID, err)
			}
			if got := read(t, rewritten).Elements[i]; got.Color != "#123456" || got.ID != e.ID || got.Text != e.Text || got.X != e.X {
				t.Fatalf("a new colour for %q gives %s", e.ID, rewritten)
			}
		}
	})
}
