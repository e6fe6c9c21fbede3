// Package options reads request bodies and tool arguments as people and models really write them.
package options

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"boardshot/boards"
)

// Decode fills the structs that into points to from one JSON object. It accepts a BOM, an empty body, keys in any case
// or with underscores, numbers and booleans as strings, one value for a list of one, and lists or objects that were
// encoded twice. It ignores nulls and unknown keys. Its errors are *boards.Error and name the key.
func Decode(data []byte, into ...any) error {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			before := data[:max(0, syntax.Offset-1)]
			return invalid("The body is not JSON: line %d, column %d: %v.",
				1+bytes.Count(before, []byte("\n")), 1+len(bytes.Runes(before[bytes.LastIndexByte(before, '\n')+1:])), err)
		}
		return invalid("The body holds a number that is too large.")
	}
	for _, target := range into {
		if err := assign(reflect.ValueOf(target).Elem(), value, ""); err != nil {
			return err
		}
	}
	return nil
}

func assign(to reflect.Value, value any, path string) error {
	if value == nil {
		return nil
	}
	switch to.Kind() {
	case reflect.Pointer:
		to.Set(reflect.New(to.Type().Elem()))
		return assign(to.Elem(), value, path)
	case reflect.Struct:
		return assignObject(to, unquoted(value), path)
	case reflect.Slice:
		list, ok := unquoted(value).([]any)
		if !ok {
			list = []any{value}
		}
		to.Set(reflect.MakeSlice(to.Type(), len(list), len(list)))
		for i, item := range list {
			if err := assign(to.Index(i), item, fmt.Sprintf("%s[%d]", path, i)); err != nil {
				return err
			}
		}
		return nil
	default:
		return assignScalar(to, value, path)
	}
}

func assignObject(to reflect.Value, value any, path string) error {
	object, ok := value.(map[string]any)
	if !ok {
		return invalid("%s must be a JSON object.", cmp.Or(path, "The body"))
	}
	keys := slices.Sorted(maps.Keys(object))
	for field, target := range to.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		fieldPath, seen := strings.TrimPrefix(path+"."+name, "."), ""
		for _, key := range keys {
			if !strings.EqualFold(strings.ReplaceAll(key, "_", ""), name) {
				continue
			}
			if seen != "" {
				return invalid("%s is given twice, as %q and %q.", fieldPath, seen, key)
			}
			seen = key
			if err := assign(target, object[key], fieldPath); err != nil {
				return err
			}
		}
	}
	return nil
}

func assignScalar(to reflect.Value, value any, path string) error {
	var text string
	switch v := value.(type) {
	case string:
		text = v
	case float64:
		text = strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		text = strconv.FormatBool(v)
	default:
		return invalid("%s must be a single value, not a list or an object.", path)
	}
	switch to.Kind() {
	case reflect.String:
		to.SetString(text)
	case reflect.Bool:
		truth, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(text)))
		if err != nil {
			return invalid("%s must be true or false, not %.40q.", path, text)
		}
		to.SetBool(truth)
	default:
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		switch {
		case err != nil || math.IsNaN(number) || math.IsInf(number, 0):
			return invalid("%s must be a number, not %.40q.", path, text)
		case to.CanFloat():
			to.SetFloat(number)
		case number != math.Trunc(number):
			return invalid("%s must be a whole number, not %.40s.", path, text)
		case math.Abs(number) > math.MaxInt32:
			return invalid("%s is too large.", path)
		default:
			to.SetInt(int64(number))
		}
	}
	return nil
}

// unquoted undoes a second JSON encoding, which some MCP clients apply to lists and objects.
func unquoted(value any) any {
	var inner any
	if text, ok := value.(string); ok && json.Unmarshal([]byte(text), &inner) == nil {
		return inner
	}
	return value
}

func invalid(format string, args ...any) error {
	return &boards.Error{Message: fmt.Sprintf(format, args...)}
}
