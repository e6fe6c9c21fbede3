package boards_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"boardshot/boards"
)

func update(id string, set map[string]any) boards.Op {
	return boards.Op{Op: "update", ID: id, Set: set}
}

func TestRewriteWritesAsTheFileIsWritten(t *testing.T) {
	type set = map[string]any
	for name, c := range map[string]struct {
		before, after string
		set           set
	}{
		"a value":           {`{"id":"a","x":1.50,"width":1e2}`, `{"id":"a","x":1.50,"width":20}`, set{"width": 20}},
		"not a nested key":  {`{"id":"a","my":{"x":1},"x":1}`, `{"id":"a","my":{"x":1},"x":2}`, set{"x": 2}},
		"an escaped key":    {`{"id":"a","\u0078":1}`, `{"id":"a","\u0078":2}`, set{"x": 2}},
		"a key given twice": {`{"x":1,"id":"a","X":1}`, `{"x":2,"id":"a","X":2}`, set{"x": 2}},
		"a null":            {`{"id":"a","x":null}`, `{"id":"a","x":2}`, set{"x": 2}},
		"numbers as text":   {`{"id":"a","x":"1","y":"1 px"}`, `{"id":"a","x":"2","y":"3 px"}`, set{"x": 2, "y": 3}},
		"a named weight":    {`{"id":"a","fontWeight":"bold"}`, `{"id":"a","fontWeight":400}`, set{"fontWeight": 400}},
		"a second key":      {`{"id": "a"}`, `{"id": "a", "z": 1}`, set{"z": 1}},
		"a new line":        {"{\r\n\t\"id\": \"a\"\r\n}", "{\r\n\t\"id\": \"a\",\r\n\t\"z\": 1\r\n}", set{"z": 1}},
		"Pascal case":       {`{"Id":"a","X":1}`, `{"Id":"a","X":1,"FontSize":9}`, set{"fontSize": 9}},
		"capitals":          {`{"ID":"a"}`, `{"ID":"a","FONTSIZE":9}`, set{"fontSize": 9}},
		"snake case":        {`{"id":"a","font_size":9}`, `{"id":"a","font_size":9,"to_side":"top"}`, set{"toSide": "top"}},
		"the first removed": {`{ "x": 1, "id": "a" }`, `{ "id": "a" }`, set{"x": nil}},
		"the last removed":  {`{ "id": "a", "x": 1 }`, `{ "id": "a" }`, set{"x": nil, "y": nil}},
	} {
		t.Run(name, func(t *testing.T) {
			const around = "\n " + `{"my":{"elements":[{"id":"a"}]},"elements":[{"id":"b","x":1} , %s]}` + "\n"
			got, err := boards.Rewrite(fmt.Appendf(nil, around, c.before), []boards.Op{update("a", c.set)})
			if want := fmt.Sprintf(around, c.after); err != nil || string(got) != want {
				t.Errorf("got %q, %v\nwant %q", got, err, want)
			}
		})
	}
}

func TestRewriteRefusesWhatItCannotWrite(t *testing.T) {
	for phrase, op := range map[string]boards.Op{
		"nobody": update("nobody", map[string]any{"x": 1}),
		"width":  update("a", map[string]any{"width": -1}),
	} {
		if _, err := boards.Rewrite([]byte(pair), []boards.Op{op}); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%+v: got %v, want an error with %q", op, err, phrase)
		}
	}
	file, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(`{"title":"?","elements":[{"id":"a"}]}`))
	halfAPair := bytes.Replace(file, []byte{'?', 0}, []byte{0, 0xd8}, 1)
	if _, err := boards.Rewrite(halfAPair, []boards.Op{update("a", map[string]any{"x": 1})}); err == nil || !strings.Contains(err.Error(), "UTF-8") {
		t.Errorf("a broken character: got %v", err)
	}
}

// habits is one writer's way of saving a board.
type habits struct {
	lead, colon, end, number string
	spell                    func(string) string
	encode                   func(string) []byte
}

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

func someHabits(random *rand.Rand) habits {
	utf16 := func(order unicode.Endianness) func(string) []byte {
		return func(text string) []byte {
			data, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
			return data
		}
	}
	return habits{
		lead: pick(random, "", " ", "\n    ", "\r\n\t\t"), colon: pick(random, ":", ": ", " : "), end: pick(random, "", " ", "\r\n"),
		number: pick(random, "%d", "%d.0", `"%d"`, `"%dpx"`),
		spell:  pick(random, strings.Clone, strings.ToUpper, func(key string) string { return strings.ToUpper(key[:1]) + key[1:] }),
		encode: pick(random, func(text string) []byte { return []byte(text) }, func(text string) []byte { return []byte("\ufeff" + text) },
			utf16(unicode.LittleEndian), utf16(unicode.BigEndian)),
	}
}

func (h habits) member(key, value string) string {
	return h.lead + strconv.Quote(key) + h.colon + value
}

func (h habits) save(elements [][]string) []byte {
	var objects []string
	for _, members := range elements {
		objects = append(objects, h.lead+"{"+strings.Join(members, ",")+h.end+"}")
	}
	list := h.member(h.spell("elements"), "["+strings.Join(objects, ",")+h.end+"]")
	return h.encode(h.end + "{" + h.member("app", `[ {"x" : 1} ]`) + "," + list + h.end + "}" + h.end)
}

// The expected file is saved anew from the changed values, so it shares no code with the splice.
func TestRewriteEqualsSavingTheChangedBoardTheSameWay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		h := someHabits(random)
		var before, after [][]string
		var ops []boards.Op
		for i := range 1 + random.IntN(4) {
			id := fmt.Sprint("é", i)
			kept := []string{
				h.member(h.spell("id"), strconv.Quote(id)), h.member(h.spell("text"), `"}, \"x\": 1 \\ \u00e9 🥐"`),
				h.member("my_data", `{ "width":12345678901234567890, "list":[1.0, "]"] }`),
			}
			old, next, set := slices.Clone(kept), slices.Clone(kept), map[string]any{}
			var added []string
			for _, key := range []string{"fontSize", "height", "width", "x", "y", "z"} {
				was, value := h.member(h.spell(key), fmt.Sprintf(h.number, 1+random.IntN(99))), 1+random.IntN(300)
				at := random.IntN(len(kept))
				at, atNext := slices.Index(old, kept[at]), slices.Index(next, kept[at])
				switch pick(random, "absent", "kept", "changed", "removed", "added") {
				case "kept":
					old, next = slices.Insert(old, at, was), slices.Insert(next, atNext, was)
				case "changed":
					now := h.member(h.spell(key), fmt.Sprintf(strings.TrimSuffix(h.number, ".0"), value))
					old, next, set[key] = slices.Insert(old, at, was), slices.Insert(next, atNext, now), value
				case "removed":
					old, set[key] = slices.Insert(old, at, was), nil
				case "added":
					added, set[key] = append(added, h.member(h.spell(key), strconv.Itoa(value))), value
				}
			}
			before, after, ops = append(before, old), append(after, append(next, added...)), append(ops, update(id, set))
		}
		random.Shuffle(len(ops), func(i, j int) { ops[i], ops[j] = ops[j], ops[i] })
		got, err := boards.Rewrite(h.save(before), ops)
		if err != nil || !bytes.Equal(got, h.save(after)) {
			t.Fatalf("%+v on\n%q\ngave %v\n%q\nwant\n%q", ops, h.save(before), err, got, h.save(after))
		}
		applied, err := parse(t, string(h.save(before))).Apply(ops)
		if err != nil || marshal(applied) != marshal(parse(t, string(got))) {
			t.Fatalf("%+v: the file %q is not the board that Apply gives (%v)", ops, got, err)
		}
	}
}
