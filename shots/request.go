package shots

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/picture"
)

const (
	maxSide     = 8000
	maxCloseUps = 3
	focusMargin = 40
	// Beyond these, magnifying costs tokens and shows nothing more.
	maxStageScale = 2
	maxCloseScale = 4
)

// Request says how to take a picture. The zero Request is a JPEG of the whole stage that no client resizes.
type Request struct {
	// Focus and Region frame the picture; with both it shows both. Findings are always the whole board's.
	Focus  []string   `json:"focus,omitempty"`
	Region *geom.Rect `json:"region,omitempty"`
	// MaxWidth and MaxHeight bound the picture, in its own pixels.
	MaxWidth  int `json:"maxWidth,omitempty"`
	MaxHeight int `json:"maxHeight,omitempty"`
	// Format is "jpeg" or "png".
	Format string `json:"format,omitempty"`
	// Marks draws a numbered outline on each finding in view.
	Marks bool `json:"marks,omitempty"`
	// CloseUps asks for magnified pictures of the first findings, up to 3.
	CloseUps int `json:"closeUps,omitempty"`
	// Force asks a sidecar for a new picture even if nothing changed. A Camera always takes one.
	Force bool `json:"force,omitempty"`
}

func badRequest(format string, args ...any) error {
	return &boards.Error{Message: fmt.Sprintf(format, args...)}
}

// Validate says whether the request makes sense for a board, or with nil for any. Its error is a *boards.Error.
func (r Request) Validate(board *boards.Board) error {
	switch format := strings.ToLower(r.Format); {
	case format != "" && format != "jpeg" && format != "jpg" && format != "png":
		return badRequest(`"format" must be jpeg or png, not %.40q`, r.Format)
	case r.CloseUps < 0 || r.CloseUps > maxCloseUps:
		return badRequest(`"closeUps" must be from 0 to %d, not %d`, maxCloseUps, r.CloseUps)
	case r.MaxWidth < 0 || r.MaxHeight < 0:
		return badRequest(`"maxWidth" and "maxHeight" must be greater than 0`)
	case r.MaxWidth > maxSide || r.MaxHeight > maxSide:
		return &boards.Error{Message: `"maxWidth" and "maxHeight" have a limit of 8,000 px`, Limit: true}
	}
	for _, id := range r.Focus {
		if board != nil && board.Element(id) == nil {
			return badRequest(`"focus" names %.80q, which is not on the board`, id)
		}
	}
	if r.Region == nil {
		return nil
	}
	switch region := *r.Region; {
	case !(region.Width >= 1 && region.Height >= 1):
		return badRequest(`"region" needs a "width" and a "height" of at least 1`)
	case !(max(math.Abs(region.X), math.Abs(region.Y), region.Width, region.Height) <= boards.MaxCoordinate):
		return &boards.Error{Message: `"region" is past the limit of ±1,000,000`, Limit: true}
	case board != nil && board.Width > 0 && !region.Overlaps(geom.Rect{Width: board.Width, Height: board.Height}):
		return badRequest(`"region" lies outside the stage, which is %g × %g from 0,0`, board.Width, board.Height)
	}
	return nil
}

// Key is the same for requests that ask for the same picture, however they are spelt.
func (r Request) Key() string {
	r.Force, r.Focus, r.Format = false, slices.Compact(slices.Sorted(slices.Values(r.Focus))), fmt.Sprint(r.png())
	encoded, _ := json.Marshal(r) // only a region that is no number fails, and Validate refuses that
	return fmt.Sprintf("%x", sha256.Sum256(encoded))
}

func (r Request) png() bool { return strings.EqualFold(r.Format, "png") }

func (r Request) framing(e easel) picture.Framing {
	var view geom.Rect
	for _, id := range r.Focus {
		item := e.scene.Item(id)
		view = view.Union(cmp.Or(item.Bounds, item.Outline.Bounds()))
	}
	if view != (geom.Rect{}) {
		view = view.Whole().Grow(focusMargin)
	}
	if r.Region != nil {
		view = view.Union(*r.Region)
	}
	if !e.bounds.Empty() {
		view = view.Intersect(e.bounds)
	}
	if view.Empty() {
		return picture.Fit(e.whole, r.MaxWidth, r.MaxHeight, r.maxScale(e.maxScale))
	}
	return picture.Fit(view, r.MaxWidth, r.MaxHeight, r.maxScale(maxCloseScale))
}

// maxScale lets a caller who names a size have it.
func (r Request) maxScale(byDefault float64) float64 {
	if r.MaxWidth > 0 || r.MaxHeight > 0 {
		return 16
	}
	return byDefault
}
