package shots

import (
	"context"
	"math"

	"boardshot/boards/geom"
	"boardshot/shots/internal/page"
	"boardshot/shots/internal/pointing"
	"boardshot/shots/internal/scene"
)

// nearPixels is how far a point may miss, in the picture's pixels.
const nearPixels = 6

// Match says how a Location's element was found, or why there is none.
type Match string

// The kinds of match.
const (
	MatchExact    Match = "exact"
	MatchNear     Match = "near"
	MatchText     Match = "text"
	MatchNone     Match = "none"
	MatchOffImage Match = "off-image"
)

// Location answers a Query, in board pixels.
type Location struct {
	// Point is the query's; for words that were found, their element's centre.
	Point   *geom.Point `json:"point,omitempty"`
	Element string      `json:"element,omitempty"`
	Center  *geom.Point `json:"center,omitempty"`
	// Stack is never nil. It lists all that is at the point from the top down, or the other matches from the best on.
	Stack []string `json:"stack"`
	Match Match    `json:"match"`
	// Version is the one that the shot shows. A sidecar sets Stale if the board has changed since.
	Version int  `json:"version"`
	Stale   bool `json:"stale"`
}

// Locate answers a query about a shot. The subject is the board as it was when the shot was taken.
func (c *Camera) Locate(ctx context.Context, subject Subject, shot *Shot, query Query) (*Location, error) {
	if err := query.validate(); err != nil {
		return nil, err
	}
	sight, err := query.sight(shot)
	if err != nil {
		return nil, err
	}
	location := &Location{Stack: []string{}, Match: MatchNone, Version: subject.Board.Version}
	if query.byText() && IsSnapshot(subject.Board) {
		_, items := page.Recall(subject.Board)
		location.takeWords(items, query.Text, sight.View)
		return location, nil
	}
	if query.byText() {
		err = c.sit(ctx, subject, func(_ context.Context, s sitting) error {
			location.takeWords(s.Items, query.Text, sight.View)
			return nil
		})
		return location, err
	}
	point, onPicture := sight.ToBoard(geom.Point{X: *query.X, Y: *query.Y})
	if location.Point = tidyPoint(point); !onPicture {
		location.Match = MatchOffImage
		return location, nil
	}
	if IsSnapshot(subject.Board) {
		drawn, _ := page.Recall(subject.Board)
		location.resolve(drawn, pointing.At(drawn, point), point, nearPixels*sight.Pixel())
		return location, nil
	}
	err = c.sit(ctx, subject, func(ctx context.Context, s sitting) error {
		hits, err := s.mirror.Hit(ctx, point)
		if err == nil {
			location.resolve(s.Scene, hits, point, nearPixels*sight.Pixel())
		}
		return err
	})
	return location, err
}

// resolve needs no browser: hits are the ids at the point, the topmost first, whoever tested them.
func (l *Location) resolve(drawn *scene.Scene, hits []string, point geom.Point, reach float64) {
	if item := pointing.Meant(drawn, hits, point); item != nil {
		l.Element, l.Center, l.Stack, l.Match = item.ID, tidyPoint(pointing.Center(item)), hits, MatchExact
		return
	}
	l.takeBest(pointing.Near(drawn, point, reach), MatchNear)
}

func (l *Location) takeWords(items []*scene.Item, words string, view geom.Rect) {
	l.takeBest(pointing.ByText(items, words, view), MatchText)
	l.Point = l.Center
}

func (l *Location) takeBest(candidates []*scene.Item, match Match) {
	if len(candidates) == 0 {
		return
	}
	l.Element, l.Center, l.Match = candidates[0].ID, tidyPoint(pointing.Center(candidates[0])), match
	l.Stack = make([]string, len(candidates))
	for i, item := range candidates {
		l.Stack[i] = item.ID
	}
}

func tidyPoint(p geom.Point) *geom.Point {
	return &geom.Point{X: math.Round(p.X*100)/100 + 0, Y: math.Round(p.Y*100)/100 + 0}
}
