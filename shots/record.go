package shots

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"time"

	"boardshot/boards"
	"boardshot/boards/geom"
)

// pictureID is the element that holds a Portrait's picture. No selector or id of a page starts with a space.
const pictureID = " picture"

// record is a snapshot's document, as far as it is of use outside the page package.
type record struct {
	Title    string            `json:"title"`
	Style    string            `json:"style,omitempty"`
	LookedAt time.Time         `json:"lookedAt,omitzero"`
	Picture  *recordedPicture  `json:"picture,omitempty"`
	Elements []json.RawMessage `json:"elements"`
}

type recordedPicture struct {
	View geom.Rect `json:"view"`
	Src  string    `json:"src"`
}

func recordOf(snapshot *boards.Board) record {
	var r record
	document, _ := snapshot.MarshalJSON()
	_ = json.Unmarshal(document, &r) // what does not fit is not shown
	return r
}

func (r record) board(version int) (*boards.Board, error) {
	document, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	board, err := boards.Parse(document)
	if err != nil {
		return nil, err
	}
	return board.WithVersion(version), nil
}

// withPicture adds the unmarked page and the time to a snapshot, which so differs from every other.
func (t tour) withPicture(ctx context.Context, snapshot *boards.Board) (*boards.Board, error) {
	const longestSide = 2000
	result, err := t.illustrate(ctx, &Report{}, Request{MaxWidth: longestSide, MaxHeight: longestSide})
	if err != nil {
		return nil, err
	}
	r := recordOf(snapshot)
	r.LookedAt = time.Now().UTC()
	r.Picture = &recordedPicture{result.Report.Shot.View, "data:" + result.MediaType + ";base64," + base64.StdEncoding.EncodeToString(result.Image)}
	return r.board(0)
}

// Portrait returns a board that draws a recorded page: its picture, under a clear box for each element in it.
// It returns any other board as it is.
func Portrait(board *boards.Board) *boards.Board {
	if !IsSnapshot(board) {
		return board
	}
	r := recordOf(board)
	if r.Picture == nil {
		return board
	}
	portrait := record{Title: r.Title}
	add := func(id, kind, src string, box geom.Rect) {
		element, _ := json.Marshal(struct { // plain values always encode
			ID   string `json:"id"`
			Type string `json:"type"`
			Src  string `json:"src,omitempty"`
			geom.Rect
		}{id, kind, src, box})
		portrait.Elements = append(portrait.Elements, element)
	}
	add(pictureID, boards.Image, r.Picture.Src, r.Picture.View)
	for _, e := range board.Elements {
		if box := (geom.Rect{X: e.X, Y: e.Y, Width: e.Width, Height: e.Height}); box.Overlaps(r.Picture.View) && e.ID != pictureID {
			add(e.ID, boards.Text, "", box.Intersect(r.Picture.View))
		}
	}
	if drawn, err := portrait.board(board.Version); err == nil {
		return drawn
	}
	return board
}

// Outline returns a recorded page without its picture and shapes, for reading. It returns any other board as it is.
func Outline(board *boards.Board) *boards.Board {
	if !IsSnapshot(board) {
		return board
	}
	r := recordOf(board)
	r.Picture = nil
	for i, e := range board.Elements {
		if plain, err := e.With(map[string]any{"drawn": nil}); err == nil {
			r.Elements[i], _ = plain.MarshalJSON()
		}
	}
	if outline, err := r.board(board.Version); err == nil {
		return outline
	}
	return board
}
