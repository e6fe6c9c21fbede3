package shots

import (
	"cmp"
	"context"
	"slices"

	"boardshot/boards/geom"
	"boardshot/render"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/picture"
)

// With its base64 and its text, a result then stays under the 1 MiB that some clients take.
const maxDefaultBytes = 700_000

// Result is a report with its picture.
type Result struct {
	Report    *Report
	Image     []byte
	MediaType string
}

// Check returns a board's findings without painting it.
func (c *Camera) Check(ctx context.Context, subject Subject) (*Report, error) {
	var report *Report
	err := c.sit(ctx, subject, func(ctx context.Context, s sitting) (err error) {
		report, err = c.judge(ctx, s, subject)
		return err
	})
	return report, err
}

// Shoot returns a picture of a board, and its findings.
func (c *Camera) Shoot(ctx context.Context, subject Subject, request Request) (*Result, error) {
	if err := request.Validate(subject.Board); err != nil {
		return nil, err
	}
	result := &Result{MediaType: "image/jpeg"}
	if request.png() {
		result.MediaType = "image/png"
	}
	err := c.sit(ctx, subject, func(ctx context.Context, s sitting) (err error) {
		framing := request.framing(s.Shown)
		if result.Report, err = c.judge(ctx, s, subject); err != nil {
			return err
		}
		putInViewFirst(result.Report.Findings, framing.View)
		result.Report.Shot = &Shot{Width: framing.Width, Height: framing.Height, View: framing.View}
		result.Image, err = s.capture(ctx, framing, request, nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (s sitting) capture(ctx context.Context, framing picture.Framing, request Request, marks []browser.Mark) ([]byte, error) {
	if err := s.tab.Frame(ctx, framing.Width, framing.Height, render.Camera(framing.View, framing.Scale), marks); err != nil {
		return nil, err
	}
	if request.png() {
		return s.tab.Capture(ctx, 0)
	}
	for quality := 85; ; quality -= 20 {
		image, err := s.tab.Capture(ctx, quality)
		if err != nil || len(image) < maxDefaultBytes || framing.Width*framing.Height > 2000*2000 || quality <= 25 {
			return image, err
		}
	}
}

// putInViewFirst keeps the order within each of the two groups.
func putInViewFirst(findings []Finding, view geom.Rect) {
	elsewhere := func(f Finding) int {
		if view.Overlaps(f.Box.Union(f.Spot).Grow(1)) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(elsewhere(a), elsewhere(b)) })
}
