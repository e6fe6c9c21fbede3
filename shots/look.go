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

const (
	// A shot's JPEGs share maxDefaultBytes. With its base64 and its text, a result then stays under the 1 MiB that some clients take.
	maxDefaultBytes = 700_000
	maxCloseUpBytes = 90_000
)

// Result is a report with its pictures.
type Result struct {
	Report *Report
	Image  []byte
	// CloseUps holds the pictures that Report.Shot.CloseUps describes.
	CloseUps  [][]byte
	MediaType string
}

// Check returns a board's findings without painting it.
func (c *Camera) Check(ctx context.Context, subject Subject) (*Report, error) {
	var report *Report
	err := c.sit(ctx, subject, func(ctx context.Context, s sitting) (err error) {
		if report, err = c.judge(ctx, s, subject); err == nil {
			report.shorten()
		}
		return err
	})
	return report, err
}

// Shoot returns a picture of a board, and its findings.
func (c *Camera) Shoot(ctx context.Context, subject Subject, request Request) (*Result, error) {
	if err := request.Validate(subject.Board); err != nil {
		return nil, err
	}
	var result *Result
	err := c.sit(ctx, subject, func(ctx context.Context, s sitting) error {
		report, err := c.judge(ctx, s, subject)
		if err == nil {
			result, err = s.illustrate(ctx, report, request)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// illustrate takes the pictures that go with a report, and describes them in it.
func (s sitting) illustrate(ctx context.Context, report *Report, request Request) (*Result, error) {
	result := &Result{Report: report, MediaType: "image/jpeg"}
	if request.png() {
		result.MediaType = "image/png"
	}
	framing := request.framing(s.Shown)
	if len(request.Focus) > 0 || request.Region != nil {
		putInViewFirst(report.Findings, framing.View)
	}
	report.shorten()
	report.Shot = &Shot{Width: framing.Width, Height: framing.Height, View: framing.View}
	report.Shot.Regions = regionsWorthAShot(s.Items, report.Findings, framing)
	report.Shot.TooLarge = len(report.Shot.Regions) > 0
	var marks []browser.Mark
	if request.Marks {
		numberInView(report.Findings, framing.View)
		marks = marksOn(report.Findings, framing)
	}
	var err error
	if result.Image, err = s.capture(ctx, framing, request, marks); err != nil {
		return nil, err
	}
	return result, s.addCloseUps(ctx, result, request)
}

// addCloseUps has the browser paint the first findings again, magnified: a crop would be no sharper than the picture.
// They have no marks, which would hide some of what they are for.
func (s sitting) addCloseUps(ctx context.Context, result *Result, request Request) error {
	shot := result.Report.Shot
	for _, finding := range result.Report.Findings {
		if len(shot.CloseUps) == request.CloseUps {
			break
		}
		framing, shows := picture.CloseUp(finding.Spot, finding.Box, s.Layout.Stage)
		if !shows {
			continue
		}
		image, err := s.paint(ctx, framing, nil, request.png(), maxCloseUpBytes)
		if err != nil {
			return err
		}
		result.CloseUps = append(result.CloseUps, image)
		shot.CloseUps = append(shot.CloseUps, CloseUp{Finding: finding.ID, Width: framing.Width, Height: framing.Height, View: framing.View})
	}
	return nil
}

// capture takes a shot's main picture.
func (s sitting) capture(ctx context.Context, framing picture.Framing, request Request, marks []browser.Mark) ([]byte, error) {
	return s.paint(ctx, framing, marks, request.png(), maxDefaultBytes-request.CloseUps*maxCloseUpBytes)
}

// paint lowers a JPEG's quality until it is under maxBytes, unless it was asked for at a size that no model takes.
func (s sitting) paint(ctx context.Context, framing picture.Framing, marks []browser.Mark, png bool, maxBytes int) ([]byte, error) {
	if err := s.tab.Frame(ctx, framing.Width, framing.Height, render.Camera(framing.View, framing.Scale), marks); err != nil {
		return nil, err
	}
	if png {
		return s.tab.Capture(ctx, 0)
	}
	for quality := 85; ; quality = max(quality-20, quality/2) {
		image, err := s.tab.Capture(ctx, quality)
		if err != nil || len(image) < maxBytes || framing.Width*framing.Height > 2000*2000 || quality < 10 {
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
