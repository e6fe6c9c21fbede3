package render

import (
	"cmp"
	"fmt"
	"html/template"
	"math"

	"boardshot/boards"
	"boardshot/boards/geom"
)

const (
	defaultFontSize = 16
	lineHeight      = 1.3
	padding         = 12
)

// elementView is what an element's template draws from.
type elementView struct {
	ID       string
	Class    string
	Style    template.CSS
	Text     string
	Markdown template.HTML
	Stroke   bool
	Picture  template.URL
	Diamond  *diamondView
	Route    *routeView
	// These are for JSON Canvas: the words above a node, those in place of what is not at hand, and a repeated picture.
	Label, StandIn string
	Tiled          bool
}

type diamondView struct{ ViewBox, Path string }

func (r *Renderer) describe(piece Piece) (*elementView, error) {
	e := piece.Element
	view := &elementView{
		ID:      e.ID,
		Class:   classes(e),
		Text:    e.Text,
		Stroke:  boards.Color(e.Stroke) != "" || !e.HasKnownType(),
		Picture: template.URL(piece.Key.picture), // our own address, or a data URI in an <img>
	}
	var style declarations
	if way := piece.Key.route; way.found {
		bounds := geom.Polygon(way.points[:]).Bounds()
		origin := geom.Point{X: bounds.X, Y: bounds.Y}
		place(&style, bounds)
		style.set("--middle-x", pixels(way.middle().X-origin.X))
		style.set("--middle-y", pixels(way.middle().Y-origin.Y))
		view.Route = way.view(origin, e.FromEnd == "arrow", e.ToEnd != "none")
	} else if e.Type != boards.Connector {
		place(&style, geom.Rect{X: e.X, Y: e.Y, Width: e.Width, Height: e.Height})
		if e.Rotation != 0 {
			style.set("transform", "rotate("+number(e.Rotation)+"deg)")
		}
	}
	if e.Canvas {
		if err := r.dressCanvas(view, &style, e); err != nil {
			return nil, fmt.Errorf("draw the Markdown of element %.80q: %w", e.ID, err)
		}
		view.Style = style.css()
		return view, nil
	}
	dress(&style, e)
	view.Style = style.css()
	if size := piece.Key.size; size != (geom.Point{}) {
		inside := geom.Rect{Width: size.X, Height: size.Y}.Grow(-1) // half the stroke
		view.Diamond = &diamondView{ViewBox: "0 0 " + number(size.X) + " " + number(size.Y), Path: svgPolygon(geom.Diamond(inside)...)}
	}
	if e.Markdown && e.Text != "" {
		var err error
		if view.Markdown, err = drawMarkdown(r.markdown, e.Text); err != nil {
			return nil, fmt.Errorf("draw the Markdown of element %.80q: %w", e.ID, err)
		}
	}
	return view, nil
}

func place(style *declarations, r geom.Rect) {
	style.set("left", pixels(r.X))
	style.set("top", pixels(r.Y))
	style.length("width", r.Width)
	style.length("height", r.Height)
}

func dress(style *declarations, e *boards.Element) {
	if e.Opacity < 1 {
		style.set("opacity", number(e.Opacity))
	}
	style.length("font-size", e.FontSize)
	if e.FontWeight != 0 {
		style.set("font-weight", number(e.FontWeight))
	}
	style.set("font-family", fontFamily(e.Font))
	style.set("text-align", e.Align)
	style.set("--color", boards.Color(e.Color))
	style.set("--fill", boards.Color(e.Fill))
	style.set("--stroke", boards.Color(e.Stroke))
	if e.Overflow == "ellipsis" && e.Height > 0 {
		room := e.Height
		if e.Type != boards.Text {
			room -= 2 * padding
		}
		style.set("--lines", number(max(1, math.Floor(room/(lineHeight*cmp.Or(e.FontSize, defaultFontSize))+0.05))))
	}
}

func classes(e *boards.Element) string {
	names := "element plain"
	if e.HasKnownType() {
		names = "element " + e.Type
	}
	add := func(applies bool, name string) {
		if applies {
			names += " " + name
		}
	}
	add(e.Type == boards.Shape && (e.Shape == "ellipse" || e.Shape == "diamond"), e.Shape)
	add(e.Type == boards.Frame && e.Clip, "cuts")
	add(Grows(e) && e.Width == 0, "grows-across")
	add(Grows(e) && e.Height == 0, "grows-down")
	add(!e.Wrap, "nowrap")
	add(e.Overflow == "visible", "uncut")
	add(e.Overflow == "ellipsis", "ellipsis")
	return names
}
