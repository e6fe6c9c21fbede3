// Package render turns a board into HTML with no script.
// Each element's outermost node carries data-element="<id>" and holds its text.
package render

import (
	"fmt"
	"html/template"
	"net/http"

	"github.com/yuin/goldmark"
)

// ContentSecurityPolicy lets a rendered page run nothing and load only from the sidecar.
const ContentSecurityPolicy = "default-src 'none'; style-src 'self' 'unsafe-inline'; font-src 'self' data:; " +
	"img-src 'self' data:; base-uri 'none'; form-action 'none'"

// Config sets up a Renderer. The zero Config is valid.
type Config struct {
	// Theme is "light" (the default), "dark", or a folder with an app's stylesheets, fonts and templates. It is read once.
	Theme string
}

// Renderer draws boards. It is safe for concurrent use.
type Renderer struct {
	templates *template.Template
	markdown  goldmark.Markdown
	obsidian  goldmark.Markdown
	files     http.Handler

	theme       theme
	themed      themeTemplates
	themeDigest string
}

// New returns a Renderer.
func New(config Config) (*Renderer, error) {
	theme, err := openTheme(config.Theme)
	if err != nil {
		return nil, fmt.Errorf("theme %s: %w", config.Theme, err)
	}
	parsed, err := theme.ourTemplates()
	if err != nil {
		return nil, fmt.Errorf("read the templates: %w", err)
	}
	files, err := newStaticFiles(theme)
	if err != nil {
		return nil, fmt.Errorf("read the stylesheets: %w", err)
	}
	r := &Renderer{templates: parsed, markdown: newMarkdown(), obsidian: newObsidianMarkdown(), files: files, theme: theme, themeDigest: theme.digest()}
	if r.themed, err = theme.parseTemplates(); err == nil {
		err = r.tryTemplates()
	}
	if err != nil {
		return nil, fmt.Errorf("theme %s: %w", config.Theme, err)
	}
	return r, nil
}

// Files serves the stylesheets and fonts, which pages expect at ../static/. They hold no board's data.
func (r *Renderer) Files() http.Handler { return r.files }
