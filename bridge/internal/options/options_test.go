package options

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"boardshot/boards/geom"
)

type sample struct {
	Focus    []string   `json:"focus,omitempty"`
	Region   *geom.Rect `json:"region"`
	MaxWidth int        `json:"maxWidth"`
	Force    bool       `json:"force"`
}

func TestEverySpellingGivesTheSameOptions(t *testing.T) {
	want := sample{Focus: []string{"7"}, Region: &geom.Rect{X: 1.5}, MaxWidth: 400, Force: true}
	for _, body := range []string{
		`{"focus":["7"],"region":{"x":1.5},"maxWidth":400,"force":true}`,
		"\ufeff{\"FOCUS\":7,\r\n\"Region\":{\"X\":\"1.5\",\"y\":null},\"max_width\":\" 400\",\"force\":\"True\",\"other\":[]}\r\n",
		`{"focus":"[\"7\"]","region":"{\"x\":1.5}","maxWidth":400.0,"force":1}`,
		`{"focus":"7","region":{"x":1.5},"maxWidth":4e2,"force":true}`,
	} {
		var got sample
		if err := Decode([]byte(body), &got); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%s: %+v, %v", body, got, err)
		}
	}
	for _, body := range []string{"", " \n", "\ufeff", "null", "{}", `{"region":null}`} {
		var got sample
		if err := Decode([]byte(body), &got); err != nil || !cmp.Equal(got, sample{}) {
			t.Errorf("%q: %+v, %v", body, got, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for body, want := range map[string]string{
		"{\n  \"force\": yes}":         "line 2, column 12",
		`[]`:                           "The body must be a JSON object",
		`{"maxWidth":"wide"}`:          `maxWidth must be a number, not "wide"`,
		`{"maxWidth":1.5}`:             "maxWidth must be a whole number",
		`{"maxWidth":1e30}`:            "maxWidth is too large",
		`{"maxWidth":1e999}`:           "too large",
		`{"region":{"x":"NaN"}}`:       "region.x must be a number",
		`{"region":[1,2,3,4]}`:         "region must be a JSON object",
		`{"focus":[{}]}`:               "focus[0] must be a single value",
		`{"force":"maybe"}`:            "force must be true or false",
		`{"force":true,"Force":false}`: "given twice",
	} {
		if err := Decode([]byte(body), &sample{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
	}
}
