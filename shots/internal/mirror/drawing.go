package mirror

import (
	"image"
	"math"
	"slices"

	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/scene"
)

// tables holds what the probe sent once and refers to since.
type tables struct {
	shapes      []*scene.Shape
	rasters     []*image.NRGBA
	rasterBytes int
}

// converter turns the probe's account of one element into a drawing.
type converter struct {
	*tables
	measured *browser.Item
	drawing  *scene.Drawing
	clips    []*scene.Clip
	stage    *scene.Clip // nil unless it is fixed
}

func (t *tables) drawing(measured *browser.Item, stage geom.Rect, detailed bool) *scene.Drawing {
	d := &scene.Drawing{Box: rect(measured.Box), Matrix: matrix(measured.Matrix), Opacity: measured.Opacity, Layer: measured.Layer, Detailed: detailed}
	d.Outline = d.Box.Polygon().Transform(d.Matrix)
	d.Shell = d.Outline
	c := converter{tables: t, measured: measured, drawing: d}
	c.readClips(stage)
	if !d.Box.Empty() {
		d.Bounds = d.Seen(d.Outline).Bounds()
	}
	for _, paint := range measured.Paints {
		c.readPaint(paint)
	}
	overhang := 1.0
	for _, measuredRun := range measured.Runs {
		run := c.readRun(measuredRun)
		overhang = max(overhang, run.Overhang.X+run.Overhang.Y)
	}
	if d.Bounds = d.Bounds.Union(d.Words); d.Bounds != (geom.Rect{}) {
		d.Reach = d.Bounds.Grow(overhang)
	}
	d.Footprint = footprintOf(d)
	return d
}

func footprintOf(d *scene.Drawing) (room geom.Rect) {
	if d.Outlined {
		room = d.Outline.Bounds()
	}
	for _, run := range d.Runs {
		own := run.Clips[:max(0, len(run.Clips)-len(d.Cuts))]
		for _, line := range run.Lines {
			room = room.Union(scene.Cut(line.Polygon().Transform(run.Matrix), own).Bounds())
		}
	}
	return room
}

func (c *converter) readClips(stage geom.Rect) {
	for _, measured := range c.measured.Clips {
		// What an ellipsis stands for is not cut; readRun drops it.
		const far = 1e7
		if measured.EllipsisX {
			measured.Rect[0], measured.Rect[2], measured.Radius = -far, 2*far, [2]float64{}
		}
		if measured.EllipsisY {
			measured.Rect[1], measured.Rect[3], measured.Radius = -far, 2*far, [2]float64{}
		}
		clip := &scene.Clip{Outline: outline(measured.Figure)}
		if measured.Outer {
			clip.Kind, clip.By = scene.FrameEdge, measured.By
			c.drawing.Cuts = append(c.drawing.Cuts, clip)
		}
		if measured.Pane {
			clip.Kind = scene.PaneEdge
		} else if measured.Page && measured.Outer {
			clip.Kind = scene.BoxEdge
		}
		c.clips = append(c.clips, clip)
	}
	if !stage.Empty() {
		c.stage = &scene.Clip{Kind: scene.StageEdge, Outline: stage.Polygon()}
		c.drawing.Cuts = append(c.drawing.Cuts, c.stage)
	}
}

// clipsAt returns the clips with these positions, the innermost first.
func (c *converter) clipsAt(positions []int) []*scene.Clip {
	clips := make([]*scene.Clip, 0, len(positions)+1)
	for _, position := range slices.Backward(positions) {
		clips = append(clips, c.clips[position])
	}
	if c.stage != nil {
		clips = append(clips, c.stage)
	}
	return clips
}

func (c *converter) readPaint(paint browser.Paint) {
	d, clips, edge := c.drawing, c.clipsAt(paint.Clips), outline(paint.Figure)
	if paint.Stroke != 0 && paint.Width > 0 {
		stroke := scene.Stroke{Path: strokePath(paint), Width: paint.Width, Color: color(paint.Stroke), Clips: clips}
		d.Strokes = append(d.Strokes, stroke)
		d.Bounds = d.Bounds.Union(scene.Cut(geom.Polygon(stroke.Path).Bounds().Grow(paint.Width/2).Polygon(), clips).Bounds())
	}
	surface := scene.Surface{Outline: scene.Cut(edge, clips), Color: color(paint.Fill), Vector: paint.Points != nil, Uneven: paint.Uneven}
	if paint.Picture != nil {
		surface.Picture = c.picture(paint)
	}
	c.shade(&surface, paint)
	filled := paint.Fill != 0 || paint.Uneven || paint.Picture != nil
	if filled && len(surface.Outline) > 0 {
		surface.Bounds = surface.Outline.Bounds()
		d.Surfaces = append(d.Surfaces, surface)
		d.Bounds = d.Bounds.Union(surface.Bounds)
	}
	if (filled || paint.Stroke != 0) && !paint.Open && !d.Outlined {
		c.adoptOutline(paint, edge, surface.Picture)
	}
}

// adoptOutline takes the first paint that spans the element's box as its visible outline.
func (c *converter) adoptOutline(paint browser.Paint, edge geom.Polygon, picture *scene.Picture) {
	d := c.drawing
	span := edge.Transform(d.Matrix.Invert()).Bounds()
	if d.Box.Empty() || span.Width < 0.9*d.Box.Width-4 || span.Height < 0.9*d.Box.Height-4 {
		return
	}
	d.Outlined, d.Outline, d.Shell = true, edge, edge
	if paint.Points == nil && max(paint.Radius[0], paint.Radius[1]) <= 12 {
		d.Shell = rect(paint.Rect).Polygon().Transform(matrix(paint.Matrix))
	}
	if picture != nil && seeThrough(picture.Thumbnail) {
		d.Outline = opaqueHull(picture.Pixels).Transform(picture.ToUnit.Invert())
		d.Outlined, d.Shell = len(d.Outline) > 2, d.Outline
	}
}

// shade makes an uneven surface known, if the probe could paint it.
func (c *converter) shade(surface *scene.Surface, paint browser.Paint) {
	if paint.Shading == nil || c.rasters[paint.Shading.Raster] == nil {
		return
	}
	raster := c.rasters[paint.Shading.Raster]
	surface.Uneven = false
	surface.Shading = &scene.Shading{
		Picture: scene.Picture{ToUnit: toUnit(paint), Pixels: raster}, Opacity: paint.Shading.Opacity,
		Opaque: paint.Shading.Opacity == 1 && raster.Opaque(),
	}
}

// toUnit maps the board onto the unit square of a paint's rectangle.
func toUnit(paint browser.Paint) geom.Matrix {
	box, m := rect(paint.Rect), matrix(paint.Matrix)
	origin := m.Apply(geom.Point{X: box.X, Y: box.Y})
	fromUnit := geom.Matrix{m[0] * box.Width, m[1] * box.Width, m[2] * box.Height, m[3] * box.Height, origin.X, origin.Y}
	return fromUnit.Invert()
}

func (c *converter) picture(paint browser.Paint) *scene.Picture {
	picture := &scene.Picture{Broken: paint.Picture.Broken, ToUnit: toUnit(paint)}
	if at := paint.Picture.Thumbnail; at >= 0 {
		picture.Thumbnail, picture.Pixels = c.rasters[at], c.rasters[at]
	}
	if at := paint.Picture.Detail; at >= 0 {
		picture.Pixels = c.rasters[at]
	}
	return picture
}

func seeThrough(raster *image.NRGBA) bool {
	for i := 3; raster != nil && i < len(raster.Pix); i += 4 {
		if raster.Pix[i] < 200 {
			return true
		}
	}
	return false
}

// opaqueHull returns the outermost visible pixels in 32 directions, in the unit square.
func opaqueHull(raster *image.NRGBA) geom.Polygon {
	size := raster.Rect.Size()
	var corners []geom.Point
	for y := range size.Y {
		first, last := -1, -1
		for x := range size.X {
			if raster.Pix[y*raster.Stride+4*x+3] > 32 {
				if last = x; first < 0 {
					first = x
				}
			}
		}
		if first >= 0 {
			corners = append(corners, geom.Span(float64(first), float64(y), float64(last+1), float64(y+1)).Polygon()...)
		}
	}
	var hull geom.Polygon
	for step := 0; step < 32 && len(corners) > 0; step++ {
		sin, cos := math.Sincos((float64(step) + 0.01) * math.Pi / 16)
		direction, farthest := geom.Point{X: cos, Y: sin}, corners[0]
		for _, corner := range corners {
			if corner.Dot(direction) > farthest.Dot(direction) {
				farthest = corner
			}
		}
		if unit := (geom.Point{X: farthest.X / float64(size.X), Y: farthest.Y / float64(size.Y)}); !slices.Contains(hull, unit) {
			hull = append(hull, unit)
		}
	}
	return hull
}
