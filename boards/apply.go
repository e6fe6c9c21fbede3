package boards

import (
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"boardshot/boards/internal/jsondoc"
)

// Apply returns the board after ops, with its version as it was. Its error is an *Error.
func (b *Board) Apply(ops []Op) (*Board, error) {
	if len(ops) > maxOps {
		return nil, tooManyOps()
	}
	d := draft{elements: slices.Clone(b.Elements), places: maps.Clone(b.places), edited: map[int]jsondoc.Object{}, ahead: map[int][]int{}}
	d.canvas = b.Style == CanvasStyle
	for i, op := range ops {
		if err := d.apply(op); err != nil {
			return nil, err.within("op %d", i+1)
		}
	}
	for _, place := range slices.Sorted(maps.Keys(d.edited)) {
		element, err := finish(d.elements[place].ID, d.edited[place], d.canvas)
		if err != nil {
			return nil, err
		}
		d.elements[place] = element
	}
	next := *b
	next.Elements = d.inOrder()
	if err := next.seal(); err != nil {
		return nil, err
	}
	return &next, nil
}

// draft is a board under ops. An element is read once, after its last op, however many touch it.
type draft struct {
	canvas   bool
	elements []*Element
	places   map[string]int
	edited   map[int]jsondoc.Object
	// ahead holds, by place, the places of the elements that were added before it.
	ahead map[int][]int
}

func (d *draft) inOrder() []*Element {
	ordered, inserted := make([]*Element, 0, len(d.places)), map[int]bool{}
	var list func(place int)
	list = func(place int) {
		for _, earlier := range d.ahead[place] {
			inserted[earlier] = true
			list(earlier)
		}
		if d.elements[place] != nil {
			ordered = append(ordered, d.elements[place])
		}
	}
	for place := range d.elements {
		if !inserted[place] {
			list(place)
		}
	}
	return ordered
}

func (d *draft) apply(op Op) *Error {
	switch op.Op {
	case "add":
		return d.add(gjson.ParseBytes(op.Element), op.Before)
	case "update", "remove":
	default:
		return invalid(`"op" must be add, update or remove, not %.40q`, op.Op)
	}
	place, found := d.places[op.ID]
	switch {
	case !found:
		return invalid(`no element has the "id" %.80q`, op.ID)
	case op.Op == "update":
		return d.update(place, op.Set)
	}
	d.elements[place] = nil
	delete(d.places, op.ID)
	delete(d.edited, place)
	return nil
}

func (d *draft) add(value gjson.Result, before string) *Error {
	if !value.IsObject() || !gjson.Valid(value.Raw) {
		return invalid(`add needs an "element" object`)
	}
	members := jsondoc.Members(value)
	element, err := finish(members.Get("id").String(), members, d.canvas)
	if err != nil {
		return err
	}
	if _, taken := d.places[element.ID]; taken {
		return invalid(`element %.80q: duplicate "id"; update the element, or choose another id`, element.ID)
	}
	if next, found := d.places[before]; found {
		d.ahead[next] = append(d.ahead[next], len(d.elements))
	} else if before != "" {
		return invalid(`"before" names %.80q, which is not on the board`, before)
	}
	d.places[element.ID] = len(d.elements)
	d.elements = append(d.elements, element)
	return nil
}

func (d *draft) update(place int, set map[string]any) *Error {
	if set == nil {
		return invalid(`update needs a "set" object, such as {"width":620}`)
	}
	members, err := d.elements[place].changes(set)
	if err != nil {
		return err
	}
	before, edited := d.edited[place]
	if !edited {
		before = d.elements[place].members
	}
	d.edited[place] = before.Merge(members)
	return nil
}
