package accuracy

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"math"
)

const pictureWidth, pictureHeight = 72, 54

// picture returns a data URI: a gradient, two tones, a noisy photograph, or a logo with clear parts.
func (d dice) picture() string {
	tone := func(low, top int) [3]float64 {
		return [3]float64{float64(d.between(low, top)), float64(d.between(low, top)), float64(d.between(low, top))}
	}
	dark, light := tone(30, 130), tone(140, 255)
	kind, angle, split := d.IntN(5), d.Float64()*2*math.Pi, d.Float64()*0.6-0.3
	picture := image.NewNRGBA(image.Rect(0, 0, pictureWidth, pictureHeight))
	for i := range pictureWidth * pictureHeight {
		x, y := i%pictureWidth, i/pictureWidth
		u, v := float64(x)/pictureWidth-0.5, float64(y)/pictureHeight-0.5
		along, radius := u*math.Cos(angle)+v*math.Sin(angle), math.Hypot(u, v)
		mix, opaque := along+0.5, true
		switch kind {
		case 1:
			mix = math.Ceil(along - split)
		case 2:
			mix = 0.5 + split + 0.3*math.Sin(9*along)*math.Cos(7*v+angle) + 0.15*d.NormFloat64()
		case 3:
			opaque = radius < 0.42
		case 4:
			opaque = radius < 0.48 && radius > 0.3
		}
		channel := func(c int) uint8 { return uint8(dark[c] + (light[c]-dark[c])*min(1, max(0, mix))) }
		if opaque {
			picture.SetNRGBA(x, y, color.NRGBA{channel(0), channel(1), channel(2), 255})
		}
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, picture) // a buffer takes every write
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes())
}
