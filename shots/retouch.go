package shots

import (
	"context"
	"image"

	"boardshot/render"
	"boardshot/shots/internal/mirror"
	"boardshot/shots/internal/mosaic"
	"boardshot/shots/internal/picture"
)

// painting is a tab's last unmarked JPEG.
type painting struct {
	of      *mirror.Shown
	framing picture.Framing
	image   []byte
}

// paintMain captures only what has changed since the last picture, where that gives the same result: the cost of a
// capture is in its pixels.
func (c *Camera) paintMain(ctx context.Context, s sitting, request Request) (image []byte, err error) {
	e := s.easel()
	framing := request.framing(e)
	if request.png() {
		return e.capture(ctx, framing, request, nil)
	}
	if s.memory.painting.framing == framing {
		if image, err = c.retouch(ctx, s, s.memory.painting); err != nil {
			return nil, err
		}
	}
	if image == nil || len(image) >= request.maxBytes() {
		image, err = e.capture(ctx, framing, request, nil)
	}
	s.memory.painting = painting{s.Shown, framing, image}
	return image, err
}

// retouch returns nil if a whole new picture is needed.
func (c *Camera) retouch(ctx context.Context, s sitting, last painting) ([]byte, error) {
	framing, size := last.framing, image.Pt(last.framing.Width, last.framing.Height)
	changed := s.Changed(last.of)
	if changed.Empty() || !changed.Overlaps(framing.View) {
		return nil, nil
	}
	changed = framing.ToPicture(changed.Intersect(framing.View)).Whole()
	area := mosaic.Around(image.Rect(int(changed.X), int(changed.Y), int(changed.Right()), int(changed.Bottom())), size)
	if area.Empty() || 2*area.Dx()*area.Dy() > size.X*size.Y {
		return nil, nil
	}
	defer s.metrics.Time("retouch")()
	if err := s.tab.Frame(ctx, size, area, render.Camera(framing.View, framing.Scale), nil); err != nil {
		return nil, err
	}
	captured, err := s.tab.Capture(ctx, bestQuality)
	if err != nil {
		return nil, err
	}
	before := c.mosaics.Read(last.image)
	part, err := mosaic.Read(captured)
	if err != nil || before == nil || !part.Alike(before) || part.Size != area.Size() {
		return nil, nil // a browser with another encoder takes whole pictures
	}
	after := before.With(part, area.Min)
	// The outer ring of tiles must be as it was, or the change reaches further than was measured.
	if !after.Difference(before).In(mosaic.Within(area, size)) {
		return nil, nil
	}
	return c.mosaics.Write(after), nil
}
