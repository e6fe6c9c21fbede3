package moves

import (
	"boardshot/boards/geom"
	"boardshot/shots/internal/scene"
)

// measureSpacing reads the line height and padding of an app's own stylesheet off the lines.
func (b *block) measureSpacing(item *scene.Item) {
	pitch, room := 0.0, item.Box
	for _, run := range item.Runs {
		if last := len(run.Lines) - 1; last > 0 {
			pitch = max(pitch, run.Lines[last].Y-run.Lines[last-1].Y)
		}
		for _, clip := range run.Clips {
			if inner := clip.Outline.Transform(item.Matrix.Invert()).Bounds(); clip.Kind == scene.OwnBox {
				room = geom.Span(room.X, room.Y, min(room.Right(), inner.Right()), min(room.Bottom(), inner.Bottom()))
			}
		}
	}
	if pitch > 0 {
		b.lineHeight = pitch
	}
	left, right, top := b.bounds.X-item.Box.X, item.Box.Right()-b.bounds.Right(), b.bounds.Y-item.Box.Y
	// Only words that run out of room are sure to start at the padding; others may be centred.
	tooWide, tooTall := left < 0 || b.bounds.Right() > room.Right(), b.bounds.Bottom() > room.Bottom()
	switch {
	case tooWide:
		b.padding.X = max(b.padding.X, left, right)
	case tooTall:
		b.padding.X = max(b.padding.X, min(left, right))
	}
	if tooTall {
		// A header makes the top no guide to the bottom.
		bottom := max(item.Box.Bottom()-room.Bottom(), min(top, b.padding.X+b.lineHeight/2))
		b.padding.Y = max(b.padding.Y, (top+bottom)/2)
	}
}
