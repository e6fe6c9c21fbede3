package render

import (
	"crypto/sha256"
	"fmt"
	"html/template"
	"strings"

	"boardshot/boards"
	"boardshot/boards/geom"
)

// Piece is an element with all that its drawing takes from other elements.
type Piece struct {
	Element *boards.Element
	// Key is equal for pieces that give the same HTML.
	Key PieceKey
}

// PieceKey is a comparable identity of a Piece.
type PieceKey struct {
	element [sha256.Size]byte
	route   route
	size    geom.Point // of a diamond, whose outline is drawn to measure
	cuts    string     // the opening tags of the wrappers through which frames cut it
	picture string
}

// NewPiece places an element among its surroundings. picture is the address of an image's bytes, if there are any.
func NewPiece(e *boards.Element, around Surroundings, picture string) Piece {
	key := PieceKey{element: e.Digest(), picture: picture}
	if e.Type == boards.Connector {
		key.route = routeOf(e, around)
	}
	if e.Type == boards.Shape && e.Shape == "diamond" {
		upright := box(e, around)
		key.size = geom.Point{X: upright.Width, Y: upright.Height}
	}
	for _, frame := range cuttingFrames(e, around) {
		key.cuts += `<div class="cut" data-cut="` + template.HTMLEscapeString(frame.ID) +
			`" style="clip-path:` + cssPolygon(turnedBox(frame, around)) + `">`
	}
	return Piece{Element: e, Key: key}
}

// HTML returns the piece as one node, to be put on the plane in paint order.
func (r *Renderer) HTML(piece Piece) (string, error) {
	view, err := r.describe(piece)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	out.WriteString(piece.Key.cuts)
	if err := r.draw(&out, templateFor(piece.Element), piece.Element, view); err != nil {
		return "", fmt.Errorf("draw element %.80q: %w", piece.Element.ID, err)
	}
	out.WriteString(strings.Repeat("</div>", strings.Count(piece.Key.cuts, "<div")))
	return out.String(), nil
}

func templateFor(e *boards.Element) string {
	if e.Canvas {
		return canvasTemplate(e)
	}
	switch e.Type {
	case boards.Shape, boards.Frame, boards.Image, boards.Connector:
		return e.Type
	}
	return "box"
}
