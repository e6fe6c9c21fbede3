// Package render turns a board into HTML with no script.
// Each element's outermost node carries data-element="<id>" and holds its text.
package render

import (
	"fmt"
	"html/template"
	"net/http"

	"github.com/yuin/goldmark"

	"boardshot/templates"
)

// ContentSecurityPolicy lets a rendered page run nothing and load only from the sidecar.
const ContentSecurityPolicy = "default-src 'none'; style-src 'self' 'unsafe-inline'; font-src 'self'; " +
	"img-src 'self' data:; base-uri 'none'; form-action 'none'"

// Config sets up a Renderer. The zero Config is valid.
type Config struct{}

// Renderer draws boards. It is safe for concurrent use.
type Renderer struct {
	templates *template.Template
	markdown  goldmark.Markdown
	files     http.Handler
}

// New returns a Renderer.
func New(Config) (*Renderer, error) {
	parsed, err := template.ParseFS(templates.Files, "html/*.html")
	if err != nil {
		return nil, fmt.Errorf("read the templates: %w", err)
	}
	files, err := newStaticFiles()
	if err != nil {
		return nil, fmt.Errorf("read the stylesheets: %w", err)
	}
	return &Renderer{templates: parsed, markdown: newMarkdown(), files: files}, nil
}

// Files serves the stylesheets and fonts, which pages expect at ../static/. They hold no board's data.
func (r *Renderer) Files() http.Handler { return r.files }
