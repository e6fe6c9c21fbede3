package render

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"boardshot/boards"
	"boardshot/boards/geom"
)

// theme is how boards look. The zero theme is the light one.
type theme struct {
	dark bool
	// files is nil for a built-in theme. Its keys are paths within the folder.
	files map[string][]byte
}

func openTheme(name string) (theme, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "", "light":
		return theme{}, nil
	case "dark":
		return theme{dark: true}, nil
	}
	files, err := readThemeFolder(name)
	return theme{files: files}, err
}

// topLevel returns the files with this extension that are in no subfolder, in name order.
func (t theme) topLevel(extension string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.files)), func(name string) bool {
		return strings.Contains(name, "/") || !strings.EqualFold(path.Ext(name), extension)
	})
}

// stylesheets returns the addresses of a page's stylesheets, in their order.
func (t theme) stylesheets() []string {
	names := []string{"fonts.css", "stage.css", "board.css", "jsoncanvas.css"}
	if t.dark {
		names = slices.Insert(names, 3, "dark.css")
	}
	for _, name := range t.topLevel(".css") {
		if address := "theme/" + url.PathEscape(name); strings.EqualFold(name, "board.css") {
			names[2] = address
		} else {
			names = append(names, address)
		}
	}
	for i, name := range names {
		names[i] = "../static/" + name
	}
	return names
}

func (t theme) stageClass() string {
	if t.dark {
		return "stage dark"
	}
	return "stage"
}

func (t theme) digest() string {
	switch {
	case t.dark:
		return "dark"
	case t.files == nil:
		return ""
	}
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(t.files)) {
		_, _ = fmt.Fprintf(sum, "%q %x\n", name, sha256.Sum256(t.files[name])) // a hash takes every write
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// ThemeDigest differs between themes that may draw differently. It is empty for the light theme.
func (r *Renderer) ThemeDigest() string { return r.themeDigest }

// HasOwnTheme reports whether the theme comes from a folder, so that nothing is known of how it draws.
func (r *Renderer) HasOwnTheme() bool { return r.theme.files != nil }

// NeedsLayout reports whether the board's page depends on anything that must be measured.
func (r *Renderer) NeedsLayout(b *boards.Board) bool {
	return r.HasOwnTheme() || slices.ContainsFunc(b.Elements, func(e *boards.Element) bool { return Grows(e) || overhangs(e) })
}

// Stage returns the part of the plane that a page shows. Under a folder's theme any element may draw outside its box.
func (r *Renderer) Stage(b *boards.Board, around Surroundings, drawn func(id string) geom.Rect) geom.Rect {
	stage := plainStage(b, around, drawn)
	if !r.HasOwnTheme() || b.Width > 0 {
		return stage
	}
	for _, e := range b.Elements {
		if bounds := drawn(e.ID); !bounds.Empty() {
			stage = stage.Union(bounds.Whole().Grow(stageMargin))
		}
	}
	return stage
}
