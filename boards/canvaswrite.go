package boards

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/colornames"

	"boardshot/boards/internal/jsondoc"
)

// JSONCanvas returns the board as a JSON Canvas file, laid out as Obsidian saves one. Its error is an *Error.
func (b *Board) JSONCanvas() ([]byte, error) {
	var nodes, edges []string
	for _, e := range slices.SortedStableFunc(slices.Values(b.Elements), func(x, y *Element) int { return cmp.Compare(x.Z, y.Z) }) {
		if !e.Canvas {
			if e.Type == Connector && (!b.isNode(e.From) || !b.isNode(e.To)) {
				continue // it is not drawn, and an edge must have both ends
			}
			converted, err := newElement(e.converted(), true)
			if err != nil {
				return nil, err.within("element %.80q", e.ID)
			}
			e = converted
		}
		if e.Type == Connector {
			edges = append(edges, e.inCanvas().String())
		} else {
			nodes = append(nodes, e.inCanvas().String())
		}
	}
	var lines []string
	for _, member := range b.members {
		switch folded := jsondoc.Fold(member.Key); {
		case member.Key == "elements":
			lines = append(lines, `"nodes":`+linesOf(nodes), `"edges":`+linesOf(edges))
		case member.Key == "style" && b.Style == CanvasStyle, folded == "nodes", folded == "edges":
		default:
			lines = append(lines, jsondoc.Quote(strings.TrimPrefix(member.Key, escape))+":"+member.Value)
		}
	}
	return []byte("{\n\t" + strings.Join(lines, ",\n\t") + "\n}"), nil
}

func (b *Board) isNode(id string) bool {
	e := b.Element(id)
	return e != nil && e.Type != Connector
}

func linesOf(objects []string) string {
	if len(objects) == 0 {
		return "[]"
	}
	return "[\n\t\t" + strings.Join(objects, ",\n\t\t") + "\n\t]"
}

// inCanvas returns an element in CanvasStyle as a node or an edge, with the keys that the format requires.
func (e *Element) inCanvas() jsondoc.Object {
	var set jsondoc.Object
	put := func(key, value string) { set = append(set, jsondoc.Member{Key: key, Value: value}) }
	if e.Type == Connector {
		put("id", jsondoc.Quote(strings.TrimPrefix(e.ID, escape)))
		put("type", "null")
	} else {
		put("x", wholeNumber(e.X))
		put("y", wholeNumber(e.Y))
		put("width", wholeNumber(max(1, e.Width)))
		put("height", wholeNumber(max(1, e.Height)))
	}
	switch e.Type {
	case Connector, "":
	case Frame:
		put("type", `"group"`)
	case Text:
		put("text", jsondoc.Quote(e.Text))
	case File:
		put("file", jsondoc.Quote(e.File))
	case Link:
		put("url", jsondoc.Quote(e.URL))
	default:
		put("type", jsondoc.Quote(strings.TrimPrefix(e.Type, escape)))
	}
	members := e.members.Merge(set)
	for i, member := range members {
		members[i].Key = canvasKey(e.Type, member.Key)
	}
	return members
}

func wholeNumber(number float64) string { return strconv.Itoa(int(math.Round(number))) }

// converted returns a native element's members as CanvasStyle reads them. Keys that it does not know stay, undrawn.
func (e *Element) converted() jsondoc.Object {
	set := jsondoc.Object{{Key: "markdown", Value: "null"}, {Key: "z", Value: "null"}, {Key: "color", Value: "null"}}
	put := func(key, value string) { set = append(set, jsondoc.Member{Key: key, Value: value}) }
	if accent := cmp.Or(hexColor(e.Stroke), hexColor(e.Fill)); accent != "" {
		set[2].Value = jsondoc.Quote(accent)
	}
	if !e.HasKnownType() {
		put("type", jsondoc.Quote(Text))
	}
	if e.Text != "" {
		put("text", jsondoc.Quote(e.Text))
	}
	if e.Type != Connector {
		width, height := e.nominalSize()
		put("width", wholeNumber(max(1, width)))
		put("height", wholeNumber(max(1, height)))
	}
	members := e.members.Merge(set)
	// An app's own "label" or "file" would take on the meaning that JSON Canvas gives it.
	blank := Element{Type: canvasType(members), Canvas: true}
	return slices.DeleteFunc(members, func(member jsondoc.Member) bool {
		_, native := blank.nativeField(member.Key)
		_, canvas := blank.canvasField(member.Key)
		return canvas != nil && (native == nil || member.Value == "null" || member.Value == `""` && member.Key != "text")
	})
}

// nominalSize gives an element that grows a generous size, since a node must have one and no browser is at hand.
func (e *Element) nominalSize() (width, height float64) {
	if e.Type == Frame || e.Type == Image {
		return cmp.Or(e.Width, 400), cmp.Or(e.Height, 300)
	}
	width, lines := cmp.Or(e.Width, 250), 0.0
	for line := range strings.SplitSeq(e.Text, "\n") {
		lines += max(1, math.Ceil(float64(5*len(line)+5*utf8.RuneCountInString(line))/max(16, width-34)))
	}
	return width, cmp.Or(e.Height, min(MaxCoordinate, 36+24*lines))
}

// hexColor returns a colour as #rrggbb, or "" if it is clear or written as a function.
func hexColor(written string) string {
	color := Color(written)
	if named, found := colornames.Map[color]; found {
		return fmt.Sprintf("#%02x%02x%02x", named.R, named.G, named.B)
	}
	switch {
	case !strings.HasPrefix(color, "#"):
		return ""
	case len(color) >= 7:
		return color[:7]
	}
	return string([]byte{'#', color[1], color[1], color[2], color[2], color[3], color[3]})
}
