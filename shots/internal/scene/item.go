package scene

import (
	"boardshot/boards"
	"boardshot/boards/geom"
)

// Item is one element as it is drawn.
type Item struct {
	ID      string
	Element *boards.Element
	Rank    Rank
	// Node is nil on a mirror.
	Node *Node
	*Drawing
}

// Drawing is the part of an Item that does not depend on its place in the file. It never changes.
type Drawing struct {
	// Box is the element's upright box, and Matrix turns it into place.
	Box    geom.Rect
	Matrix geom.Matrix
	// Outlined says that a fill or stroke shows Outline. Otherwise Outline is the turned box.
	Outlined bool
	Outline  geom.Polygon
	// Shell is Outline with small round corners made sharp, for asking what lies within.
	Shell geom.Polygon
	// Cuts are the edges of frames and of the stage that apply to the whole element.
	Cuts     []*Clip
	Opacity  float64
	Layer    int
	Surfaces []Surface // from the bottom up, all below the words
	Strokes  []Stroke
	Runs     []*Run

	// Bounds is around all that shows, and Words around the lines that do. Reach allows for overhanging ink.
	Bounds, Words, Reach geom.Rect
	// Footprint is the room that it takes: what it draws, uncut by frames, and not a text's empty box.
	Footprint geom.Rect
	// Detailed says that the runs have their glyphs, and pictures their pixels.
	Detailed bool
	// Themed says that an app's stylesheet drew it, and Templated that the app's template for its type did.
	Themed, Templated bool
}

// Above reports whether the item is painted after other.
func (i *Item) Above(other *Item) bool { return TopFirst(i, other) < 0 }

// Is reports whether the element has this type.
func (i *Item) Is(kind string) bool { return i.Element.Type == kind }

// Shows reports whether anything of the element can be seen.
func (d *Drawing) Shows() bool { return d.Opacity > 0 && d.Bounds != geom.Rect{} }

// Seen returns the part of one of the element's outlines that frames and the stage leave.
func (d *Drawing) Seen(outline geom.Polygon) geom.Polygon { return Cut(outline, d.Cuts) }

// Picture returns the element's first picture, or nil.
func (d *Drawing) Picture() *Picture {
	for _, surface := range d.Surfaces {
		if surface.Picture != nil {
			return surface.Picture
		}
	}
	return nil
}

// ClipKind says whose edge a clip is.
type ClipKind int

// The kinds of clip.
const (
	OwnBox ClipKind = iota
	FrameEdge
	StageEdge
	// In a page, BoxEdge is that of an element around it or of the window, and PaneEdge one past which a person can scroll.
	BoxEdge
	PaneEdge
)

// Clip is an edge beyond which nothing is painted.
type Clip struct {
	Kind ClipKind
	// By is the frame's id.
	By      string
	Outline geom.Polygon
}

// Cut returns what clips leave of outline.
func Cut(outline geom.Polygon, clips []*Clip) geom.Polygon {
	for _, clip := range clips {
		outline = outline.Intersect(clip.Outline)
	}
	return outline
}

// Passes reports whether clips leave point.
func Passes(point geom.Point, clips []*Clip) bool {
	for _, clip := range clips {
		if !clip.Outline.Contains(point) {
			return false
		}
	}
	return true
}

// Stroke is a drawn line: an outline's edge, or a connector.
type Stroke struct {
	// Path repeats its first point if it is closed.
	Path  []geom.Point
	Width float64
	Color Color
	Clips []*Clip
}

// Crosses returns where the stroke visibly runs through area, and for how long.
func (s Stroke) Crosses(area geom.Polygon) (at geom.Point, length float64) {
	bounds := area.Bounds()
	for i := 1; i < len(s.Path); i++ {
		a, b := s.Path[i-1], s.Path[i]
		if max(a.X, b.X) < bounds.X || min(a.X, b.X) > bounds.Right() || max(a.Y, b.Y) < bounds.Y || min(a.Y, b.Y) > bounds.Bottom() {
			continue
		}
		enter, leave, hit := area.ClipSegment(a, b)
		if middle := a.Add(b.Sub(a).Mul((enter + leave) / 2)); hit && Passes(middle, s.Clips) {
			at, length = middle, length+(leave-enter)*b.Sub(a).Length()
		}
	}
	return at, length
}

func (i *Item) reaches(area geom.Rect) bool {
	if !i.Is(boards.Connector) {
		return true
	}
	area = area.Grow(16) // for arrowheads, and the plate under its words
	for _, stroke := range i.Strokes {
		if _, length := stroke.Crosses(area.Polygon()); length > 0 {
			return true
		}
	}
	return i.Words.Overlaps(area)
}
