package render_test

import (
	"encoding/json"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"boardshot/boards"
	"boardshot/render"
)

func page(t *testing.T, document string, options render.PageOptions) string {
	t.Helper()
	board, err := boards.Parse([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	renderer, err := render.New(render.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := renderer.Page(&out, board, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestMarkupStaysText(t *testing.T) {
	for _, attack := range []string{
		`"><script>alert(1)</script>`, `red;background:url(//evil)`, `x";background:url(//evil);"`, `rgb(0,0,0/*);evil:(*/)`,
		"[a](javascript:evil) ![b](http://evil/x.png) <http://evil> <img src=evil onerror=evil>\n\n<style>evil{}</style>\n\n```\" onload=evil\n```",
	} {
		var elements []map[string]any
		for _, kind := range []string{"sticky", "text", "shape", "frame", "image", "connector", attack} {
			for _, key := range []string{"text", "markdown"} {
				elements = append(elements, map[string]any{
					"id": kind + key + attack, "type": kind, key: attack, "color": attack, "fill": attack, "stroke": attack, "font": attack,
					"shape": attack, "src": attack, "from": "cutter" + attack, "to": "cutter" + attack, "frame": "cutter" + attack,
				})
			}
		}
		elements = append(elements, map[string]any{"id": "cutter" + attack, "type": "frame", "clip": true})
		document, _ := json.Marshal(map[string]any{"title": attack, "background": attack, "style": attack, "elements": elements})
		root, err := html.Parse(strings.NewReader(page(t, string(document), render.PageOptions{})))
		if err != nil {
			t.Fatal(err)
		}
		drawn := 0
		for node := range root.Descendants() {
			if node.Type == html.ElementNode && slices.Contains([]string{"script", "style", "a", "iframe"}, node.Data) {
				t.Errorf("%q made a <%s>", attack, node.Data)
			}
			for _, attribute := range node.Attr {
				switch {
				case attribute.Key == "data-element" && strings.HasSuffix(attribute.Val, attack):
					drawn++
				case attribute.Key == "data-cut":
				case strings.HasPrefix(attribute.Key, "on"), strings.Contains(attribute.Val, "evil"), strings.Contains(attribute.Val, "alert"):
					t.Errorf("%q made %s=%q", attack, attribute.Key, attribute.Val)
				}
			}
		}
		if drawn != len(elements) {
			t.Errorf("%q: %d of %d elements carry their id", attack, drawn, len(elements))
		}
	}
}

func TestThePageFollowsZAndFitsTheStage(t *testing.T) {
	const board = `{"elements":[{"id":"top","z":2,"x":-60,"y":0,"width":100,"height":20},
		{"id":"first","x":0,"y":0,"width":60,"height":120},{"id":"second","x":0,"y":0,"width":60,"height":20}]}`
	plain := page(t, board, render.PageOptions{})
	var order []string
	for _, match := range regexp.MustCompile(`data-element="(\w+)"`).FindAllStringSubmatch(plain, -1) {
		order = append(order, match[1])
	}
	if !slices.Equal(order, []string{"first", "second", "top"}) {
		t.Errorf("the paint order is %v", order)
	}
	if !strings.Contains(plain, "width:200px;height:200px") || !strings.Contains(plain, "scale(1) translate(100px,40px)") {
		t.Errorf("the stage is not the elements and a margin: %s", plain)
	}
	if fitted := page(t, board, render.PageOptions{Width: 400, Height: 100}); !strings.Contains(fitted, "width:100px;height:100px") {
		t.Errorf("the stage is not fitted: %s", fitted)
	}
}

func TestEveryFontThatTheStylesheetNamesIsServed(t *testing.T) {
	renderer, _ := render.New(render.Config{})
	get := func(path string) *httptest.ResponseRecorder {
		recorder := httptest.NewRecorder()
		renderer.Files().ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), "GET", path, nil))
		return recorder
	}
	fonts := regexp.MustCompile(`url\("(.*?)"\)`).FindAllStringSubmatch(get("/fonts.css").Body.String(), -1)
	if len(fonts) != 12 {
		t.Fatalf("%d fonts are named", len(fonts))
	}
	for _, font := range fonts {
		if got := get("/" + font[1]); got.Code != 200 || got.Body.Len() < 100_000 {
			t.Errorf("%s: %d, %d bytes", font[1], got.Code, got.Body.Len())
		}
	}
}
