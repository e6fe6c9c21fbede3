package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// resemblesBoard picks a folder's boards, sound or broken, from its other .json files.
func resemblesBoard(data []byte) bool {
	root, valid := readJSON(data)
	if !valid {
		return regexp.MustCompile(`(?i)\b(elements|nodes)["']?\s*:\s*\[`).MatchString(root.Raw)
	}
	// Graph libraries have lists of these names too, but keep an item's place one level down, or nowhere.
	elements := member(root, "elements")
	return elements.IsArray() && !elements.Get("0").Exists() ||
		anyItemHas(elements, "x", "type", "text") || anyItemHas(member(root, "nodes"), "x") && anyItemHas(member(root, "nodes"), "type")
}

// isUnrelated reports an object that has keys, but none of a board's. It would be read as an empty board, and pass.
func isUnrelated(data []byte) bool {
	root, valid := readJSON(data)
	return valid && root.IsObject() && len(root.Map()) > 0 &&
		!member(root, "elements", "nodes", "edges", "title", "background", "width").Exists()
}

func readJSON(data []byte) (root gjson.Result, valid bool) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !json.Valid(text) {
		return gjson.Result{Raw: string(text)}, false
	}
	return gjson.ParseBytes(text), true
}

// member returns the first value under one of the keys, in any letter case.
func member(object gjson.Result, keys ...string) (found gjson.Result) {
	object.ForEach(func(key, value gjson.Result) bool {
		if slices.Contains(keys, strings.ToLower(key.Str)) {
			found = value
		}
		return !found.Exists()
	})
	return found
}

func anyItemHas(list gjson.Result, keys ...string) (has bool) {
	list.ForEach(func(_, item gjson.Result) bool {
		has = member(item, keys...).Exists()
		return !has
	})
	return has
}
