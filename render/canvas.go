package render

import (
	"cmp"
	"math"
	"net/url"
	"path"
	"strings"

	"boardshot/boards"
)

// dressCanvas completes the view of an element on a board in JSON Canvas style.
func (r *Renderer) dressCanvas(view *elementView, style *declarations, e *boards.Element) (err error) {
	view.Class = "element " + canvasTemplate(e)
	if color, _ := boards.CanvasColor(e.Color); color != "" {
		if view.Class += " colored"; len(color) == 1 {
			color = "var(--canvas-" + color + ")"
		}
		style.set("--accent", color)
	}
	switch e.Type {
	case boards.Connector:
		return nil
	case boards.Frame:
		view.Label, view.Text = e.Text, ""
		if view.Picture != "" && (e.BackgroundStyle == "ratio" || e.BackgroundStyle == "repeat") {
			view.Class += " " + e.BackgroundStyle
			view.Tiled = e.BackgroundStyle == "repeat"
		}
		return nil
	case boards.Link:
		view.Label = shortened(e.URL)
		if address, err := url.Parse(view.Label); err == nil {
			standIn(view, style, e, cmp.Or(address.Host, view.Label))
		}
		return nil
	case boards.File:
		view.Label = shortened(fileLabel(e))
	}
	style.set("--least-padding", pixels(max(0, min(0.1*e.Height-3, 16))))
	shown, found := e.Shown()
	switch {
	case view.Picture != "":
	case !found:
		standIn(view, style, e, e.File+e.Subpath)
	case e.HasKnownType():
		view.Markdown, err = drawMarkdown(r.obsidian, withoutComments(shown))
		view.Text = ""
		if view.Markdown == "" && !blank(withoutComments(shown)) {
			view.Text = shown // past a limit
		}
	}
	return err
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func canvasTemplate(e *boards.Element) string {
	switch e.Type {
	case boards.Connector:
		return "connector"
	case boards.Frame:
		return "group"
	}
	return "card"
}

func fileLabel(e *boards.Element) string {
	if blank(e.File) {
		return ""
	}
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(e.File, `\`, "/")), ".md")
	return name + strings.ReplaceAll(e.Subpath, "#", " › ")
}

// standIn names what a card would show, in as many lines as it has room for.
func standIn(view *elementView, style *declarations, e *boards.Element, name string) {
	const line = 20
	if lines := math.Floor((e.Height - 12) / line); lines >= 1 && e.Width >= 80 {
		style.set("--lines", number(min(lines, 3)))
		view.StandIn = shortened(name)
	}
}

// shortened bounds a name that an ellipsis will end anyway, such as a data URI.
func shortened(name string) string {
	const longest = 400
	return strings.ToValidUTF8(strings.TrimSpace(name[:min(len(name), longest)]), "")
}

// withoutComments drops what stands between %% and %%, outside code.
func withoutComments(text string) string {
	if !strings.Contains(text, "%%") {
		return text
	}
	var out strings.Builder
	fenced, hidden := false, false
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); !hidden && (strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")) {
			fenced = !fenced
		}
		for code := false; line != ""; {
			switch {
			case !fenced && !code && strings.HasPrefix(line, "%%"):
				hidden, line = !hidden, line[2:]
				continue
			case !hidden:
				code = code != (line[0] == '`')
				out.WriteByte(line[0])
			}
			line = line[1:]
		}
	}
	return out.String()
}
