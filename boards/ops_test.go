package boards_test

import (
	"encoding/json"
	"strings"
	"testing"

	"boardshot/boards"
)

func apply(board *boards.Board, ops string) (*boards.Board, error) {
	patch, err := boards.ParsePatch([]byte(`{"version":"1","ops":[` + ops + `]}`))
	if err != nil {
		return nil, err
	}
	return board.Apply(patch.Ops)
}

const pair = `{"elements":[{"id":"a","width":10,"mine":{"b":1,"a":2},"height":5},{"id":"b"}]}`

func TestOpsChangeOnlyWhatTheyName(t *testing.T) {
	before := parse(t, pair)
	after, err := apply(before, `{"op":"Update","id":"a","set":{"Width":"20","height":null,"big":{"z":12345678901234567890,"a":1}}},
		{"op":"add","element":{"id":"c"}},{"op":"update","id":"c","set":{"x":1}},{"op":"add","element":{"id":"d"}},{"op":"remove","id":"d"}`)
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"elements":[{"id":"a","width":20,"mine":{"b":1,"a":2},"big":{"z":12345678901234567890,"a":1}},{"id":"b"},{"id":"c","x":1}]}`
	if got := marshal(after); got != want {
		t.Errorf("got %s", got)
	}
	if marshal(before) != pair || after.Element("b") != before.Element("b") || after.Digest() == before.Digest() {
		t.Error("the first board must stay as it was, and share what did not change")
	}
}

func TestABadOpRefusesTheWholeList(t *testing.T) {
	board := parse(t, pair)
	for ops, want := range map[string]string{
		`{"op":"remove","id":"a"},{"op":"remove","id":"a"}`: `op 2: no element has the "id" "a"`,
		`{"op":"add","element":{"id":"b"}}`:                 `duplicate "id"`,
		`{"op":"add"}`:                                      `needs an "element"`,
		`{"op":"update","id":"a"}`:                          `needs a "set"`,
		`{"op":"update","id":"a","set":{"width":0}}`:        `element "a": "width" must be greater than 0`,
		`{"op":"update","id":"a","set":{"id":"z"}}`:         `"id" cannot be changed`,
		`{"op":"move","id":"a"}`:                            `one of add, update, remove`,
		strings.Repeat(`{"op":"remove"},`, 20_000) + `{}`:   `20,000 ops`,
	} {
		if _, err := apply(board, ops); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %q", ops, err, want)
		}
	}
	if marshal(board) != pair {
		t.Error("the board changed")
	}
}

func TestAnOpSurvivesJSON(t *testing.T) {
	const written = `{"op":"update","id":"a","set":{"gone":null,"text":"x","width":620.5}}`
	var op boards.Op
	if err := json.Unmarshal([]byte(written), &op); err != nil {
		t.Fatal(err)
	}
	if again, _ := json.Marshal(op); string(again) != written || op.Set["width"] != 620.5 {
		t.Errorf("got %s", again)
	}
}

func TestAnElementCanBeAddedBeforeAnother(t *testing.T) {
	add := func(id, before string) string {
		return `{"op":"add","element":{"id":"` + id + `"},"before":"` + before + `"}`
	}
	after, err := apply(parse(t, pair), strings.Join([]string{add("c", "b"), add("d", "b"), add("e", "c"), add("f", ""), `{"op":"remove","id":"b"}`}, ","))
	if err != nil {
		t.Fatal(err)
	}
	order := ""
	for _, element := range after.Elements {
		order += element.ID
	}
	if order != "aecdf" {
		t.Errorf("the order is %s", order)
	}
	if _, err := apply(after, add("g", "b")); err == nil || !strings.Contains(err.Error(), `"before" names "b"`) {
		t.Errorf("a missing element gives %v", err)
	}
}
