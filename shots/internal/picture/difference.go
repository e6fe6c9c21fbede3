package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"

	"boardshot/boards/geom"
)

const (
	// noise is how far, of 255, two paintings of the same thing may differ in a channel.
	noise = 2
	// jpegNoise is how far a JPEG's rounding may blow that up, within one of its blocks.
	jpegNoise = 32
	jpegBlock = 16
)

// ErrUnsure says that some of what differs between two JPEGs is too faint to tell from their noise.
var ErrUnsure = errors.New("the pictures differ faintly; compare them as PNGs")

// Alike reports whether two captures were encoded in the same way. A JPEG codes each block of 16 px by itself, so at one
// quality the same pixels come out the same, and its noise stays within the blocks that did change.
func Alike(a, b []byte) bool {
	return isJPEG(a) == isJPEG(b) && bytes.Equal(quantization(a), quantization(b))
}

func isJPEG(data []byte) bool { return bytes.HasPrefix(data, []byte{0xff, 0xd8}) }

// quantization returns the tables that a JPEG's quality stands for.
func quantization(data []byte) (tables []byte) {
	const defineTables, startOfScan = 0xdb, 0xda
	for at := 2; isJPEG(data) && at+4 <= len(data) && data[at+1] != startOfScan; {
		end := min(len(data), at+2+int(binary.BigEndian.Uint16(data[at+2:])))
		if data[at+1] == defineTables {
			tables = append(tables, data[at:end]...)
		}
		at = end
	}
	return tables
}

// Difference returns the part of the board in which two Alike captures of view differ, or the zero Rect.
func Difference(before, after []byte, view geom.Rect) (geom.Rect, error) {
	if bytes.Equal(before, after) {
		return geom.Rect{}, nil
	}
	a, errBefore := decode(before)
	b, errAfter := decode(after)
	if err := errors.Join(errBefore, errAfter); err != nil {
		return geom.Rect{}, err
	}
	if a.Bounds() != b.Bounds() {
		return geom.Rect{}, errors.New("the pictures differ in size")
	}
	changed, plain := differingPixels(a, b)
	if changed.Empty() {
		return geom.Rect{}, nil
	}
	if isJPEG(before) && (plain.Empty() || !changed.In(plain.Inset(-jpegBlock))) {
		return geom.Rect{}, ErrUnsure
	}
	sight := Sight{View: view, Size: point(a.Bounds().Size())}
	from, _ := sight.ToBoard(point(changed.Min))
	to, _ := sight.ToBoard(point(changed.Max))
	return geom.Span(from.X, from.Y, to.X, to.Y).Whole(), nil
}

func decode(data []byte) (image.Image, error) {
	if isJPEG(data) {
		return jpeg.Decode(bytes.NewReader(data))
	}
	return png.Decode(bytes.NewReader(data))
}

// differingPixels returns the bounds of what differs by more than noise, and by more than jpegNoise.
func differingPixels(a, b image.Image) (changed, plain image.Rectangle) {
	bounds := a.Bounds()
	line := image.Rect(0, 0, bounds.Dx(), 1)
	lineA, lineB := image.NewRGBA(line), image.NewRGBA(line)
	for y := range bounds.Dy() {
		draw.Draw(lineA, line, a, image.Pt(0, y), draw.Src)
		draw.Draw(lineB, line, b, image.Pt(0, y), draw.Src)
		if bytes.Equal(lineA.Pix, lineB.Pix) {
			continue
		}
		for i, value := range lineA.Pix {
			gap, pixel := max(value, lineB.Pix[i])-min(value, lineB.Pix[i]), image.Rect(i/4, y, i/4+1, y+1)
			if gap > noise {
				changed = changed.Union(pixel)
			}
			if gap > jpegNoise {
				plain = plain.Union(pixel)
			}
		}
	}
	return changed, plain
}

func point(p image.Point) geom.Point { return geom.Point{X: float64(p.X), Y: float64(p.Y)} }
