package browser

import "boardshot/boards/geom"

// Measurements is the probe's answer; probe/types.js describes the same data from its side.
// Geometry is "flat": as laid out with every turn and scale undone. A Matrix takes it to the board.
type Measurements struct {
	Background RGBA `json:"background"`
	// Placed says, in answer to an Order, that the theme may draw a node differently in another place among the others.
	Placed bool `json:"placed"`
	// Items answers the nodes to be measured, in their order.
	Items []Item `json:"items"`
	// Shapes and Rasters continue the probe's tables, which items refer to by position. A raster that could not be painted is "".
	Shapes  []Shape  `json:"shapes"`
	Rasters []string `json:"rasters"`
}

// RGBA is a colour as 0xRRGGBBAA.
type RGBA uint32

// Item is one element.
type Item struct {
	Box     [4]float64   `json:"box"`
	Matrix  *geom.Matrix `json:"matrix"`
	Layer   int          `json:"layer"`
	Opacity float64      `json:"opacity"`
	Clips   []Clip       `json:"clips"`
	Paints  []Paint      `json:"paints"`
	Runs    []Run        `json:"runs"`
}

// Figure is a rounded rectangle or, with Points, a path.
type Figure struct {
	Rect   [4]float64   `json:"rect"`
	Radius [2]float64   `json:"radius"`
	Points []float64    `json:"points"`
	Matrix *geom.Matrix `json:"matrix"`
}

// Clip is an edge that cuts what lies beyond it.
type Clip struct {
	Figure
	// Outer is set for a clip around the element, and By names the element that it belongs to.
	Outer bool   `json:"outer"`
	By    string `json:"by"`
	// Page marks an edge in an app's page, and Pane one past which a person can scroll.
	Page bool `json:"page"`
	Pane bool `json:"pane"`
	// EllipsisX and EllipsisY say that an ellipsis stands for what is cut on that axis.
	EllipsisX bool `json:"ellipsisX"`
	EllipsisY bool `json:"ellipsisY"`
}

// Paint is a fill, a stroke or a picture.
type Paint struct {
	Figure
	Clips  []int   `json:"clips"`
	Open   bool    `json:"open"`
	Fill   RGBA    `json:"fill"`
	Stroke RGBA    `json:"stroke"`
	Width  float64 `json:"width"`
	// Uneven marks a gradient or another paint whose colours cannot be read from its style.
	Uneven  bool          `json:"uneven"`
	Shading *Shading      `json:"shading"`
	Picture *PaintedImage `json:"picture"`
}

// Shading refers to a raster of an uneven paint, its Fill included.
type Shading struct {
	Raster  int     `json:"raster"`
	Opacity float64 `json:"opacity"`
}

// PaintedImage refers to rasters of a picture as it is drawn; -1 is none.
type PaintedImage struct {
	Broken    bool `json:"broken"`
	Thumbnail int  `json:"thumbnail"`
	Detail    int  `json:"detail"`
}

// Run is one text node.
type Run struct {
	Matrix *geom.Matrix `json:"matrix"`
	Clips  []int        `json:"clips"`
	Size   float64      `json:"size"`
	Weight float64      `json:"weight"`
	Color  RGBA         `json:"color"`
	// Lines holds x, y, width and height for each line.
	Lines []float64 `json:"lines"`
	// Plain says that it is upright Latin-1, whose ink keeps close to its lines.
	Plain bool `json:"plain"`
	// Pictorial says that it may be emoji alone.
	Pictorial bool   `json:"pictorial"`
	Missing   string `json:"missing"`
	// LostFont is the family that it was meant to have, if that did not load.
	LostFont string `json:"lostFont"`
	// Recolored says that a filter or a blend changes its colours.
	Recolored bool `json:"recolored"`
	// Pinned says that a stylesheet has put it over its element's edge on purpose, as a label or a badge.
	Pinned bool `json:"pinned"`
	// Marker says that it is a bullet, a number or a tick box of a list.
	Marker bool `json:"marker"`

	// Text and Glyphs come with detail. Glyphs holds shape, x, baseline, start and end (in UTF-16) for each.
	Text   string    `json:"text"`
	Glyphs []float64 `json:"glyphs"`
	// Partial says that Glyphs stops before the end of a very long text.
	Partial bool `json:"partial"`
}

// Shape is a glyph's ink, in ems from its origin on the baseline, as x, y pairs.
type Shape struct {
	Hull    []float64 `json:"hull"`
	Dots    []float64 `json:"dots"`
	Colored bool      `json:"colored"`
}
