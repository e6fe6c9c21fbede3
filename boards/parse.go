package boards

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"boardshot/boards/internal/jsondoc"
)

// Parse reads a board, native or JSON Canvas. Its error is an *Error.
func Parse(data []byte) (*Board, error) {
	root, err := readRoot(data)
	if err != nil {
		return nil, err
	}
	read := newBoard
	if isCanvas(root) {
		read = readCanvas
	}
	board, err := read(root)
	if err != nil {
		return nil, err
	}
	return board, nil
}

// readRoot returns the members of a board file of either format.
func readRoot(data []byte) (jsondoc.Object, *Error) {
	text, err := readText(data)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text) == "" {
		return jsondoc.Members(gjson.Parse(emptyCanvas)), nil
	}
	if tool := foreignNote(text); tool != "" {
		return nil, notOurs(tool)
	}
	root, err := parseObject(text, maxNesting)
	if err != nil {
		return nil, err
	}
	members := jsondoc.Members(root)
	if tool := foreignTool(members); tool != "" {
		return nil, notOurs(tool)
	}
	return members, nil
}

func readText(data []byte) (string, *Error) {
	if len(data) > MaxBytes {
		return "", tooManyBytes()
	}
	text, err := jsondoc.Text(data)
	if err != nil {
		return "", invalid("%v", err)
	}
	return text, nil
}

func readObject(data []byte, nesting int) (gjson.Result, *Error) {
	text, err := readText(data)
	if err != nil {
		return gjson.Result{}, err
	}
	if strings.TrimSpace(text) == "" {
		return gjson.Result{}, invalid("it is empty, where JSON was expected")
	}
	return parseObject(text, nesting)
}

func parseObject(text string, nesting int) (gjson.Result, *Error) {
	if jsondoc.Depth(text) > nesting {
		return gjson.Result{}, pastLimit("the JSON is past the limit of %d levels of nesting", maxNesting)
	}
	root, err := jsondoc.Read(text)
	if err != nil {
		return gjson.Result{}, invalid("%v", err)
	}
	if !root.IsObject() {
		return gjson.Result{}, invalid("the JSON must be an object in { }, not %.20q", root.Raw)
	}
	return root, nil
}

func newBoard(written jsondoc.Object) (*Board, *Error) {
	b := &Board{}
	members, err := readFields(written, b.field)
	if err != nil {
		return nil, err
	}
	if (b.Width == 0) != (b.Height == 0) {
		return nil, invalid(`a fixed stage needs both "width" and "height"; give both, or neither`)
	}
	b.Version = int(members.Get("version").Int())
	list := members.Get("elements")
	if !list.Exists() {
		if i := slices.IndexFunc(members, holdsObjects); i >= 0 {
			return nil, invalid(`there is no "elements" list, but one under %.40q; is this a board?`, members[i].Key)
		}
	}
	read := func(element jsondoc.Object) (*Element, *Error) { return newElement(element, b.Style == CanvasStyle) }
	if b.Elements, err = readList(list, "element", read); err != nil {
		return nil, err
	}
	b.members = members.Merge(jsondoc.Object{{Key: "version", Value: "null"}, {Key: "elements", Value: "[]"}})
	return b, b.seal()
}

func holdsObjects(member jsondoc.Member) bool {
	return len(member.Value) > 2 && member.Value[:2] == "[{"
}

func (b *Board) field(key string) (string, field) {
	switch jsondoc.Fold(key) {
	case "title":
		return "title", words(&b.Title)
	case "background":
		return "background", words(&b.Background)
	case "width":
		return "width", size(&b.Width)
	case "height":
		return "height", size(&b.Height)
	case "style":
		return "style", b.readStyle
	case "version":
		return "version", asWritten
	case "elements":
		return "elements", asWritten
	}
	return key, nil
}

// readStyle leaves a "style" of another form alone: apps use the word for their own ends.
func (b *Board) readStyle(value gjson.Result) (string, *Error) {
	if value.Type != gjson.String {
		return value.Raw, nil
	}
	return looseChoice(&b.Style, CanvasStyle)(value)
}

func readList(list gjson.Result, noun string, read func(jsondoc.Object) (*Element, *Error)) ([]*Element, *Error) {
	if list.Type == gjson.Null {
		return nil, nil
	}
	if !list.IsArray() {
		return nil, invalid(`"%ss" must be a list, not %.40s`, noun, list.Raw)
	}
	count := int(list.Get("#").Int())
	if count > maxElements {
		return nil, tooManyElements()
	}
	elements := make([]*Element, count)
	for i, value := range list.Array() {
		if !value.IsObject() {
			return nil, invalid("%s %d must be an object in { }, not %.40s", noun, i+1, value.Raw)
		}
		members := jsondoc.Members(value)
		element, err := read(members)
		if err != nil {
			if id := members.Get("id").String(); id != "" {
				return nil, err.within("%s %.80q", noun, id)
			}
			return nil, err.within("%s %d", noun, i+1)
		}
		elements[i] = element
	}
	return elements, nil
}
