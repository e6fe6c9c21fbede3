package accuracy

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"boardshot/boards"
	"boardshot/render"
	"boardshot/shots"
	"boardshot/shots/shotstest"
)

// oracle judges a board from pixels. It has the product draw the board, and takes nothing else from it.
type oracle struct {
	renderer *render.Renderer
	camera   *shots.Camera // with no checks
	tab      *tab
	// cache is a folder of verdicts, or empty. method is all that they depend on but the board.
	cache  string
	method []byte
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func newCamera(t testing.TB, config shots.Config) *shots.Camera {
	camera := must(shots.NewCamera(config))(t)
	t.Cleanup(func() { _ = camera.Close() })
	return camera
}

func newOracle(t testing.TB, cache string) *oracle {
	browser := shotstest.Sibling(t)
	names := strings.FieldsFunc(newCamera(t, shots.Config{}).Configuration(), func(r rune) bool { return r == ',' || r == ' ' })
	o := &oracle{
		renderer: must(render.New(render.Config{}))(t),
		camera:   newCamera(t, shots.Config{Browsers: []string{browser}, DisabledChecks: names}),
		tab:      must(openTab(t.Context(), browser))(t),
		cache:    cache,
	}
	t.Cleanup(func() { _ = o.tab.socket.CloseNow() })
	style := stylesheet(t, o.renderer) + sheetStyle
	method := sha256.Sum256(slices.Concat([]byte(style), must(os.ReadFile("sheet_test.go"))(t), must(os.ReadFile("pixels_test.go"))(t)))
	o.method = method[:]
	if err := o.tab.run(t.Context(), new(any), dressScript, style); err != nil {
		t.Fatal(err)
	}
	return o
}

// stylesheet returns the product's, with the fonts inside it: the tab loads nothing.
func stylesheet(t testing.TB, renderer *render.Renderer) string {
	file := func(name string) []byte {
		response := httptest.NewRecorder()
		renderer.Files().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/"+name, nil))
		if response.Code != http.StatusOK {
			t.Fatalf("the renderer has no %s", name)
		}
		return response.Body.Bytes()
	}
	fonts := regexp.MustCompile(`fonts/[\w-]+\.ttf`).ReplaceAllStringFunc(string(file("fonts.css")), func(name string) string {
		return "data:font/ttf;base64," + base64.StdEncoding.EncodeToString(file(name))
	})
	return fonts + string(file("stage.css")) + string(file("board.css"))
}

func (o *oracle) judge(ctx context.Context, board *boards.Board) ([]verdict, error) {
	if o.cache == "" {
		return o.look(ctx, board)
	}
	key := bytes.NewBuffer(bytes.Clone(o.method))
	if err := o.renderer.Page(key, board, render.PageOptions{}); err != nil {
		return nil, err
	}
	file := filepath.Join(o.cache, fmt.Sprintf("%x.json", sha256.Sum256(key.Bytes())))
	var verdicts []verdict
	if data, err := os.ReadFile(file); err == nil && json.Unmarshal(data, &verdicts) == nil {
		return verdicts, nil
	}
	verdicts, err := o.look(ctx, board)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(verdicts)
	if err != nil {
		return nil, err
	}
	return verdicts, writeFile(file, data)
}

func (o *oracle) look(ctx context.Context, board *boards.Board) ([]verdict, error) {
	layout, err := o.camera.Layout(ctx, shots.Subject{Name: "oracle", Board: board})
	if err != nil {
		return nil, err
	}
	var page strings.Builder
	if err := o.renderer.Page(&page, board, render.PageOptions{Layout: layout}); err != nil {
		return nil, err
	}
	var probes sheet
	if err := o.tab.run(ctx, &probes, sheetScript, page.String(), wordScale); err != nil {
		return nil, err
	}
	pixels, err := o.tab.capture(ctx, probes.Width, probes.Height)
	if err != nil {
		return nil, err
	}
	return probes.judge(pixels), nil
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

// The answers here follow from arithmetic and from WCAG, so they test the judge itself.
func TestOracleOnKnownBoards(t *testing.T) {
	const word = `{"id":"a","type":"text","x":0,"y":0,"text":"HHHH","fontSize":20,"wrap":false`
	const veil = word + `},{"id":"b","type":"sticky","x":-20,"y":-20,"width":200,"height":80`
	const card = `{"id":"a","type":"sticky","x":0,"y":0,"width":100,"height":100},{"id":"b","type":"sticky"`
	o := newOracle(t, "")
	for _, c := range []struct {
		name, elements, check string
		want                  answer
	}{
		// The last H's ink ends at 56.2 px.
		{"only the side bearing is cut", word + `,"width":57}`, "clipped", no},
		{"a pixel is cut", word + `,"width":55}`, "clipped", inBand},
		{"three pixels are cut", word + `,"width":53}`, "clipped", yes},
		{"cut while turned", word + `,"width":53,"rotation":30}`, "clipped", yes},
		{"an ellipsis was asked for", word + `,"width":45,"overflow":"ellipsis"}`, "clipped", no},
		{"a frame cuts", `{"id":"f","type":"frame","width":40,"height":40,"clip":true},` + word + `,"frame":"f"}`, "clipped", yes},
		{"a thick veil hides", veil + `,"opacity":0.8}`, "covered", yes},
		{"a thin veil does not hide", veil + `,"opacity":0.7}`, "covered", no},
		{"a thin veil fades", veil + `,"opacity":0.7}`, "contrast", yes},
		{"what is below does not hide", veil + `,"z":-1}`, "covered", no},
		{"most of a card", card + `,"x":40,"y":-10,"width":100,"height":120}`, "covered", yes},
		{"less than half of a card", card + `,"x":60,"y":-10,"width":100,"height":120}`, "covered", no},
		{"a card in a panel", card + `,"x":5,"y":5,"width":90,"height":90}`, "covered", no},
		{"4.74:1", word + `,"color":"#737373"}`, "contrast", no},
		{"4.48:1", word + `,"color":"#777"}`, "contrast", inBand},
		{"4.29:1", word + `,"color":"#7a7a7a"}`, "contrast", yes},
		{"4.29:1 in large type", word + `,"color":"#7a7a7a","fontWeight":700}`, "contrast", no},
		{"half-opaque black", word + `,"color":"#000","opacity":0.5}`, "contrast", yes},
		{"an emoji has its own colours", `{"id":"a","type":"text","text":"🚀","color":"#fff"}`, "contrast", no},
	} {
		board := must(boards.Parse([]byte(`{"elements":[` + c.elements + `]}`)))(t)
		got := verdict{Answer: -1}
		for _, v := range must(o.judge(t.Context(), board))(t) {
			if v.Element == "a" && v.Check == c.check {
				got = v
			}
		}
		if got.Answer != c.want {
			t.Errorf("%s: want %v, got %#v", c.name, c.want, got)
		}
	}
}
