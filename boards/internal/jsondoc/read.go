// Package jsondoc reads and writes JSON without losing key order or the spelling of values.
package jsondoc

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a file as its byte order mark says, or as UTF-8.
func Text(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", fmt.Errorf("the text cannot be decoded: %w", err)
	}
	return string(text), nil
}

// Read checks that text is one JSON value. An error names the line and column.
func Read(text string) (gjson.Result, error) {
	if !utf8.ValidString(text) {
		at := strings.IndexRune(text, utf8.RuneError)
		return gjson.Result{}, fmt.Errorf("the text is not UTF-8 at %s: save it as UTF-8", position(text, at))
	}
	if gjson.Valid(text) {
		return gjson.Parse(text), nil
	}
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(text), new(json.RawMessage)); errors.As(err, &syntax) {
		at, cause := max(0, int(syntax.Offset)-1), err.Error()
		// The library names only a character's first byte, which makes "â" of a curly quote.
		if character, size := utf8.DecodeRuneInString(text[at:]); size > 1 {
			cause = strings.Replace(cause, strconv.QuoteRune(rune(text[at])), strconv.QuoteRune(character), 1)
		}
		return gjson.Result{}, fmt.Errorf("broken JSON at %s: %s", position(text, at), cause)
	}
	return gjson.Result{}, errors.New("broken JSON")
}

func position(text string, offset int) string {
	before := text[:min(max(offset, 0), len(text))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
}

// Depth returns how deeply objects and lists nest in text, which need not be valid.
func Depth(text string) int {
	depth, deepest, quoted := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
			deepest = max(deepest, depth)
		case c == '}' || c == ']':
			depth--
		}
	}
	return deepest
}
