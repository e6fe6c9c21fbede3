package boards_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

// A model of a JSON Canvas file, which shares no code with the reader or the writer.

type member struct{ key, value string }

type object []member

type canvasFile struct {
	before, after object // the root's other keys
	nodes, edges  []object
}

func quoted(text string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)
	return strings.TrimSpace(out.String())
}

func (o object) get(key string) (text string) {
	if at := o.index(key); at >= 0 && json.Unmarshal([]byte(o[at].value), &text) != nil {
		return o[at].value
	}
	return text
}

func (o object) index(key string) int {
	return slices.IndexFunc(o, func(m member) bool { return m.key == key })
}

func (o object) String() string {
	members := make([]string, len(o))
	for i, m := range o {
		members[i] = quoted(m.key) + ":" + m.value
	}
	return "{" + strings.Join(members, ",") + "}"
}

// asObsidian lays the file out with a node or an edge a line.
func (f canvasFile) asObsidian() string {
	list := func(objects []object) string {
		if len(objects) == 0 {
			return "[]"
		}
		lines := make([]string, len(objects))
		for i, o := range objects {
			lines[i] = "\n\t\t" + o.String()
		}
		return "[" + strings.Join(lines, ",") + "\n\t]"
	}
	var lines []string
	for _, m := range slices.Concat(f.before, object{{"nodes", list(f.nodes)}, {"edges", list(f.edges)}}, f.after) {
		lines = append(lines, "\n\t"+quoted(m.key)+":"+m.value)
	}
	return "{" + strings.Join(lines, ",") + "\n}"
}

// layout is one program's way of saving a file. With no indent it is Obsidian's, or one line.
type layout struct {
	indent, newline, mark, end string
	oneLine                    bool
}

func (l layout) save(f canvasFile) []byte {
	out, text := &bytes.Buffer{}, []byte(f.asObsidian())
	switch {
	case l.indent != "":
		_ = json.Indent(out, text, "", l.indent)
	case l.oneLine:
		_ = json.Compact(out, text)
	default:
		out.Write(text)
	}
	return []byte(l.mark + strings.ReplaceAll(out.String()+l.end, "\n", l.newline))
}

func oneOf[T any](t *rapid.T, label string, options ...T) T {
	return rapid.SampledFrom(options).Draw(t, label)
}

func someLayout(t *rapid.T) layout {
	return layout{
		indent: oneOf(t, "indent", "", "", "\t", "  ", "    "), oneLine: rapid.Bool().Draw(t, "one line"),
		newline: oneOf(t, "newline", "\n", "\r\n"), mark: oneOf(t, "mark", "", "\ufeff"), end: oneOf(t, "end", "", "\n"),
	}
}

func someWords(t *rapid.T) string {
	return rapid.StringOfN(rapid.RuneFrom([]rune("ab #*<&\"\\{}[],:\n\té漢🥐")), 0, 12, -1).Draw(t, "words")
}

// pluginKeys draws keys that JSON Canvas does not have. Many mean something on a native board.
func pluginKeys(t *rapid.T, names ...string) object {
	var keys object
	names = append(names, "styleAttributes", "metadata", "é \"", "jsoncanvas:text")
	for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom(names), 0, 3, rapid.ID).Draw(t, "plugin keys") {
		keys = append(keys, member{key, oneOf(t, "value", `null`, `true`, `1.50`, `12345678901234567890`, `"\u00e9"`, `[]`, `{"x":null,"id":[1,"]"]}`)})
	}
	return keys
}

func someNode(t *rapid.T, id string) object {
	kind := oneOf(t, "type", "text", "file", "link", "group", "sticky", "connector", "widget")
	node := object{{"id", quoted(id)}, {"type", quoted(kind)}}
	for _, key := range []string{"x", "y"} {
		node = append(node, member{key, strconv.Itoa(rapid.IntRange(-9000, 9000).Draw(t, key))})
	}
	for _, key := range []string{"width", "height"} {
		node = append(node, member{key, strconv.Itoa(rapid.IntRange(1, 900).Draw(t, key))})
	}
	if key := map[string]string{"text": "text", "file": "file", "link": "url", "group": "label"}[kind]; key != "" {
		node = append(node, member{key, quoted(someWords(t))})
	}
	if rapid.Bool().Draw(t, "coloured") {
		node = append(node, member{"color", oneOf(t, "color", `"0"`, `"4"`, `"#A1b2C3"`)})
	}
	node = append(node, pluginKeys(t, "z", "rotation", "fontSize", "frame", "shape", "w", "source", "from")...)
	return rapid.Permutation(node).Draw(t, "order")
}

func someEdge(t *rapid.T, id string) object {
	edge := object{{"id", quoted(id)}, {"fromNode", oneOf(t, "from", `"0"`, `"1"`)}, {"toNode", oneOf(t, "to", `"1"`, `"gone"`)}}
	for _, optional := range (object{{"fromSide", `"left"`}, {"toSide", `"top"`}, {"toEnd", `"none"`}, {"label", quoted(someWords(t))}}) {
		if rapid.Bool().Draw(t, optional.key) {
			edge = append(edge, optional)
		}
	}
	return rapid.Permutation(append(edge, pluginKeys(t, "type", "text", "from", "x", "fromFloating")...)).Draw(t, "order")
}

func someCanvas(t *rapid.T) canvasFile {
	var f canvasFile
	root := pluginKeys(t, "version", "width", "style", "background", "title")
	cut := rapid.IntRange(0, len(root)).Draw(t, "keys before the lists")
	f.before, f.after = root[:cut], root[cut:]
	for i := range rapid.IntRange(0, 4).Draw(t, "nodes") {
		f.nodes = append(f.nodes, someNode(t, fmt.Sprint(i)))
	}
	for i := range rapid.IntRange(0, 3).Draw(t, "edges") {
		f.edges = append(f.edges, someEdge(t, fmt.Sprint(oneOf(t, "an edge may have a node's id", "e", ""), i)))
	}
	return f
}
