package render_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"boardshot/boards"
	"boardshot/render"
)

const cardTemplate = `<div data-element="{{.ID}}" style="{{.Style}}">{{.Text}}</div>`

func themeFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		file := filepath.Join(folder, name)
		if os.MkdirAll(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", file)
		}
	}
	return folder
}

func themed(t *testing.T, files map[string]string) *render.Renderer {
	t.Helper()
	renderer, err := render.New(render.Config{Theme: themeFolder(t, files)})
	if err != nil {
		t.Fatal(err)
	}
	return renderer
}

func pageIn(t *testing.T, renderer *render.Renderer, document string) string {
	t.Helper()
	board, err := boards.Parse([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := renderer.Page(&out, board, render.PageOptions{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAThemeServesItsStylesFontsAndPicturesAndNothingElse(t *testing.T) {
	files := map[string]string{
		"z.css": "", "my app#2.css": "", "board.css": "", "parts/more.css": "", "fonts/a.WOFF2": "", "logo.svg": "",
		".hidden.css": "", ".git/a.css": "", "config.json": "", "app.js": "", "card.html": cardTemplate,
	}
	renderer := themed(t, files)
	var linked []string
	for _, match := range regexp.MustCompile(`href="\.\./static/(.*?)"`).FindAllStringSubmatch(pageIn(t, renderer, "{}"), -1) {
		linked = append(linked, match[1])
	}
	if got := strings.Join(linked, " "); got != "fonts.css stage.css theme/board.css jsoncanvas.css theme/my%20app%232.css theme/z.css" {
		t.Errorf("the page links %s", got)
	}
	for name, want := range map[string]int{
		"my%20app%232.css": 200, "parts/more.css": 200, "fonts/a.WOFF2": 200, "logo.svg": 200,
		".hidden.css": 404, ".git/a.css": 404, "config.json": 404, "app.js": 404, "card.html": 404,
	} {
		response := httptest.NewRecorder()
		if renderer.Files().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/theme/"+name, nil)); response.Code != want {
			t.Errorf("%s: %d", name, response.Code)
		}
	}
}

func TestATemplateGetsAnElementsKeysAsText(t *testing.T) {
	renderer := themed(t, map[string]string{
		"Task.html": `<p data-element="{{.ID}}" style="{{.Style}}">{{.Type}}|{{.Keys.owner}}|{{.Keys.points}}|{{.Keys.none}}{{if .Keys.done}}done{{end}}</p>`,
		"more.html": `{{define "label"}}<u>{{.Text}}</u>{{end}}{{define "sticky"}}<div data-element="{{.ID}}" style="{{.Style}}">{{template "label" .}}</div>{{end}}`,
	})
	got := pageIn(t, renderer, `{"elements":[{"id":"a","type":"task","owner":"<b>","points":3,"done":false},
		{"id":"b","type":"sticky","text":"Hi"},{"id":"c\r\"","type":"text","text":"Ours","font":"Some Font"}]}`)
	for _, want := range []string{">task|&lt;b&gt;|3|</p>", "<u>Hi</u>", `class="words">Ours`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestABadThemeIsRefusedWithItsCause(t *testing.T) {
	for source, want := range map[string]string{
		`<div style="{{.Style}}"></div>`:                              "data-element",
		`<div data-element="card" style="{{.Style}}"></div>`:          "data-element",
		`<div data-element="{{.ID}}"></div>`:                          "{{.Style}}",
		cardTemplate + `<p>more</p>`:                                  "exactly one node",
		strings.TrimSuffix(cardTemplate, "</div>"):                    "close every tag",
		`{{if .Text}}` + cardTemplate + `{{end}}`:                     "exactly one node",
		strings.Replace(cardTemplate, "{{.Text}}", cardTemplate, 1):   "outermost node only",
		strings.Replace(cardTemplate, "{{.Text}}", "{{.Title}}", 1):   "Title",
		strings.Replace(cardTemplate, "{{.Text}}", "{{if .Text}}", 1): "unexpected EOF",
		"\xff\xfe<\x00": "UTF-8",
	} {
		_, err := render.New(render.Config{Theme: themeFolder(t, map[string]string{"card.html": source})})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "card.html") {
			t.Errorf("%s: %v", source, err)
		}
	}
	linked, large := t.TempDir(), themeFolder(t, map[string]string{"app.css": "", "big.ttf": ""})
	if os.Symlink(filepath.Join(large, "app.css"), filepath.Join(linked, "app.css")) != nil || os.Truncate(filepath.Join(large, "big.ttf"), 65<<20) != nil {
		t.Fatal("cannot make the folders")
	}
	for theme, want := range map[string]string{"solarized": "light, dark or a folder", t.TempDir(): "no .css", linked: "not a link", large: "64 MiB"} {
		if _, err := render.New(render.Config{Theme: theme}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", theme, err)
		}
	}
}

func TestAThemesDigestFollowsItsContentHoweverItWasSaved(t *testing.T) {
	clean := themed(t, map[string]string{"app.css": "a {}\n", "card.html": cardTemplate + "\n"})
	saved := themed(t, map[string]string{"app.css": "\ufeffa {}\r\n", "card.html": "\ufeff" + cardTemplate + "\r\n"})
	other := themed(t, map[string]string{"app.css": "b {}\n", "card.html": cardTemplate + "\n"})
	if clean.ThemeDigest() != saved.ThemeDigest() || clean.ThemeDigest() == other.ThemeDigest() {
		t.Errorf("clean %s, with BOM and CRLF %s, changed %s", clean.ThemeDigest(), saved.ThemeDigest(), other.ThemeDigest())
	}
}
