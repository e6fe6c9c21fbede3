package boards

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"boardshot/boards/internal/jsondoc"
)

// Parse reads a board. Its error is an *Error.
func Parse(data []byte) (*Board, error) {
	root, err := readObject(data, maxNesting)
	if err != nil {
		return nil, err
	}
	board, err := newBoard(jsondoc.Members(root))
	if err != nil {
		return nil, err
	}
	return board, nil
}

func readObject(data []byte, nesting int) (gjson.Result, *Error) {
	if len(data) > MaxBytes {
		return gjson.Result{}, tooManyBytes()
	}
	text, err := jsondoc.Text(data)
	if err != nil {
		return gjson.Result{}, invalid("%v", err)
	}
	if strings.TrimSpace(text) == "" {
		return gjson.Result{}, invalid("it is empty, where JSON was expected")
	}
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
	if b.Elements, err = readElements(list); err != nil {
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
	return looseChoice(&b.Style, "jsoncanvas")(value)
}

func readElements(list gjson.Result) ([]*Element, *Error) {
	if list.Type == gjson.Null {
		return nil, nil
	}
	if !list.IsArray() {
		return nil, invalid(`"elements" must be a list, not %.40s`, list.Raw)
	}
	count := int(list.Get("#").Int())
	if count > maxElements {
		return nil, tooManyElements()
	}
	elements := make([]*Element, count)
	for i, value := range list.Array() {
		if !value.IsObject() {
			return nil, invalid("element %d must be an object in { }, not %.40s", i+1, value.Raw)
		}
		members := jsondoc.Members(value)
		element, err := newElement(members)
		if err != nil {
			if id := members.Get("id").String(); id != "" {
				return nil, err.within("element %.80q", id)
			}
			return nil, err.within("element %d", i+1)
		}
		elements[i] = element
	}
	return elements, nil
}
