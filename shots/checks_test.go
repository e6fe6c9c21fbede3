package shots_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"boardshot/shots"
)

// drawn returns a 200 × 200 picture as a data URI.
func drawn(paint func(x, y int) color.NRGBA) string {
	picture := image.NewNRGBA(image.Rect(0, 0, 200, 200))
	for i := range 200 * 200 {
		picture.SetNRGBA(i%200, i/200, paint(i%200, i/200))
	}
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(out.Bytes())
}

func where(inside func(x, y int) bool, in, out color.NRGBA) string {
	return drawn(func(x, y int) color.NRGBA {
		if inside(x, y) {
			return in
		}
		return out
	})
}

// el writes an element: its id, type and box, and then any other keys as JSON.
func el(id, kind string, x, y, width, height float64, more ...string) string {
	keys := fmt.Sprintf(`"id":%q,"type":%q,"x":%g,"y":%g`, id, kind, x, y)
	if width > 0 {
		keys += fmt.Sprintf(`,"width":%g`, width)
	}
	if height > 0 {
		keys += fmt.Sprintf(`,"height":%g`, height)
	}
	return "{" + strings.Join(append([]string{keys}, more...), ",") + "}"
}

func link(id, from, to string, more ...string) string {
	return "{" + strings.Join(append([]string{fmt.Sprintf(`"id":%q,"type":"connector","from":%q,"to":%q`, id, from, to)}, more...), ",") + "}"
}

func boardOf(elements ...string) string { return `{"elements":[` + strings.Join(elements, ",") + `]}` }

func fixedBoardOf(elements ...string) string {
	return `{"width":600,"height":400,` + boardOf(elements...)[1:]
}

const longWords = `"text":"Call the flour supplier before Friday, confirm the oven delivery slot and renew the street permit"`

func TestChecksJudgeWhatIsDrawn(t *testing.T) {
	black, white, red := color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}, color.NRGBA{200, 40, 40, 255}
	src := func(uri string) string { return `"src":"` + uri + `"` }
	ring := src(where(func(x, y int) bool { return min(x, y, 199-x, 199-y) < 10 }, red, color.NRGBA{}))
	disc := src(where(func(x, y int) bool { return (x-100)*(x-100)+(y-100)*(y-100) < 100*100 }, red, color.NRGBA{}))
	terminal := src(where(func(x, y int) bool { return y%20 == 0 && x%3 == 0 }, white, black))
	stripes := src(where(func(x, _ int) bool { return x%40 < 20 }, white, black))
	camera := newCamera(t, shots.Config{})
	for name, c := range map[string]struct{ board, want string }{
		"an ellipsis that was asked for":    {boardOf(el("a", "sticky", 0, 0, 160, 70, longWords, `"overflow":"ellipsis"`), el("b", "text", 0, 90, 160, 24, longWords, `"overflow":"ellipsis","wrap":false`)), ""},
		"an ellipsis in too low a box":      {boardOf(el("a", "text", 0, 0, 160, 9, longWords, `"overflow":"ellipsis"`)), "clipped:a"},
		"a line box cut, but no ink":        {boardOf(el("a", "text", 0, 0, 300, 42, `"text":"MENU","fontSize":40`)), ""},
		"descenders cut":                    {boardOf(el("a", "text", 0, 0, 300, 42, `"text":"gypsy","fontSize":40`)), "clipped:a"},
		"side bearings and stacked accents": {boardOf(el("a", "text", 0, 0, 500, 0, `"markdown":"*jf* Ễ ที่","fontSize":72,"font":"serif"`)), ""},
		"trailing spaces":                   {boardOf(el("a", "sticky", 0, 0, 120, 50, `"text":"Menu                              "`)), ""},
		"right to left":                     {boardOf(el("a", "text", 0, 0, 80, 30, `"text":"שלום עולם זהו טקסט ארוך","wrap":false`)), "clipped:a"},
		"Markdown too tall":                 {boardOf(el("a", "sticky", 0, 0, 200, 80, `"markdown":"# Plan\n- one\n- two\n- three"`)), "clipped:a"},
		"a card on bullets alone":           {boardOf(el("a", "text", 0, 0, 200, 0, `"markdown":"- one\n- two"`), el("b", "sticky", -86, -10, 100, 80)), "covered:a:b"},
		"a card on numbers alone":           {boardOf(el("a", "text", 0, 0, 200, 0, `"markdown":"1. one\n2. two"`), el("b", "sticky", -86, -10, 100, 80)), "covered:a:b"},
		"a card on tick boxes alone":        {boardOf(el("a", "text", 0, 0, 200, 0, `"markdown":"- [x] one\n- [ ] two"`), el("b", "sticky", -86, -10, 100, 80)), "covered:a:b"},
		"a card beside bullets":             {boardOf(el("a", "text", 0, 0, 200, 0, `"markdown":"- one\n- two"`), el("b", "sticky", -96, -10, 100, 80)), ""},
		"a very long text":                  {boardOf(el("a", "sticky", 0, 0, 600, 80, `"text":"`+strings.Repeat("flour ", 16_000)+`"`)), "clipped:a"},
		"cut by the stage":                  {fixedBoardOf(el("a", "sticky", 540, 20, 200, 80, `"text":"Renew the permit"`)), "clipped:a"},
		"over the stage's edge, words in":   {fixedBoardOf(el("a", "sticky", 500, 20, 200, 80, `"text":"Menu"`)), "outside:a"},
		"an empty box over the edge":        {fixedBoardOf(el("a", "text", 400, 20, 900, 80, `"text":"Menu"`)), ""},
		"a member far from its frame":       {boardOf(el("f", "frame", 0, 0, 300, 200), el("a", "text", 500, 0, 99, 30, `"text":"Lost","frame":"f"`)), "outside:a:f"},
		"words in a diamond's corners":      {boardOf(el("a", "shape", 0, 0, 180, 120, longWords, `"shape":"diamond","fontSize":13`)), "spills:a"},
		"words in an ellipse's corners":     {boardOf(el("a", "shape", 0, 0, 200, 116, longWords, `"shape":"ellipse"`)), "spills:a"},
		"bare words past their box":         {boardOf(el("a", "text", 0, 0, 60, 20, longWords, `"overflow":"visible"`)), ""},
		"ellipses whose boxes meet":         {boardOf(el("a", "shape", 0, 0, 200, 200, `"shape":"ellipse"`), el("b", "shape", 160, 160, 200, 200, `"shape":"ellipse"`)), ""},
		"cells that share a border":         {boardOf(el("a", "shape", 0, 0, 100, 50), el("b", "shape", 99, 0, 100, 50), el("c", "shape", 0, 50, 100, 50)), ""},
		"a header flush in its panel":       {boardOf(el("a", "shape", 0, 0, 300, 200), el("b", "sticky", 0, 0, 300, 50, `"text":"Head"`)), ""},
		"a card on a card":                  {boardOf(el("a", "sticky", 0, 0, 200, 100), el("b", "sticky", 0, 0, 200, 100)), "covered:a:b"},
		"a card on a frame's label":         {boardOf(el("f", "frame", 0, 0, 300, 200, `"text":"Week 1"`), el("b", "sticky", 0, -70, 200, 60)), "covered:f:b"},
		"an outline through words":          {boardOf(el("a", "shape", 0, 0, 100, 100), el("b", "text", 60, 40, 200, 30, `"text":"Opening hours"`)), "overlap:a:b"},
		"a highlighter":                     {boardOf(el("a", "text", 10, 10, 200, 30, `"text":"Menu"`), el("b", "shape", 0, 0, 99, 40, `"fill":"#ff04","stroke":"none"`)), ""},
		"a veil":                            {boardOf(el("a", "text", 10, 10, 200, 30, `"text":"Menu"`), el("b", "shape", 0, 0, 99, 40, `"opacity":0.6`)), "contrast:a"},
		"hidden on purpose":                 {boardOf(el("a", "sticky", 0, 0, 200, 100, `"text":"Menu"`), el("b", "sticky", 5, 5, 99, 9, longWords, `"opacity":0`)), ""},
		"faded words":                       {boardOf(el("a", "sticky", 0, 0, 200, 100, `"text":"Menu","opacity":0.3`)), "contrast:a"},
		"emoji have no one colour":          {boardOf(el("a", "sticky", 0, 0, 200, 100, `"text":"🥐 ❤️ 🇫🇷 1️⃣","fill":"#111"`)), ""},
		"small words on a huge board":       {boardOf(el("a", "text", 0, 0, 99, 20, `"text":"Menu","fontSize":11,"color":"#767676"`), el("b", "text", 9e4, 9e4, 99, 20, `"text":"Menu","color":"#777"`)), "contrast:b"},
		"words on stripes":                  {boardOf(el("p", "image", 0, 0, 200, 200, stripes), el("a", "text", 10, 80, 180, 30, `"text":"Fresh every morning"`)), "contrast:a"},
		"a picture's clear middle":          {boardOf(el("a", "text", 40, 80, 120, 30, `"text":"Menu"`), el("p", "image", 0, 0, 200, 200, ring)), ""},
		"a picture's clear corner":          {boardOf(el("a", "sticky", -100, -60, 120, 80), el("p", "image", 0, 0, 200, 200, disc)), ""},
		"a picture's solid part":            {boardOf(el("a", "text", 40, 80, 120, 30, `"text":"Menu"`), el("p", "image", 0, 0, 200, 200, disc)), "covered:a:p"},
		"most of a picture":                 {boardOf(el("p", "image", 0, 0, 200, 200, stripes), el("a", "sticky", 10, 10, 180, 160)), "covered:p:a"},
		"thin bright lines on black":        {boardOf(el("p", "image", 0, 0, 200, 200, terminal)), ""},
		"a picture from nowhere":            {boardOf(el("p", "image", 0, 0, 200, 200, `"src":"cat.png"`)), "broken-image:p"},
		"characters that no font has":       {boardOf(el("a", "sticky", 0, 0, 200, 99, `"text":"a \udb80\udd23"`), el("b", "sticky", 0, 120, 200, 99, `"text":"漢 ع ก 👩‍🍳 \u200b"`)), "missing-glyphs:a"},
		"a line through words":              {boardOf(el("a", "shape", 0, 0, 80, 60), el("b", "shape", 400, 0, 80, 60), link("c", "a", "b"), el("t", "text", 200, 20, 99, 30, `"text":"Later"`)), "crossing:c:t"},
		"a line past an empty box":          {boardOf(el("a", "shape", 0, 0, 80, 60), el("b", "shape", 400, 0, 80, 60), link("c", "a", "b"), el("t", "text", 200, -10, 99, 99, `"text":"Later"`)), ""},
		"a line out of its panel":           {boardOf(el("p", "shape", -20, -20, 200, 200), el("a", "shape", 0, 0, 80, 60), el("b", "shape", 400, 0, 80, 60), link("c", "a", "b")), ""},
		"a label with no room":              {boardOf(link("c", "a", "b", `"text":"and after that"`), el("a", "sticky", 0, 0, 80, 60), el("b", "sticky", 120, 0, 80, 60)), "covered:c:a covered:c:b"},
		"a line from a card that grows":     {boardOf(el("a", "sticky", 0, 0, 99, 0, longWords), el("b", "shape", 400, 110, 80, 60), link("c", "a", "b"), el("m", "shape", 150, 0, 80, 90)), ""},
		"a waiver from the other side":      {boardOf(el("a", "sticky", 0, 0, 200, 100, `"text":"Menu"`), el("b", "sticky", 5, 5, 200, 100, `"allow":["covered"]`)), ""},
	} {
		t.Run(name, func(t *testing.T) {
			board := subject(t, "b", c.board)
			report, err := camera.Check(t.Context(), board)
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(faults(report), " "); got != c.want {
				t.Fatalf("got %q, want %q: %+v", got, c.want, report.Findings)
			}
			t.Log(name, report.Patch)
			verifyFixes(t, camera, board, report)
		})
	}
}

func TestHintsLeaveTheVerdictAlone(t *testing.T) {
	report, err := newCamera(t, shots.Config{}).Check(t.Context(), subject(t, "b", boardOf(
		el("a", "sticky", 0, 0, 150, 80, `"text":"one\\ntwo"`), el("b", "sticky", 170, 0, 150, 80, `"text":"C:\\new","fontSize":8`),
		el("c", "sticky", 340, 3, 150, 80, `"fill":"custard"`), el("d", "widget", 0, 82, 150, 80),
	)))
	if err != nil {
		t.Fatal(err)
	}
	var ids []string
	for _, finding := range report.Findings {
		ids = append(ids, finding.ID)
	}
	want := []string{"tiny-text:b", "misaligned:c", "crowded:a:d", "escaped-newline:a", "unknown-type:d", "unknown-color:c"}
	if !slices.Equal(ids, want) || report.Verdict != shots.Pass || report.Patch != nil {
		t.Errorf("got %v, %s, %v", ids, report.Verdict, report.Patch)
	}
}

func TestAnOperatorCanSwitchACheckOff(t *testing.T) {
	board := subject(t, "b", boardOf(el("a", "sticky", 0, 0, 99, 40, longWords, `"color":"#ddd"`)))
	report, err := newCamera(t, shots.Config{DisabledChecks: []string{"Clipped"}}).Check(t.Context(), board)
	if err != nil || !slices.Equal(faults(report), []string{"contrast:a"}) {
		t.Errorf("got %+v, %v", report, err)
	}
	if _, err := shots.NewCamera(shots.Config{DisabledChecks: []string{"cliped"}}); err == nil || !strings.Contains(err.Error(), "clipped, covered") {
		t.Errorf("a misspelt check gives %v", err)
	}
}
