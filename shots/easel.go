package shots

import (
	"cmp"
	"context"
	"image"
	"slices"

	"boardshot/boards/geom"
	"boardshot/render"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/picture"
	"boardshot/shots/internal/scene"
)

const (
	// A shot's JPEGs share maxDefaultBytes. With its base64 and its text, a result then stays under the 1 MiB that some clients take.
	maxDefaultBytes = 700_000
	maxCloseUpBytes = 90_000
	bestQuality     = 85
)

// easel is a scene that can be painted, whether it is on a mirror or in an app's page.
type easel struct {
	scene *scene.Scene
	items []*scene.Item
	// whole is what a picture shows unless it is framed, at no more than maxScale. extent is all that one can show.
	whole, extent geom.Rect
	maxScale      float64
	// bounds, unless it is empty, cuts any framing.
	bounds geom.Rect
	// painted is the main picture, if it has been taken already.
	painted []byte
	// expose takes one picture. quality is that of a JPEG, or 0 for a PNG.
	expose func(ctx context.Context, framing picture.Framing, marks []browser.Mark, quality int) ([]byte, error)
}

func (s sitting) easel() easel {
	return easel{
		scene: s.Scene, items: s.Items, whole: s.Layout.Stage, extent: s.Layout.Stage, maxScale: maxStageScale, bounds: s.Scene.Stage,
		expose: func(ctx context.Context, framing picture.Framing, marks []browser.Mark, quality int) ([]byte, error) {
			defer s.metrics.Time("capture")()
			size := image.Pt(framing.Width, framing.Height)
			if err := s.tab.Frame(ctx, size, image.Rectangle{Max: size}, render.Camera(framing.View, framing.Scale), marks); err != nil {
				return nil, err
			}
			return s.tab.Capture(ctx, quality)
		},
	}
}

// illustrate takes the pictures that go with a report, and describes them in it.
func (e easel) illustrate(ctx context.Context, report *Report, request Request) (*Result, error) {
	result := &Result{Report: report, MediaType: "image/jpeg"}
	if request.png() {
		result.MediaType = "image/png"
	}
	framing := request.framing(e)
	if len(request.Focus) > 0 || request.Region != nil {
		putInViewFirst(report.Findings, framing.View)
	}
	report.shorten()
	report.Shot = &Shot{Width: framing.Width, Height: framing.Height, View: framing.View}
	report.Shot.Regions = regionsWorthAShot(e.items, report.Findings, framing)
	report.Shot.TooLarge = len(report.Shot.Regions) > 0
	var marks []browser.Mark
	if request.Marks {
		numberInView(report.Findings, framing.View)
		marks = marksOn(report.Findings, framing)
	}
	if result.Image = e.painted; result.Image == nil {
		var err error
		if result.Image, err = e.capture(ctx, framing, request, marks); err != nil {
			return nil, err
		}
	}
	return result, e.addCloseUps(ctx, result, request)
}

// addCloseUps has the browser paint the first findings again, magnified: a crop would be no sharper than the picture.
// They have no marks, which would hide some of what they are for.
func (e easel) addCloseUps(ctx context.Context, result *Result, request Request) error {
	shot := result.Report.Shot
	for _, finding := range result.Report.Findings {
		if len(shot.CloseUps) == request.CloseUps {
			break
		}
		framing, shows := picture.CloseUp(finding.Spot, finding.Box, e.extent)
		if !shows || finding.unpictured {
			continue
		}
		image, err := e.paint(ctx, framing, nil, request.png(), maxCloseUpBytes)
		if err != nil {
			return err
		}
		result.CloseUps = append(result.CloseUps, image)
		shot.CloseUps = append(shot.CloseUps, CloseUp{Finding: finding.ID, Width: framing.Width, Height: framing.Height, View: framing.View})
	}
	return nil
}

// capture takes a shot's main picture.
func (e easel) capture(ctx context.Context, framing picture.Framing, request Request, marks []browser.Mark) ([]byte, error) {
	return e.paint(ctx, framing, marks, request.png(), request.maxBytes())
}

func (r Request) maxBytes() int { return maxDefaultBytes - r.CloseUps*maxCloseUpBytes }

// paint lowers a JPEG's quality until it is under maxBytes, unless it was asked for at a size that no model takes.
func (e easel) paint(ctx context.Context, framing picture.Framing, marks []browser.Mark, png bool, maxBytes int) ([]byte, error) {
	if png {
		return e.expose(ctx, framing, marks, 0)
	}
	for quality := bestQuality; ; quality = max(quality-20, quality/2) {
		image, err := e.expose(ctx, framing, marks, quality)
		if err != nil || len(image) < maxBytes || framing.Width*framing.Height > 2000*2000 || quality < 10 {
			return image, err
		}
	}
}

// putInViewFirst keeps the order within each of the two groups.
func putInViewFirst(findings []Finding, view geom.Rect) {
	elsewhere := func(f Finding) int {
		if !f.unpictured && view.Overlaps(f.Box.Union(f.Spot).Grow(1)) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(elsewhere(a), elsewhere(b)) })
}
