package boards

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"boardshot/boards/internal/jsondoc"
)

// Op is one change to a board: "add" an Element, "update" the keys in Set (nil removes one), or "remove".
type Op struct {
	Op      string          `json:"op"`
	ID      string          `json:"id,omitempty"`
	Set     map[string]any  `json:"set,omitempty"`
	Element json.RawMessage `json:"element,omitempty"`
	// Before puts an added element ahead of another in the file, and so under it. By default it goes last.
	Before string `json:"before,omitempty"`
}

// Patch is a list of ops, and the version that they were written against (0 if it is not given).
type Patch struct {
	Version int  `json:"version,omitempty"`
	Ops     []Op `json:"ops"`
}

// ParsePatch reads {"version":N,"ops":[…]}. Its error is an *Error.
func ParsePatch(data []byte) (Patch, error) {
	root, err := readObject(data, maxNesting+1) // an element lies one level deeper in an op than in a board
	if err != nil {
		return Patch{}, err
	}
	members := jsondoc.Members(root)
	var version float64
	if value := members.Get("version"); value.Type != gjson.Null {
		if _, err := anyNumber(&version)(value); err != nil || version < 0 || version != float64(int32(version)) {
			return Patch{}, invalid(`"version" must be a whole number, not %.40s`, value.Raw)
		}
	}
	list := members.Get("ops")
	if !list.IsArray() {
		return Patch{}, invalid(`"ops" must be a list, such as [{"op":"remove","id":"title"}]`)
	}
	count := int(list.Get("#").Int())
	if count > maxOps {
		return Patch{}, tooManyOps()
	}
	patch := Patch{Version: int(version), Ops: make([]Op, count)}
	for i, value := range list.Array() {
		if err := patch.Ops[i].read(value); err != nil {
			return Patch{}, err.within("op %d", i+1)
		}
	}
	return patch, nil
}

func tooManyOps() *Error { return pastLimit("the patch is past the limit of 20,000 ops; split it") }

// UnmarshalJSON keeps nested values and long numbers as they were written.
func (o *Op) UnmarshalJSON(data []byte) error {
	if err := o.read(gjson.ParseBytes(data)); err != nil {
		return err
	}
	return nil
}

func (o *Op) read(value gjson.Result) *Error {
	if !value.IsObject() {
		return invalid("an op must be an object in { }, not %.40s", value.Raw)
	}
	*o = Op{}
	members, err := readFields(jsondoc.Members(value), func(key string) (string, field) {
		switch jsondoc.Fold(key) {
		case "op":
			return "op", choice(&o.Op, "add", "update", "remove")
		case "id":
			return "id", words(&o.ID)
		case "before":
			return "before", words(&o.Before)
		}
		return key, nil
	})
	if err != nil {
		return err
	}
	if element := members.Get("element"); element.Type != gjson.Null {
		o.Element = json.RawMessage(element.Raw)
	}
	if set := members.Get("set"); set.IsObject() {
		o.Set = map[string]any{}
		for _, member := range jsondoc.Members(set) {
			o.Set[member.Key] = plainValue(gjson.Parse(member.Value))
		}
	}
	return nil
}

func plainValue(value gjson.Result) any {
	if value.Type == gjson.JSON || value.Type == gjson.Number && strconv.FormatFloat(value.Num, 'f', -1, 64) != value.Raw {
		return json.RawMessage(value.Raw)
	}
	return value.Value()
}

// changes returns the keys to set under their clean names, in a fixed order.
func (e *Element) changes(set map[string]any) (jsondoc.Object, *Error) {
	members := make(jsondoc.Object, 0, len(set))
	for _, key := range slices.Sorted(maps.Keys(set)) {
		value, err := jsondoc.Encode(set[key])
		if err != nil {
			return nil, invalid("%.40q cannot be written as JSON: %v", key, err)
		}
		name, _ := e.name(key)
		members = append(members, jsondoc.Member{Key: name, Value: value})
	}
	return members, nil
}

// With returns the element with the keys in set changed. Its error is an *Error.
func (e *Element) With(set map[string]any) (*Element, error) {
	members, err := e.changes(set)
	if err != nil {
		return nil, err
	}
	changed, err := finish(e.ID, e.members.Merge(members), e.Canvas)
	if err != nil {
		return nil, err
	}
	if changed.Reference() == e.Reference() {
		changed = changed.attach(e.Attachment)
	}
	return changed, nil
}

// finish turns edited members into the element that must still have this id.
func finish(id string, members jsondoc.Object, canvas bool) (*Element, *Error) {
	element, err := newElement(members, canvas)
	switch {
	case err != nil:
	case element.ID != id:
		err = invalid(`"id" cannot be changed; remove the element and add it anew`)
	case jsondoc.Depth(element.json) > maxNesting-2:
		err = pastLimit("it is past the limit of %d levels of nesting", maxNesting)
	default:
		return element, nil
	}
	return nil, err.within("element %.80q", id)
}
