package mirror

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/png"
	"slices"

	"github.com/disintegration/imaging"

	"boardshot/boards/geom"
	"boardshot/shots/internal/browser"
	"boardshot/shots/internal/scene"
)

func (t *tables) extend(measurements *browser.Measurements) error {
	for _, shape := range measurements.Shapes {
		t.shapes = append(t.shapes, &scene.Shape{Hull: points(shape.Hull), Dots: points(shape.Dots), Colored: shape.Colored})
	}
	for _, encoded := range measurements.Rasters {
		if encoded == "" {
			t.rasters = append(t.rasters, nil)
			continue
		}
		decoded, err := png.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewReader([]byte(encoded))))
		if err != nil {
			return fmt.Errorf("read a picture's pixels: %w", err)
		}
		raster := imaging.Clone(decoded)
		t.rasters, t.rasterBytes = append(t.rasters, raster), t.rasterBytes+len(raster.Pix)
	}
	return nil
}

func rect(box [4]float64) geom.Rect {
	return geom.Rect{X: box[0], Y: box[1], Width: box[2], Height: box[3]}
}

func matrix(m *geom.Matrix) geom.Matrix {
	if m == nil {
		return geom.Translation(geom.Point{})
	}
	return *m
}

func color(c browser.RGBA) scene.Color {
	return scene.Color{R: float64(c>>24) / 255, G: float64(c>>16&255) / 255, B: float64(c>>8&255) / 255, A: float64(c&255) / 255}
}

func points(pairs []float64) geom.Polygon {
	all := make(geom.Polygon, len(pairs)/2)
	for i := range all {
		all[i] = geom.Point{X: pairs[2*i], Y: pairs[2*i+1]}
	}
	return all
}

func outline(figure browser.Figure) geom.Polygon {
	corners := points(figure.Points)
	if figure.Points == nil {
		corners = geom.Rounded(rect(figure.Rect), geom.Point{X: figure.Radius[0], Y: figure.Radius[1]})
	} else if corners.Area() < 0 {
		slices.Reverse(corners)
	}
	if figure.Matrix == nil {
		return corners
	}
	return corners.Transform(*figure.Matrix)
}

// strokePath returns the middle of a stroke. A border lies inside its box; an SVG stroke straddles its path.
func strokePath(paint browser.Paint) []geom.Point {
	path, half := points(paint.Points), paint.Width/2
	if paint.Points == nil {
		path = geom.Rounded(rect(paint.Rect).Grow(-half), geom.Point{X: paint.Radius[0] - half, Y: paint.Radius[1] - half})
	}
	m := matrix(paint.Matrix)
	for i := range path {
		path[i] = m.Apply(path[i])
	}
	if !paint.Open {
		path = append(path, path[0])
	}
	return path
}
