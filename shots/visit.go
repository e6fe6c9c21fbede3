package shots

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"slices"

	"golang.org/x/sync/errgroup"

	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/checks"
	"boardshot/shots/internal/page"
	"boardshot/shots/internal/picture"
)

// visit looks at an app's page in each viewport at once. With no request it takes no picture.
func (c *Camera) visit(ctx context.Context, subject Subject, request *Request) (*Result, error) {
	target, err := subject.App.targetOf(subject.Name)
	if err != nil {
		return nil, err
	}
	viewports, err := subject.Viewing.over(subject.App.viewing).viewports()
	if err != nil {
		return nil, err
	}
	journals := make([]browser.Journal, len(viewports))
	var result *Result
	err = c.withDeadline(ctx, c.timeout+target.ErrorWindow, func(ctx context.Context) error {
		return c.pool.Visit(ctx, subject.Client, func(ctx context.Context, visitor *browser.Visitor) error {
			t := tour{viewports: viewports, journals: journals, looks: make([]*page.Look, len(viewports))}
			opening, each := errgroup.WithContext(ctx)
			for i, viewport := range viewports {
				opening.Go(func() (err error) {
					t.looks[i], err = page.Open(each, visitor, target, viewport, c.suite, &journals[i])
					return err
				})
			}
			if err := opening.Wait(); err != nil {
				return err
			}
			if result, err = c.conclude(ctx, t, subject, request); err != nil {
				return t.looks[0].Blame(ctx, err)
			}
			return nil
		})
	})
	if err != nil {
		return nil, err
	}
	return result, nil
}

// tour is one page in all its viewports.
type tour struct {
	viewports []page.Viewport
	journals  []browser.Journal
	looks     []*page.Look
}

// conclude takes the picture before it tries any fix, so that the picture shows the page as the app made it.
func (c *Camera) conclude(ctx context.Context, t tour, subject Subject, request *Request) (*Result, error) {
	report, seen := t.report(subject.Name)
	result := &Result{Report: report}
	var err error
	if report.Snapshot, err = t.looks[0].Snapshot(seen); err != nil {
		return nil, err
	}
	if subject.Record {
		if report.Snapshot, err = t.withPicture(ctx, report.Snapshot); err != nil {
			return nil, err
		}
	}
	if request == nil {
		report.shorten()
	} else if result, err = t.illustrate(ctx, report, *request); err != nil {
		return nil, err
	}
	deadline := c.fixDeadline(ctx)
	for i := range report.Findings {
		finding := &report.Findings[i]
		if finding.Severity == Hint {
			continue
		}
		looks, media := t.looksFor(*finding)
		remedy, reason, err := page.Prove(ctx, looks, finding.ID, deadline)
		switch {
		case err != nil && t.looks[0].Lost(ctx):
			return nil, err
		case err != nil: // the findings stand, whatever the page has done since
			finding.NoFix, deadline = "the page changed while fixes were tried", deadline.AddDate(-1, 0, 0)
		case remedy == nil:
			finding.NoFix = reason
		default:
			finding.Fix = &Fix{CSS: remedy.CSS, Selector: remedy.Selector, Media: media, Proven: true}
		}
	}
	return result, nil
}

// report merges the looks. It also returns each finding as it was first seen.
func (t tour) report(name string) (*Report, []page.Finding) {
	report := &Report{Board: name, Findings: []Finding{}}
	var seen []page.Finding
	places := map[string]int{}
	for i, look := range t.looks {
		for _, f := range look.Findings {
			if _, known := places[f.ID()]; !known {
				finding := findingOf(f.Finding)
				finding.Source, finding.Role, finding.Name, finding.unpictured = f.Source, f.Role, f.Name, i > 0
				places[f.ID()], seen, report.Findings = len(seen), append(seen, f), append(report.Findings, finding)
			}
			at := places[f.ID()]
			finding := &report.Findings[at]
			if f.Severity > seen[at].Severity {
				seen[at].Severity, finding.Severity, finding.Message = f.Severity, severityOf(f.Severity), f.Message
			}
			finding.Viewports = appendNew(finding.Viewports, sizeOf(t.viewports[i]))
			finding.ColorSchemes = appendNew(finding.ColorSchemes, schemeOf(t.viewports[i]))
		}
		report.addLogs(t.journals[i].Logs())
	}
	severity := func(f Finding) checks.Severity { return seen[places[f.ID]].Severity }
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return cmp.Compare(severity(b), severity(a)) })
	report.Verdict = verdictOf(report.Findings)
	return report, seen
}

func appendNew(list []string, value string) []string {
	if slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

func (r *Report) addLogs(logs []browser.Log) {
	for _, entry := range logs {
		log := Log{Kind: "request", Message: entry.Text, URL: page.Local(entry.URL), Status: entry.Status}
		if entry.URL == "" {
			log.Kind = "console"
		}
		at := slices.IndexFunc(r.Logs, func(other Log) bool { return other.Message == log.Message && other.URL == log.URL })
		if at < 0 {
			at, r.Logs = len(r.Logs), append(r.Logs, log)
		}
		r.Logs[at].Count += entry.Count
	}
}

// looksFor returns the looks in which a fix must hold. A colour for one scheme is kept from the other by a media query.
func (t tour) looksFor(finding Finding) (looks []*page.Look, media string) {
	if finding.Check != "contrast" || len(finding.ColorSchemes) > 1 {
		return t.looks, ""
	}
	for i, viewport := range t.viewports {
		if schemeOf(viewport) == finding.ColorSchemes[0] {
			looks = append(looks, t.looks[i])
		}
	}
	if len(looks) < len(t.looks) || finding.ColorSchemes[0] == "dark" {
		media = "(prefers-color-scheme: " + finding.ColorSchemes[0] + ")"
	}
	return looks, media
}

func (t tour) illustrate(ctx context.Context, report *Report, request Request) (*Result, error) {
	look := t.looks[0]
	e := easel{whole: look.Window, extent: look.Extent, maxScale: float64(t.viewports[0].Width) / look.Window.Width}
	e.scene, e.items = look.Scene()
	for _, id := range request.Focus {
		if e.scene.Item(id) == nil {
			return nil, badRequest(`"focus" names %.80q, which is not in the page at %s`, id, sizeOf(t.viewports[0]))
		}
	}
	if look.Pans() {
		for _, item := range e.items {
			e.extent = e.extent.Union(item.Bounds.Grow(focusMargin))
		}
	} else if e.bounds = look.Extent; look.Extent.Width <= 2*look.Window.Width && look.Extent.Height <= 2*look.Window.Height {
		e.whole = look.Extent
	}
	if request.Region != nil && !e.bounds.Empty() && !request.Region.Overlaps(e.bounds) {
		return nil, badRequest(`"region" lies outside the page, which is %g × %g`, e.bounds.Width, e.bounds.Height)
	}
	e.expose = func(ctx context.Context, framing picture.Framing, marks []browser.Mark, quality int) ([]byte, error) {
		return look.Capture(ctx, framing.View, framing.Scale, marks, quality)
	}
	result, err := e.illustrate(ctx, report, request)
	if err != nil {
		return nil, err
	}
	shot := report.Shot
	shot.Viewport = sizeOf(t.viewports[0])
	// The browser rounds the size of a clip in its own way.
	shot.Width, shot.Height = pictureSize(result.Image)
	for i, closeUp := range result.CloseUps {
		shot.CloseUps[i].Width, shot.CloseUps[i].Height = pictureSize(closeUp)
	}
	for _, f := range report.Findings {
		if area := f.Box.Grow(focusMargin); len(shot.Regions) < maxCloseUps && f.Severity != Hint && !f.unpictured && !f.Box.Overlaps(shot.View) &&
			!slices.ContainsFunc(shot.Regions, func(region geom.Rect) bool { return region.Holds(f.Box) }) && len(request.Focus) == 0 && request.Region == nil {
			shot.Regions, shot.TooLarge = append(shot.Regions, area.Whole()), true
		}
	}
	return result, nil
}

func pictureSize(encoded []byte) (width, height int) {
	config, _, _ := image.DecodeConfig(bytes.NewReader(encoded)) // the browser made it
	return config.Width, config.Height
}
