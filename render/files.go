package render

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"codeberg.org/go-fonts/liberation/liberationmonobold"
	"codeberg.org/go-fonts/liberation/liberationmonobolditalic"
	"codeberg.org/go-fonts/liberation/liberationmonoitalic"
	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifbolditalic"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"

	"boardshot/templates"
)

// staticFiles maps a path under /static/ to its content.
type staticFiles map[string][]byte

func newStaticFiles(t theme) (staticFiles, error) {
	files := staticFiles{
		"fonts/sans-regular.ttf":     liberationsansregular.TTF,
		"fonts/sans-bold.ttf":        liberationsansbold.TTF,
		"fonts/sans-italic.ttf":      liberationsansitalic.TTF,
		"fonts/sans-bolditalic.ttf":  liberationsansbolditalic.TTF,
		"fonts/serif-regular.ttf":    liberationserifregular.TTF,
		"fonts/serif-bold.ttf":       liberationserifbold.TTF,
		"fonts/serif-italic.ttf":     liberationserifitalic.TTF,
		"fonts/serif-bolditalic.ttf": liberationserifbolditalic.TTF,
		"fonts/mono-regular.ttf":     liberationmonoregular.TTF,
		"fonts/mono-bold.ttf":        liberationmonobold.TTF,
		"fonts/mono-italic.ttf":      liberationmonoitalic.TTF,
		"fonts/mono-bolditalic.ttf":  liberationmonobolditalic.TTF,
	}
	for name, content := range t.files {
		if !isTemplate(name) {
			files["theme/"+name] = content
		}
	}
	err := fs.WalkDir(templates.Files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(path, "html/") {
			files[strings.TrimPrefix(path, "static/")], err = fs.ReadFile(templates.Files, path)
		}
		return err
	})
	return files, err
}

func (f staticFiles) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	content, found := f[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	// Revalidated on every use: a stale stylesheet would show a person another board than the agent saw.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%08x"`, crc32.ChecksumIEEE(content)))
	if strings.HasPrefix(name, "theme/") {
		w.Header().Set("Content-Security-Policy", "sandbox") // an SVG that is opened by itself runs no script on our origin
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
