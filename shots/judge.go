package shots

import (
	"context"
	"math"
	"slices"
	"time"

	"boardshot/boards"
	"boardshot/boards/geom"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/fixes"
)

const maxFindings = 1000

// judge returns a report with every finding on the board that is shown, the worst first. It paints nothing.
// whole says that the search for fixes had the time that it needed.
func (c *Camera) judge(ctx context.Context, s sitting, subject Subject) (_ *Report, whole bool, _ error) {
	checked := s.metrics.Time("check")
	findings, raw := c.suite.Rerun(s.Scene, s.Items, &s.memory.checks)
	checked()
	defer s.metrics.Time("fix")()
	finder := fixes.Finder{Mirror: s.mirror, Shown: s.Shown, Suite: c.suite.WithoutHints(), Deadline: c.fixDeadline(ctx), Memo: &s.memory.fixes}
	if subject.Board.Style == boards.CanvasStyle {
		finder.Spacing = c.suite.Spacing()
	}
	faults := slices.DeleteFunc(slices.Clone(findings), func(f checks.Finding) bool { return f.Severity == checks.Hint })
	found, err := finder.Find(ctx, faults, raw)
	if err != nil {
		return nil, false, err
	}
	report := &Report{Board: subject.Name, Version: subject.Board.Version, Patch: found.Patch}
	report.Findings = make([]Finding, len(findings))
	for i, f := range findings {
		report.Findings[i] = findingOf(f)
		report.Findings[i].Source = subject.Board.Element(f.Element).Source
		report.Findings[i].onConnector = subject.Board.Element(f.Element).Type == boards.Connector
		report.Findings[i].Lines = lineLengths(s.Scene.Item(f.Element))
		if ops := found.Ops[f.ID()]; ops != nil {
			report.Findings[i].Fix = &Fix{Ops: ops, Proven: true}
		} else {
			report.Findings[i].NoFix = found.Reasons[f.ID()]
		}
	}
	report.Verdict = verdictOf(report.Findings)
	return report, time.Now().Before(finder.Deadline), nil
}

func findingOf(f checks.Finding) Finding {
	return Finding{
		ID: f.ID(), Check: f.Check, Element: f.Element, Other: f.Other, Severity: severityOf(f.Severity),
		Box: tidy(f.Box), Spot: tidy(f.Spot), Message: f.Message,
	}
}

func severityOf(s checks.Severity) Severity {
	return [...]Severity{checks.Hint: Hint, checks.Warning: Warning, checks.Error: Error}[s]
}

func verdictOf(findings []Finding) Verdict {
	verdict := Pass
	for _, finding := range findings {
		switch finding.Severity {
		case Error:
			return Fail
		case Warning:
			verdict = Warn
		case Hint:
		}
	}
	return verdict
}

// shorten omits the findings past the limit, so it comes once they are in their final order.
func (r *Report) shorten() {
	if len(r.Findings) <= maxFindings {
		return
	}
	for _, finding := range r.Findings[maxFindings:] {
		r.OmittedIDs = append(r.OmittedIDs, finding.ID)
	}
	r.Findings, r.Omitted = slices.Clone(r.Findings[:maxFindings]), len(r.OmittedIDs)
}

// fixDeadline leaves the rest of the call at least half of the time that it has.
func (c *Camera) fixDeadline(ctx context.Context) time.Time {
	end, _ := ctx.Deadline()
	return time.Now().Add(min(c.fixTime, time.Until(end)/2))
}

// tidy rounds to a tenth of a pixel.
func tidy(r geom.Rect) geom.Rect {
	round := func(v float64) float64 { return math.Round(v*10)/10 + 0 }
	return geom.Rect{X: round(r.X), Y: round(r.Y), Width: round(r.Width), Height: round(r.Height)}
}
