package mirror

import (
	"unicode/utf16"

	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/scene"
)

func (c *converter) readRun(measured browser.Run) *scene.Run {
	run := &scene.Run{
		Size: measured.Size, Weight: measured.Weight, Matrix: matrix(measured.Matrix), Color: color(measured.Color),
		Clips: c.clipsAt(measured.Clips), Pictorial: measured.Pictorial, Marker: measured.Marker, Missing: measured.Missing,
		LostFont: measured.LostFont, Recolored: measured.Recolored, Pinned: measured.Pinned,
		Overhang: geom.Point{X: 0.25 * measured.Size, Y: 0.4 * measured.Size},
	}
	if measured.Plain {
		run.Overhang = geom.Point{X: 0.1 * measured.Size}
	}
	shown := c.beforeEllipsis(measured.Clips)
	for i := 0; i+4 <= len(measured.Lines); i += 4 {
		line := rect([4]float64(measured.Lines[i:]))
		if middle := line.Center().Y; middle < shown.Y || middle > shown.Bottom() {
			continue
		}
		if line = geom.Span(max(line.X, shown.X), line.Y, min(line.Right(), shown.Right()), line.Bottom()); !line.Empty() {
			run.Lines = append(run.Lines, line)
			c.drawing.Words = c.drawing.Words.Union(scene.Cut(line.Polygon().Transform(run.Matrix), run.Clips).Bounds())
		}
	}
	if c.drawing.Detailed {
		c.readGlyphs(run, measured, shown)
	}
	if len(run.Lines) > 0 {
		c.drawing.Runs = append(c.drawing.Runs, run)
	}
	return run
}

// beforeEllipsis returns the area outside which an ellipsis stands for the text.
func (c *converter) beforeEllipsis(clips []int) geom.Rect {
	const far = 1e8
	left, top, right, bottom := -far, -far, far, far
	for _, position := range clips {
		clip := c.measured.Clips[position]
		box := rect(clip.Rect)
		if clip.EllipsisX {
			left, right = max(left, box.X), min(right, box.Right())
		}
		if clip.EllipsisY {
			top, bottom = max(top, box.Y), min(bottom, box.Bottom())
		}
	}
	return geom.Span(left, top, right, bottom)
}

func (c *converter) readGlyphs(run *scene.Run, measured browser.Run, shown geom.Rect) {
	run.Text = utf16.Encode([]rune(measured.Text))
	add := func(glyph scene.Glyph) {
		glyph.Bounds = run.Hull(glyph).Bounds()
		run.Glyphs = append(run.Glyphs, glyph)
	}
	var last scene.Glyph
	for i := 0; i+5 <= len(measured.Glyphs); i += 5 {
		values := measured.Glyphs[i:]
		last = scene.Glyph{
			Shape: c.shapes[int(values[0])], Origin: geom.Point{X: values[1], Y: values[2]},
			Start: min(int(values[3]), len(run.Text)), End: min(int(values[4]), len(run.Text)),
		}
		ink, middle := last.Shape.Hull.Bounds(), last.Origin.Y-0.3*run.Size
		left, right := last.Origin.X+ink.X*run.Size, last.Origin.X+ink.Right()*run.Size
		if left > shown.X-0.2*run.Size && right < shown.Right()+1 && middle > shown.Y && middle < shown.Bottom() {
			add(last)
		}
	}
	if !measured.Partial {
		return
	}
	// Past the part that was placed glyph by glyph, each line counts as one solid glyph.
	for _, line := range run.Lines {
		if line.Bottom() < last.Origin.Y {
			continue
		}
		ink := geom.Rect{Y: 0.15, Width: line.Width / run.Size, Height: max(0.1, line.Height/run.Size-0.2)}
		shape := &scene.Shape{Hull: ink.Polygon(), Dots: []geom.Point{ink.Center()}}
		add(scene.Glyph{Shape: shape, Origin: geom.Point{X: line.X, Y: line.Y}, Start: last.End, End: last.End})
	}
}
