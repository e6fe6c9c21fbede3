package boards

import (
	"crypto/sha256"
	"slices"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"boardshot/boards/internal/jsondoc"
)

// The element types. Any other is drawn as a plain box.
const (
	Sticky    = "sticky"
	Text      = "text"
	Shape     = "shape"
	Frame     = "frame"
	Image     = "image"
	Connector = "connector"
)

// Element is one thing on a board. An empty string or a zero size means that the key is absent.
type Element struct {
	ID, Type string
	X, Y     float64
	// Width and Height are 0 where the element grows with its text.
	Width, Height float64
	Z             float64
	Rotation      float64
	Opacity       float64

	// Text is the words, whether they came under "text" or "markdown".
	Text       string
	Markdown   bool
	FontSize   float64
	FontWeight float64
	Font       string
	Align      string
	Wrap       bool
	Overflow   string

	Color, Fill, Stroke string
	Shape               string
	Frame               string
	Clip                bool
	Src                 string

	From, To         string
	FromSide, ToSide string
	FromEnd, ToEnd   string

	// Canvas says that the element is on a board in CanvasStyle, where Color is that of its card or line.
	Canvas bool
	// Restyled says that a card's front matter has "cssclasses", by which a vault's own CSS may make it clear, round or turned.
	Restyled bool
	// File is what a file node shows, or a group's background. These four are for CanvasStyle alone.
	File, Subpath, URL, BackgroundStyle string

	Allow  []string
	Source *Source
	// Attachment is what its Reference led to, once the board has been given that. It is no part of the document.
	Attachment *Attachment

	members jsondoc.Object
	json    string
	sum     [sha256.Size]byte
}

// Source is the code that made an element.
type Source struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
}

// MarshalJSON returns the element with all its keys, known or not.
func (e *Element) MarshalJSON() ([]byte, error) { return []byte(e.json), nil }

// Digest identifies the element's keys and values, and its attachment.
func (e *Element) Digest() [sha256.Size]byte { return e.sum }

// Allows reports whether the author waived a check on this element.
func (e *Element) Allows(check string) bool { return slices.Contains(e.Allow, check) }

// HasKnownType reports whether Type is one that the board's style draws.
func (e *Element) HasKnownType() bool {
	if e.Canvas {
		return slices.Contains([]string{Text, File, Link, Frame, Connector}, e.Type)
	}
	return slices.Contains([]string{Sticky, Text, Shape, Frame, Image, Connector}, e.Type)
}

func (e *Element) field(key string) (string, field) {
	if e.Canvas {
		return e.canvasField(key)
	}
	return e.nativeField(key)
}

func (e *Element) nativeField(key string) (string, field) {
	switch jsondoc.Fold(key) {
	case "id":
		return "id", words(&e.ID)
	case "type":
		return "type", looseChoice(&e.Type, Sticky, Text, Shape, Frame, Image, Connector)
	case "x":
		return "x", coordinate(&e.X)
	case "y":
		return "y", coordinate(&e.Y)
	case "width":
		return "width", size(&e.Width)
	case "height":
		return "height", size(&e.Height)
	case "z":
		return "z", anyNumber(&e.Z)
	case "rotation":
		return "rotation", coordinate(&e.Rotation)
	case "opacity":
		return "opacity", between(&e.Opacity, 0, 1)
	case "frame":
		return "frame", words(&e.Frame)
	case "clip":
		return "clip", flag(&e.Clip)
	case "shape":
		return "shape", looseChoice(&e.Shape, "rect", "ellipse", "diamond")
	case "src":
		return "src", pictureSource(&e.Src)
	case "allow":
		return "allow", names(&e.Allow)
	case "source":
		return "source", e.readSource
	case "from":
		return "from", words(&e.From)
	case "to":
		return "to", words(&e.To)
	case "fromside":
		return "fromSide", choice(&e.FromSide, "top", "right", "bottom", "left")
	case "toside":
		return "toSide", choice(&e.ToSide, "top", "right", "bottom", "left")
	case "fromend":
		return "fromEnd", choice(&e.FromEnd, "none", "arrow")
	case "toend":
		return "toEnd", choice(&e.ToEnd, "none", "arrow")
	}
	return e.textField(key)
}

func (e *Element) textField(key string) (string, field) {
	switch jsondoc.Fold(key) {
	case "text":
		return "text", words(&e.Text)
	case "markdown":
		return "markdown", asWritten // read once "text" is known
	case "fontsize":
		return "fontSize", size(&e.FontSize)
	case "fontweight":
		return "fontWeight", weight(&e.FontWeight)
	case "font":
		return "font", looseChoice(&e.Font, "sans", "serif", "mono")
	case "align":
		return "align", choice(&e.Align, "start", "center", "end", "left", "right", "justify")
	case "wrap":
		return "wrap", flag(&e.Wrap)
	case "overflow":
		return "overflow", choice(&e.Overflow, "hidden", "visible", "ellipsis")
	case "color":
		return "color", words(&e.Color)
	case "fill":
		return "fill", words(&e.Fill)
	case "stroke":
		return "stroke", words(&e.Stroke)
	}
	return key, nil
}

// readSource leaves a "source" of another form alone: apps use the word for their own ends.
func (e *Element) readSource(value gjson.Result) (string, *Error) {
	if value.IsObject() {
		members := jsondoc.Members(value)
		if file := members.Get("file"); file.Type == gjson.String {
			e.Source = &Source{File: file.Str, Line: int(members.Get("line").Int())}
		}
	}
	return value.Raw, nil
}

// readMarkdown takes "markdown" as a switch on "text", or as the words themselves.
func (e *Element) readMarkdown(value gjson.Result) *Error {
	if value.Type == gjson.Null || value.Type == gjson.String && value.Str == "" {
		return nil
	}
	_, notAFlag := flag(&e.Markdown)(value)
	if value.Type != gjson.String {
		return notAFlag
	}
	switch {
	case e.Text == "" || e.Text == value.Str:
		e.Text, e.Markdown = value.Str, true
	case notAFlag != nil:
		return invalid(`holds other words than "text"; keep one of the two, or set it to true`)
	}
	return nil
}

func newElement(written jsondoc.Object, canvas bool) (*Element, *Error) {
	e := &Element{Opacity: 1, Wrap: true, Canvas: canvas}
	if canvas {
		written, e.Type = asCanvas(written)
	}
	members, err := readFields(written, e.field)
	if err != nil {
		return nil, err
	}
	if !canvas {
		if err := e.readMarkdown(members.Get("markdown")); err != nil {
			return nil, invalid(`"markdown" %s`, err.Message)
		}
	}
	switch {
	case e.ID == "":
		return nil, invalid(`"id" is missing or empty`)
	case utf8.RuneCountInString(e.Text) > maxCharacters:
		return nil, pastLimit(`"text" is past the limit of 100,000 characters`)
	case utf8.RuneCountInString(e.ID) > maxCharacters:
		return nil, pastLimit(`"id" is past the limit of 100,000 characters`)
	case canvas && e.Type == Connector: // it has no size
	case e.Width == 0 && members.Get("w").Exists():
		return nil, invalid(`it has "w" but no "width"; rename the key`)
	case e.Height == 0 && members.Get("h").Exists():
		return nil, invalid(`it has "h" but no "height"; rename the key`)
	}
	if canvas {
		e.settleCanvas()
	}
	e.members, e.json = members, members.String()
	e.sum = sha256.Sum256([]byte(e.json))
	return e, nil
}
