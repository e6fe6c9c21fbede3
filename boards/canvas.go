package boards

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"boardshot/boards/internal/jsondoc"
)

// CanvasStyle is the Style of a board that draws as Obsidian does, from the keys that JSON Canvas has and no others.
const CanvasStyle = "jsoncanvas"

// The element types that only a board in CanvasStyle has.
const (
	File = "file"
	Link = "link"
)

// escape stands before a key, type or id of a JSON Canvas file to which the native form would give another meaning.
const escape = "jsoncanvas:"

// canvasType returns the type that stands for a written one in CanvasStyle.
func canvasType(members jsondoc.Object) string {
	written := members.Get("type").String()
	switch kind := strings.ToLower(strings.TrimSpace(written)); kind {
	case Text, File, Link, Frame, Connector:
		return kind
	case Sticky, Shape:
		return Text
	case "group":
		return Frame
	case Image:
		if src := members.Get("src").String(); IsDataURI(src) || strings.Contains(src, "://") {
			return Link
		}
		return File
	}
	return written
}

// asCanvas gives an element the type, and a picture the key, that CanvasStyle has for it.
func asCanvas(written jsondoc.Object) (members jsondoc.Object, kind string) {
	kind, members = canvasType(written), slices.Clone(written)
	picture := strings.EqualFold(strings.TrimSpace(written.Get("type").Str), Image)
	for i, member := range members {
		switch key := jsondoc.Fold(member.Key); {
		case key == "type" && gjson.Parse(member.Value).Type == gjson.String && canvasType(written[i:]) == kind, key == "type" && picture:
			members[i].Value = jsondoc.Quote(kind)
		case key == "src" && picture && kind == File:
			members[i].Key = "file"
		case key == "src" && picture:
			members[i].Key = "url"
		}
	}
	return members, kind
}

// canvasField is field for CanvasStyle. It takes the names of both formats, since ops may be written in either.
func (e *Element) canvasField(key string) (string, field) {
	folded := jsondoc.Fold(key)
	switch {
	case folded == "id", folded == "color":
		return e.nativeField(key)
	case folded == "type":
		return "type", words(new(string))
	case key == "source":
		return key, e.readSource
	case key == "allow":
		return key, e.readWaivers
	case e.Type == Connector:
		return e.edgeField(key)
	case folded == "x", folded == "y", folded == "width", folded == "height":
		return e.nativeField(key)
	}
	switch e.Type + " " + folded {
	case "file file":
		return "file", words(&e.File)
	case "file subpath":
		return "subpath", words(&e.Subpath)
	case "link url":
		return "url", words(&e.URL)
	case "frame label":
		return e.nativeField("text")
	case "frame background":
		return "background", words(&e.File)
	case "frame backgroundstyle":
		return "backgroundStyle", looseChoice(&e.BackgroundStyle, "cover", "ratio", "repeat")
	}
	if folded == "text" && e.Type != File && e.Type != Link {
		return e.nativeField(key)
	}
	return key, nil
}

func (e *Element) edgeField(key string) (string, field) {
	switch folded := jsondoc.Fold(key); folded {
	case "label":
		return e.nativeField("text")
	case "fromnode", "tonode":
		return e.nativeField(strings.TrimSuffix(folded, "node"))
	case "text", "from", "to", "fromside", "toside", "fromend", "toend":
		return e.nativeField(key)
	}
	return key, nil
}

// readWaivers leaves an "allow" of another form alone: in JSON Canvas it may be a plugin's.
func (e *Element) readWaivers(value gjson.Result) (string, *Error) {
	if _, err := names(&e.Allow)(value); err != nil {
		e.Allow = nil
	}
	return value.Raw, nil
}

// settleCanvas fills in what CanvasStyle fixes: a card never grows, and edges run under all nodes.
func (e *Element) settleCanvas() {
	e.Markdown = e.Type == Text
	switch e.Type {
	case Connector:
		e.Z = -1
	case Text:
		e.Restyled = namesClasses(e.Text)
		e.Width, e.Height = cmp.Or(e.Width, 250), cmp.Or(e.Height, 60)
	default:
		e.Width, e.Height = cmp.Or(e.Width, 400), cmp.Or(e.Height, 400)
	}
}

// canvasKey returns what a JSON Canvas file calls a key of the native form.
func canvasKey(kind, key string) string {
	switch {
	case key == "text" && (kind == Frame || kind == Connector):
		return "label"
	case kind == Connector && (key == "from" || key == "to"):
		return key + "Node"
	}
	return strings.TrimPrefix(key, escape)
}

// escaped returns a key of a node or edge as the native form holds it.
func escaped(kind, key string) string {
	folded := jsondoc.Fold(key)
	taken := folded == "text" && kind == Frame || kind == Connector && slices.Contains([]string{"text", "from", "to", "type"}, folded)
	if taken || strings.HasPrefix(key, escape) {
		return escape + key
	}
	return key
}
