package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"testing"

	"boardshot/boards/geom"
)

func TestAFaintDifferenceBetweenJPEGsIsNotTakenForAChange(t *testing.T) {
	paint := func(patches map[image.Point]uint8) []byte {
		canvas := image.NewGray(image.Rect(0, 0, 320, 160))
		for at, level := range patches {
			draw.Draw(canvas, image.Rect(0, 0, 16, 16).Add(at), image.NewUniform(color.Gray{Y: level}), image.Point{}, draw.Src)
		}
		var encoded bytes.Buffer
		if err := jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: 85}); err != nil {
			t.Fatal(err)
		}
		return encoded.Bytes()
	}
	view, here, far := geom.Rect{Width: 320, Height: 160}, image.Pt(32, 32), image.Pt(256, 96)
	got, err := Difference(paint(nil), paint(map[image.Point]uint8{here: 200}), view)
	if want := (geom.Rect{X: 32, Y: 32, Width: 16, Height: 16}); got != want || err != nil {
		t.Errorf("a plain change: got %v, %v", got, err)
	}
	for _, patches := range []map[image.Point]uint8{{far: 6}, {here: 200, far: 6}} {
		if got, err := Difference(paint(nil), paint(patches), view); !errors.Is(err, ErrUnsure) {
			t.Errorf("%v: got %v, %v", patches, got, err)
		}
	}
}
