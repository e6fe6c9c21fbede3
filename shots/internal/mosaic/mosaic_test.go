package mosaic

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"math/rand/v2"
	"testing"
)

func scribble(random *rand.Rand, on *image.RGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for i := on.PixOffset(area.Min.X, y); i < on.PixOffset(area.Max.X, y); i++ {
			on.Pix[i] = byte(random.IntN(2) * random.IntN(256))
		}
	}
}

func encoded(t testing.TB, picture image.Image, quality int) []byte {
	var out bytes.Buffer
	if err := jpeg.Encode(&out, picture, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func read(t *testing.T, data []byte) *Picture {
	p, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func pixels(t *testing.T, data []byte) []byte {
	decoded, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	flat := image.NewRGBA(decoded.Bounds())
	draw.Draw(flat, flat.Rect, decoded, image.Point{}, draw.Src)
	return flat.Pix
}

func TestAPatchedPictureIsTheOneThatWouldHaveBeenEncoded(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		size, quality := image.Pt(1+random.IntN(300), 1+random.IntN(200)), 20+random.IntN(81)
		somewhere := func() image.Rectangle {
			x, y := random.IntN(size.X), random.IntN(size.Y)
			return image.Rect(x, y, x+1+random.IntN(size.X-x), y+1+random.IntN(size.Y-y))
		}
		canvas, changed := image.NewRGBA(image.Rectangle{Max: size}), somewhere()
		scribble(random, canvas, somewhere())
		before := read(t, encoded(t, canvas, quality))
		scribble(random, canvas, changed)
		area := Around(changed, size)
		part := read(t, encoded(t, canvas.SubImage(area), quality))
		after := before.With(part, area.Min)
		if !part.Alike(before) || !bytes.Equal(pixels(t, after.JPEG()), pixels(t, encoded(t, canvas, quality))) {
			t.Errorf("seed %d: the patched picture differs", seed)
		}
		if !after.Difference(before).In(area) || !read(t, after.Crop(area).JPEG()).Difference(part).Empty() {
			t.Errorf("seed %d: %v differs, for a change in %v", seed, after.Difference(before), changed)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(encoded(f, image.NewRGBA(image.Rect(0, 0, 40, 20)), 85))
	f.Add(encoded(f, image.NewGray(image.Rect(0, 0, 8, 8)), 85))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := Read(data); err == nil && len(p.tiles) != tilesIn(p.Size.X)*tilesIn(p.Size.Y) {
			t.Errorf("%d tiles for %v", len(p.tiles), p.Size)
		}
	})
}
