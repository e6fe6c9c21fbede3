package shots

import (
	"cmp"
	"context"
	"math"
	"slices"

	"boardshot/boards/geom"
	"boardshot/render"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/picture"
)

const (
	maxFindings = 1000
	// With its base64 and its text, a result then stays under the 1 MiB that some clients take.
	maxDefaultBytes = 700_000
)

// Result is a report with its picture.
type Result struct {
	Report    *Report
	Image     []byte
	MediaType string
}

// Check returns a board's findings without painting it.
func (c *Camera) Check(ctx context.Context, subject Subject) (*Report, error) {
	var report *Report
	err := c.sit(ctx, subject, func(_ context.Context, s sitting) error {
		findings, _ := c.suite.Run(s.Scene, s.Items)
		report = newReport(subject, findings, geom.Rect{})
		return nil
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
		findings, _ := c.suite.Run(s.Scene, s.Items)
		result.Report = newReport(subject, findings, framing.View)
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

// newReport takes findings that are sorted worst first, and puts those in view before the others.
func newReport(subject Subject, findings []checks.Finding, view geom.Rect) *Report {
	report := &Report{Board: subject.Name, Version: subject.Board.Version, Verdict: Pass}
	if len(findings) > 0 {
		report.Verdict = map[checks.Severity]Verdict{checks.Error: Fail, checks.Warning: Warn, checks.Hint: Pass}[findings[0].Severity]
	}
	kept := slices.Clone(findings)
	elsewhere := func(f checks.Finding) int {
		if view.Empty() || view.Overlaps(f.Box.Union(f.Spot).Grow(1)) {
			return 0
		}
		return 1
	}
	// A hint in view must not push an error out of the report.
	kept = kept[:min(len(kept), maxFindings)]
	slices.SortStableFunc(kept, func(a, b checks.Finding) int { return cmp.Compare(elsewhere(a), elsewhere(b)) })
	report.Findings, report.Omitted = make([]Finding, len(kept)), len(findings)-len(kept)
	for i, f := range kept {
		report.Findings[i] = Finding{
			ID: f.ID(), Check: f.Check, Severity: [...]Severity{Hint, Warning, Error}[f.Severity],
			Element: f.Element, Other: f.Other, Box: tidy(f.Box), Message: f.Message,
			Source: subject.Board.Element(f.Element).Source,
		}
	}
	return report
}

// tidy rounds to a tenth of a pixel.
func tidy(r geom.Rect) geom.Rect {
	round := func(v float64) float64 { return math.Round(v*10)/10 + 0 }
	return geom.Rect{X: round(r.X), Y: round(r.Y), Width: round(r.Width), Height: round(r.Height)}
}
