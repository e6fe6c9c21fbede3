package boards_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"boardshot/boards"
)

func parse(t *testing.T, document string) *boards.Board {
	t.Helper()
	board, err := boards.Parse([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func marshal(board *boards.Board) string {
	data, _ := board.MarshalJSON()
	return string(data)
}

func holding(element string) string { return `{"elements":[` + element + `]}` }

func TestUnknownKeysKeepTheirPlaceAndSpelling(t *testing.T) {
	const document = `{"app":{"z":1,"a":[1.50,12345678901234567890]},"title":"<T&>","elements":[{"mine":null,"id":"a","_id":7,"type":"Widget"}],"last":"é"}`
	if got := marshal(parse(t, document)); got != document {
		t.Errorf("got %s", got)
	}
}

func TestAFileAsPeopleSaveItReadsAsTheCleanOne(t *testing.T) {
	const clean = `{"elements":[{"id":"7","type":"sticky","x":-1.5,"width":200,"fontSize":20,"fontWeight":700,"wrap":false,"overflow":"visible","allow":["overlap"]}]}`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, document := range map[string]string{
		"BOM":    "\ufeff" + clean,
		"UTF-16": wide,
		"CRLF":   strings.ReplaceAll(clean, ",", ",\r\n\t"),
		"loose": `{"Elements":[{"ID":7,"Type":"STICKY","X":" -1.5","width":"200px","font_size":2e1,"font-weight":"Bold",` +
			`"wrap":"False","overflow":"Visible","allow":"Overlap"}],"version":9}`,
	} {
		board := parse(t, document)
		if got := marshal(board.WithVersion(0)); got != clean || board.Digest() != parse(t, clean).Digest() {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestMarkdownIsASwitchOrTheWords(t *testing.T) {
	for _, keys := range []string{`"text":"# Hi","markdown":true`, `"markdown":"# Hi"`, `"markdown":"true","text":"# Hi"`} {
		if e := parse(t, holding(`{"id":"a",`+keys+`}`)).Element("a"); e.Text != "# Hi" || !e.Markdown {
			t.Errorf("%s: got %q, %v", keys, e.Text, e.Markdown)
		}
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	var huge bytes.Buffer
	_ = png.Encode(&huge, image.NewGray(image.Rect(0, 0, 8000, 5001)))
	var nested, many []string
	for i := range 66 {
		nested = append(nested, fmt.Sprintf(`{"id":"f%d","type":"frame","frame":"f%d"}`, i, i+1))
	}
	for i := range 20_001 {
		many = append(many, fmt.Sprintf(`{"id":"%d"}`, i))
	}
	picture := func(data []byte) string {
		return holding(`{"id":"p","src":"data:image/png;base64,` + base64.StdEncoding.EncodeToString(data) + `"}`)
	}
	for _, c := range []struct {
		document, want string
		limit          bool
	}{
		{"{\n \"elements\": [\n  {\"id\": \"é\",}\n ]}", "line 3, column 14", false},
		{"{\"title\":\"caf\xe9\"}", "not UTF-8 at line 1, column 14", false},
		{`{“title”:1}`, `column 2: invalid character '“'`, false},
		{`{"nodes":[{"text":"a "b" c"}]}`, "line 1, column 23", false},
		{`{"type":"excalidraw","elements":[]}`, "an Excalidraw file", false},
		{`{"tldrawFileFormatVersion":1,"records":[]}`, "a tldraw file", false},
		{`[]`, "must be an object", false},
		{`{"items":[{"id":"a"}]}`, `no "elements" list, but one under "items"`, false},
		{`{"width":100}`, `both "width" and "height"`, false},
		{holding(`{"id":"a"},{"id":"a"}`), `element "a": duplicate "id"`, false},
		{holding(`{"type":"text"}`), `element 1: "id" is missing`, false},
		{holding(`{"id":"a","width":-5}`), `element "a": "width" must be greater than 0`, false},
		{holding(`{"id":"a","height":"1,5"}`), `element "a": "height" must be a number`, false},
		{holding(`{"id":"a","x":"NaN"}`), `"x" must be a number`, false},
		{holding(`{"id":"a","w":5}`), `has "w" but no "width"`, false},
		{holding(`{"id":"a","width":5,"Width":6}`), `"width" is given twice`, false},
		{holding(`{"id":"a","opacity":50}`), `"opacity" must be from 0 to 1`, false},
		{holding(`{"id":"a","text":"x","markdown":"y"}`), `"markdown" holds other words`, false},
		{holding(`{"id":"a","frame":"b"},{"id":"b","frame":"a"}`), `leads back`, false},
		{holding(`{"id":"a","y":1000001}`), `"y" is 1.000001e+06, past the limit`, true},
		{holding(`{"id":"a","text":"` + strings.Repeat("é", 100_001) + `"}`), "100,000 characters", true},
		{holding(strings.Join(many, ",")), "20,000 elements", true},
		{holding(strings.Join(nested, ",")), "64 levels", true},
		{`{"a":` + strings.Repeat("[", 64), "64 levels", true},
		{strings.Repeat(" ", boards.MaxBytes+1), "32 MiB", true},
		{picture(huge.Bytes()), "40 megapixels", true},
		{picture(make([]byte, boards.MaxPictureBytes+1)), "10 MiB", true},
	} {
		_, err := boards.Parse([]byte(c.document))
		var bad *boards.Error
		if !errors.As(err, &bad) || !strings.Contains(bad.Message, c.want) || bad.Limit != c.limit {
			t.Errorf("%.60s: got %v, want %q", c.document, err, c.want)
		}
	}
}

func TestBoardIDs(t *testing.T) {
	for id, good := range map[string]bool{
		"a": true, "A-z_0.9": true, strings.Repeat("a", 128): true,
		"": false, ".a": false, "a/b": false, "a\n": false, "é": false, strings.Repeat("a", 129): false,
	} {
		if got := boards.CheckID(id) == nil; got != good {
			t.Errorf("%q: accepted is %v", id, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"Title":"a","elements":[{"id":1,"type":"shape","width":"20px","markdown":"# a","allow":"x","source":{"file":"f"}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		board, err := boards.Parse(data)
		if err != nil {
			return
		}
		if again := parse(t, marshal(board)); again.Digest() != board.Digest() {
			t.Errorf("%s reads back as %s", marshal(board), marshal(again))
		}
	})
}
