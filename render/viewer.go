package render

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"

	"boardshot/boards"
	"boardshot/boards/geom"
)

// View is a board at scale 1, in the pieces from which the viewer keeps its stage current.
type View struct {
	Version  int       `json:"version"`
	Title    string    `json:"title"`
	Backdrop Backdrop  `json:"backdrop"`
	Stage    geom.Rect `json:"stage"`
	// Fixed says that the board sets the stage's size.
	Fixed      bool         `json:"fixed"`
	StageStyle template.CSS `json:"stageStyle"`
	PlaneStyle template.CSS `json:"planeStyle"`
	// Pieces are in paint order.
	Pieces []ViewPiece `json:"pieces"`
}

// ViewPiece is one element's node. Its Key changes whenever its HTML does.
type ViewPiece struct {
	ID   string        `json:"id"`
	Key  string        `json:"key"`
	HTML template.HTML `json:"html,omitempty"`
}

// View draws a board as Page does, always at scale 1.
func (r *Renderer) View(b *boards.Board, options PageOptions) (*View, error) {
	layout := options.Layout
	around := laidOut{b, layout.Sizes}
	view := &View{
		Version: b.Version, Title: b.Title, Backdrop: r.Backdrop(b), Stage: layout.Stage, Fixed: b.Width > 0,
		Pieces: make([]ViewPiece, len(b.Elements)),
	}
	for i, e := range PaintOrder(b) {
		fragment, err := r.HTML(NewPiece(e, around, options.picture(e)))
		if err != nil {
			return nil, err
		}
		sum := sha256.Sum256([]byte(fragment))
		view.Pieces[i] = ViewPiece{e.ID, base64.RawURLEncoding.EncodeToString(sum[:12]), template.HTML(fragment)} // the templates escaped it
	}
	if view.Stage.Empty() {
		view.Stage = plainStage(b, around, func(string) geom.Rect { return geom.Rect{} })
	}
	var stageStyle, planeStyle declarations
	stageStyle.length("width", view.Stage.Width)
	stageStyle.length("height", view.Stage.Height)
	planeStyle.set("transform", Camera(view.Stage, 1))
	view.StageStyle, view.PlaneStyle = stageStyle.css(), planeStyle.css()
	return view, nil
}

// ViewerPage writes the live canvas of the board with this id, its stage already drawn.
func (r *Renderer) ViewerPage(w io.Writer, id string, view *View, editable bool) error {
	fragments, keys := make([]template.HTML, len(view.Pieces)), make([]ViewPiece, len(view.Pieces))
	for i, piece := range view.Pieces {
		fragments[i], keys[i] = piece.HTML, ViewPiece{ID: piece.ID, Key: piece.Key}
	}
	encodedKeys, err := json.Marshal(keys)
	if err != nil {
		return err
	}
	return r.templates.ExecuteTemplate(w, "viewer", struct {
		*View
		Board, Keys string
		Editable    bool
		Fragments   []template.HTML
	}{view, id, string(encodedKeys), editable, fragments})
}

// EndedPage writes what a person gets in place of the viewer when a link does not open.
func (r *Renderer) EndedPage(w io.Writer, heading, message string) error {
	return r.templates.ExecuteTemplate(w, "ended", map[string]string{"Heading": heading, "Message": message})
}
