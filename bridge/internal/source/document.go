package source

import (
	"crypto/sha256"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"boardshot/boards"
	"boardshot/bridge/internal/memo"
)

// reading spares parsing the same bytes twice.
type reading struct {
	sum   [sha256.Size]byte
	etag  string
	board *boards.Board
}

func newReadings() *memo.Cache[reading] { return memo.New[reading](64, boards.MaxBytes) }

// decode follows and drops a byte order mark.
func decode(data []byte) string {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return string(data)
	}
	return string(text)
}

// IsBlank reports whether a document holds nothing but a byte order mark and white space.
func IsBlank(document []byte) bool { return strings.TrimSpace(decode(document)) == "" }

type format int

const (
	notABoard format = iota
	native
	jsonCanvas
)

// formatOf tells a board from other JSON, which boards.Parse would take for an empty board with unknown keys.
func formatOf(text string) format {
	found := notABoard
	if root := gjson.Parse(text); root.IsObject() {
		root.ForEach(func(key, value gjson.Result) bool {
			switch name := strings.ToLower(key.Str); {
			case !isList(value):
			case name == "elements":
				found = native
			case name == "nodes", name == "edges":
				found = jsonCanvas
			}
			return found != native
		})
	}
	return found
}

// isList takes null too, as which many languages write an empty list.
func isList(value gjson.Result) bool { return value.IsArray() || value.Raw == "null" }
