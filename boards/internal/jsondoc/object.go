package jsondoc

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
)

// Member is a key with the compact JSON of its value.
type Member struct{ Key, Value string }

// Object is a JSON object in its written order.
type Object []Member

// Members returns the members of a parsed object.
func Members(object gjson.Result) Object {
	members := make(Object, 0, 10)
	object.ForEach(func(key, value gjson.Result) bool {
		raw := value.Raw
		if value.Type == gjson.JSON {
			raw = string(pretty.Ugly([]byte(raw)))
		}
		members = append(members, Member{key.Str, raw})
		return true
	})
	return members
}

// Fold makes "fontSize", "FontSize", "font_size" and "font-size" one key. "_id" stays apart from "id".
func Fold(key string) string {
	if len(key) > 2 && strings.ContainsAny(key[1:len(key)-1], "_-") {
		key = key[:1] + strings.NewReplacer("_", "", "-", "").Replace(key[1:len(key)-1]) + key[len(key)-1:]
	}
	return strings.ToLower(key)
}

// Get returns the value of key in any letter case.
func (o Object) Get(key string) gjson.Result {
	folded := Fold(key)
	for _, member := range o {
		if Fold(member.Key) == folded {
			return gjson.Parse(member.Value)
		}
	}
	return gjson.Result{}
}

// Merge returns o with changes made: a key keeps its place, a new one goes last, and null removes one.
func (o Object) Merge(changes Object) Object {
	merged := slices.Clone(o)
	places := make(map[string]int, len(o))
	for i, member := range o {
		places[member.Key] = i
	}
	for _, change := range changes {
		if i, found := places[change.Key]; found {
			merged[i] = change
			if change.Value == "null" {
				merged[i].Value = ""
			}
		} else if change.Value != "null" {
			places[change.Key] = len(merged)
			merged = append(merged, change)
		}
	}
	return slices.DeleteFunc(merged, func(member Member) bool { return member.Value == "" })
}

// Diff returns the changes that Merge needs to make next of o.
func (o Object) Diff(next Object) Object {
	values := make(map[string]string, len(o))
	for _, member := range o {
		values[member.Key] = member.Value
	}
	var changes Object
	kept := make(map[string]string, len(next))
	for _, member := range next {
		kept[member.Key] = member.Value
	}
	for _, member := range next {
		if kept[member.Key] != values[member.Key] {
			changes = append(changes, member)
		}
	}
	for _, member := range o {
		if kept[member.Key] == "" {
			changes = append(changes, Member{member.Key, "null"})
		}
	}
	return changes
}

// String returns the object as compact JSON.
func (o Object) String() string {
	var out strings.Builder
	out.WriteByte('{')
	for i, member := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString(Quote(member.Key))
		out.WriteByte(':')
		out.WriteString(member.Value)
	}
	out.WriteByte('}')
	return out.String()
}

// Quote returns text as a JSON string.
func Quote(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		return `"` + text + `"`
	}
	quoted, _ := Encode(text) // a string always encodes
	return quoted
}

// Encode returns value as compact JSON, with "<" and "&" left readable.
func Encode(value any) (string, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	return strings.TrimSuffix(out.String(), "\n"), nil
}
