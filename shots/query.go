package shots

import (
	"math"
	"strings"

	"boardshot/boards/geom"
	"boardshot/shots/internal/picture"
)

const (
	maxPosition   = 1e9
	maxQueryBytes = 8000
)

// Query asks what is at a point of a shot's picture, or else which element holds some words.
type Query struct {
	X *float64 `json:"x,omitempty"`
	Y *float64 `json:"y,omitempty"`
	// Space is what X and Y count: "pixels" (the default), "unit" (0 to 1) or "permille" (0 to 1000).
	Space  string  `json:"space,omitempty"`
	SeenAs *SeenAs `json:"seenAs,omitempty"`
	// CloseUp, from 1, says that the point is on that close-up and not on the main picture.
	CloseUp int    `json:"closeUp,omitempty"`
	Text    string `json:"text,omitempty"`
}

// SeenAs is the size at which a picture arrived: stretched to it, or with Letterbox fitted into its middle.
type SeenAs struct {
	Width     float64 `json:"width"`
	Height    float64 `json:"height"`
	Letterbox bool    `json:"letterbox,omitempty"`
}

func (q Query) byText() bool { return strings.TrimSpace(q.Text) != "" }

func (q Query) validate() error {
	switch {
	case q.byText() && (q.X != nil || q.Y != nil):
		return badRequest(`give either "x" and "y", or "text", not both`)
	case len(q.Text) > maxQueryBytes:
		return badRequest(`"text" is too long; a few of the element's words are enough`)
	case q.byText():
		return nil
	case q.X == nil || q.Y == nil:
		return badRequest(`give "x" and "y" of a point in the picture, or the "text" to find`)
	case !(max(math.Abs(*q.X), math.Abs(*q.Y)) <= maxPosition):
		return badRequest(`"x" and "y" must be a position in the picture`)
	case q.SeenAs != nil && !(min(q.SeenAs.Width, q.SeenAs.Height) >= 1 && max(q.SeenAs.Width, q.SeenAs.Height) <= maxPosition):
		return badRequest(`"seenAs" needs the "width" and "height" at which the picture was seen, each at least 1`)
	}
	return nil
}

// sight returns the map from the query's positions to the board. It needs nothing but the shot's description.
func (q Query) sight(shot *Shot) (picture.Sight, error) {
	sight := picture.Sight{View: shot.View, Size: geom.Point{X: float64(shot.Width), Y: float64(shot.Height)}}
	if q.CloseUp < 0 || q.CloseUp > len(shot.CloseUps) {
		return sight, badRequest(`"closeUp" is %d, but this shot has %d`, q.CloseUp, len(shot.CloseUps))
	} else if q.CloseUp > 0 {
		closeUp := shot.CloseUps[q.CloseUp-1]
		sight.View, sight.Size = closeUp.View, geom.Point{X: float64(closeUp.Width), Y: float64(closeUp.Height)}
	}
	if q.SeenAs != nil {
		sight.Seen, sight.Letterbox = geom.Point{X: q.SeenAs.Width, Y: q.SeenAs.Height}, q.SeenAs.Letterbox
	}
	switch strings.ToLower(strings.TrimSpace(q.Space)) {
	case "", "pixels":
	case "unit":
		sight.Span = 1
	case "permille":
		sight.Span = 1000
	default:
		return sight, badRequest(`"space" must be pixels, unit (0 to 1) or permille (0 to 1000), not %.40q`, q.Space)
	}
	return sight, nil
}
