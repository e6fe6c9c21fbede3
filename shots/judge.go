package shots

import (
	"context"
	"math"

	"boardshot/boards/geom"
	"boardshot/shots/internal/checks"
)

const maxFindings = 1000

// judge returns the report on the board that is shown, the worst findings first. It paints nothing.
func (c *Camera) judge(_ context.Context, s sitting, subject Subject) (*Report, error) {
	findings, _ := c.suite.Run(s.Scene, s.Items)
	report := &Report{Board: subject.Name, Version: subject.Board.Version, Verdict: Pass}
	if len(findings) > 0 {
		report.Verdict = [...]Verdict{checks.Hint: Pass, checks.Warning: Warn, checks.Error: Fail}[findings[0].Severity]
	}
	report.Findings = make([]Finding, min(len(findings), maxFindings))
	report.Omitted = len(findings) - len(report.Findings)
	for i := range report.Findings {
		f := findings[i]
		report.Findings[i] = Finding{
			ID: f.ID(), Check: f.Check, Element: f.Element, Other: f.Other,
			Severity: [...]Severity{checks.Hint: Hint, checks.Warning: Warning, checks.Error: Error}[f.Severity],
			Box:      tidy(f.Box), Spot: tidy(f.Spot), Message: f.Message, Source: subject.Board.Element(f.Element).Source,
		}
	}
	return report, nil
}

// tidy rounds to a tenth of a pixel.
func tidy(r geom.Rect) geom.Rect {
	round := func(v float64) float64 { return math.Round(v*10)/10 + 0 }
	return geom.Rect{X: round(r.X), Y: round(r.Y), Width: round(r.Width), Height: round(r.Height)}
}
