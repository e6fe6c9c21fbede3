package render

import (
	"html/template"
	"io"
	"math"
	"strconv"
	"strings"

	"boardshot/boards"
	"boardshot/boards/geom"
)

// PageOptions shapes the render route's page.
type PageOptions struct {
	Layout Layout
	// Width and Height fit the stage into that size. With neither, it is drawn at scale 1.
	Width, Height int
	// Address says where the page finds an attached picture. Without it, such a picture is drawn as a placeholder.
	Address func(*boards.Attachment) string
}

// Backdrop is how a board dresses the stage: the stage's class attribute, and declarations for it or an ancestor.
type Backdrop struct {
	Class string       `json:"class"`
	Style template.CSS `json:"style"`
}

// Backdrop returns the board's.
func (r *Renderer) Backdrop(b *boards.Board) Backdrop {
	var style declarations
	style.set("--page", boards.Color(b.Background))
	class := r.theme.stageClass()
	if b.Style == boards.CanvasStyle {
		class += " jsoncanvas"
	}
	return Backdrop{Class: class, Style: style.css()}
}

// Page writes the whole board as a document.
func (r *Renderer) Page(w io.Writer, b *boards.Board, options PageOptions) error {
	around := laidOut{b, options.Layout.Sizes}
	fragments := make([]template.HTML, len(b.Elements))
	for i, e := range PaintOrder(b) {
		fragment, err := r.HTML(NewPiece(e, around, options.picture(e)))
		if err != nil {
			return err
		}
		fragments[i] = template.HTML(fragment) // the templates escaped it
	}
	stage := options.Layout.Stage
	if stage.Empty() {
		stage = plainStage(b, around, func(string) geom.Rect { return geom.Rect{} })
	}
	scale := fit(stage, options.Width, options.Height)
	var stageStyle, planeStyle declarations
	stageStyle.length("width", stage.Width*scale)
	stageStyle.length("height", stage.Height*scale)
	planeStyle.set("transform", Camera(stage, scale))
	return r.templates.ExecuteTemplate(w, "page", map[string]any{
		"Title": b.Title, "Backdrop": r.Backdrop(b), "Fragments": fragments,
		"StageStyle": stageStyle.css(), "PlaneStyle": planeStyle.css(),
	})
}

// Camera returns the plane's CSS transform that shows view at a scale. Unlike zoom, it leaves line breaks alone.
func Camera(view geom.Rect, scale float64) string {
	return "scale(" + strconv.FormatFloat(scale, 'f', -1, 64) + ") translate(" + pixels(-view.X) + "," + pixels(-view.Y) + ")"
}

func fit(stage geom.Rect, width, height int) float64 {
	scale := math.Inf(1)
	if width > 0 {
		scale = float64(width) / stage.Width
	}
	if height > 0 {
		scale = min(scale, float64(height)/stage.Height)
	}
	if math.IsInf(scale, 1) {
		return 1
	}
	return scale
}

// picture returns the address of the bytes that an element shows, if there are any.
func (o PageOptions) picture(e *boards.Element) string {
	switch {
	case e.Type == boards.Image && boards.IsDataURI(e.Src):
		return strings.ReplaceAll(strings.TrimSpace(e.Src), "#", "%23") // a bare "#", as in an SVG's colours, would end the URI
	case e.Attachment.IsPicture() && o.Address != nil:
		return o.Address(e.Attachment)
	}
	return ""
}
