package source

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"boardshot/boards"
)

// toNative rewrites an app's valid JSON in our names. Keys that the map does not name pass as they are.
func (m *fieldMap) toNative(text string) (string, error) {
	root := gjson.Parse(text)
	if m.Envelope != "" {
		root = at(root, m.Envelope)
	}
	listName := cmp.Or(m.Elements, "elements")
	list := at(root, listName)
	if !isList(list) {
		if m.Elements == "" && formatOf(root.Raw) != notABoard {
			return root.Raw, nil
		}
		return "", noList(strconv.Quote(strings.TrimPrefix(m.Envelope+"."+listName, ".")))
	}
	typeKey, mapped := m.Keys.theirs("type")
	if !mapped {
		typeKey = "type"
	}
	var elements []string
	for _, element := range list.Array() {
		elements = append(elements, m.element(element, m.ourType(at(element, typeKey).String())))
	}
	if m.Connectors != "" {
		for _, connector := range at(root, m.Connectors).Array() {
			elements = append(elements, m.element(connector, boards.Connector))
		}
	}
	members := m.rename(root, m.Board, func(key string) bool {
		return strings.EqualFold(key, "elements") || key == firstStep(listName) || key == firstStep(m.Connectors)
	})
	return "{" + strings.Join(append(members, `"elements":[`+strings.Join(elements, ",")+"]"), ",") + "}", nil
}

func (m *fieldMap) element(written gjson.Result, kind string) string {
	if !written.IsObject() {
		return written.Raw // for boards.Parse to refuse
	}
	members := m.rename(written, m.keysOf(kind), func(key string) bool { return strings.EqualFold(key, "type") })
	if kind != "" {
		members = slices.Insert(members, min(1, len(members)), `"type":`+quote(kind))
	}
	return "{" + strings.Join(members, ",") + "}"
}

// rename returns an object's members as JSON, those that keys names first. drop is asked about the keys that come out.
func (m *fieldMap) rename(object gjson.Result, keys names, drop func(key string) bool) []string {
	var members []string
	taken := map[string]bool{}
	for _, theirs := range slices.Sorted(maps.Keys(keys)) {
		// Where an app has an object, as in "font.size", we may have a key of the same name.
		taken[strings.ToLower(firstStep(theirs))] = true
		if value := at(object, theirs); value.Exists() && !drop(keys[theirs]) {
			taken[strings.ToLower(keys[theirs])] = true
			members = append(members, quote(keys[theirs])+":"+value.Raw)
		}
	}
	object.ForEach(func(key, value gjson.Result) bool {
		if _, mapped := keys[key.Str]; !mapped && !taken[strings.ToLower(key.Str)] && !drop(key.Str) && !slices.Contains(m.Ignore, key.Str) {
			members = append(members, key.Raw+":"+value.Raw)
		}
		return true
	})
	return members
}

// toApp rewrites ops in the app's names. It leaves out a key for which the app has none.
func (m *fieldMap) toApp(board *boards.Board, ops []boards.Op) []boards.Op {
	var translated []boards.Op
	for _, op := range ops {
		switch element := board.Element(op.ID); {
		case op.Op == "update" && element != nil:
			if op.Set = m.inAppNames(op.Set, element.Type); len(op.Set) == 0 {
				continue
			}
		case op.Op == "add":
			added, _ := gjson.ParseBytes(op.Element).Value().(map[string]any)
			kind, _ := added["type"].(string)
			op.Element, _ = json.Marshal(m.inAppNames(added, kind)) // it has just been JSON
		}
		translated = append(translated, op)
	}
	return translated
}

func (m *fieldMap) inAppNames(values map[string]any, kind string) map[string]any {
	keys, renamed := m.keysOf(kind), map[string]any{}
	for ours, value := range values {
		if name, isName := value.(string); isName && ours == "type" {
			theirs, _ := m.Types.theirs(name)
			value = cmp.Or(theirs, name)
		}
		if theirs, mapped := keys.theirs(ours); mapped {
			renamed[theirs] = value
		} else if !keys.uses(ours) && !slices.Contains(m.Ignore, ours) {
			renamed[ours] = value
		}
	}
	return renamed
}

// uses reports whether the app has a meaning of its own for a key.
func (n names) uses(key string) bool {
	for theirs := range n {
		if strings.EqualFold(firstStep(theirs), key) {
			return true
		}
	}
	return false
}

// at follows a path in which nothing but the dots has a meaning.
func at(value gjson.Result, path string) gjson.Result {
	for step := range strings.SplitSeq(path, ".") {
		value = value.Get(gjson.Escape(step))
	}
	return value
}

func firstStep(path string) string {
	step, _, _ := strings.Cut(path, ".")
	return step
}

func quote(text string) string { return string(gjson.AppendJSONString(nil, text)) }
