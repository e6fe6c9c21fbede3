package accuracy

import (
	"image"
	"image/color"
)

// A sheet is one capture that holds every probe of a board, each a cropped copy of it with some parts left unpainted.
type sheet struct {
	Width, Height int
	// Parts are in paint order, without those of opacity 0.
	Parts []part
}

// part holds one element's probes. A tile that does not apply is empty.
type part struct {
	ID string
	// Frame marks what only groups other things, so that its body is not there to be seen.
	Frame bool
	// Around its words, at wordScale:
	Ink    tile // its glyphs alone and uncut: magenta, or cyan where the type is large; emoji keep their colours
	Window tile // all of the plane that its box, its frames and the stage let it paint
	Above  tile // what is painted after it
	Behind tile // the board without words
	Flood  tile // the same, with its text colour painted everywhere in place of its glyphs
	// Around its body, at scale 1:
	Paint   tile // the element alone, without words
	Outline tile // the same, solid and uncut
}

// tile is at X, Y on the sheet, and shows the stage from Left, Top. All are in the sheet's pixels.
type tile struct{ X, Y, Width, Height, Left, Top int }

const wordScale = 2

// layer is a tile's pixels, addressed by their place on the stage.
type layer struct {
	image.Rectangle
	sheet  *image.NRGBA
	offset image.Point
}

func (t tile) on(sheet *image.NRGBA) layer {
	return layer{image.Rect(t.Left, t.Top, t.Left+t.Width, t.Top+t.Height), sheet, image.Pt(t.X-t.Left, t.Y-t.Top)}
}

func (l layer) at(p image.Point) color.NRGBA {
	if !p.In(l.Rectangle) {
		return color.NRGBA{}
	}
	return l.sheet.NRGBAAt(p.X+l.offset.X, p.Y+l.offset.Y)
}

func (l layer) alpha(p image.Point) float64 { return float64(l.at(p).A) / 255 }

// painted lists the pixels that are at least this opaque.
func (l layer) painted(least float64) []image.Point {
	var points []image.Point
	for y := l.Min.Y; y < l.Max.Y; y++ {
		for x := l.Min.X; x < l.Max.X; x++ {
			if p := image.Pt(x, y); l.alpha(p) >= least {
				points = append(points, p)
			}
		}
	}
	return points
}

// Other words, connectors' lines and outlines are no backdrop: they are matters of overlap, crossing and spills.
const sheetStyle = `
body { margin: 0; overflow: hidden }
.tile { position: absolute; contain: strict }
.tile > .stage { position: absolute; transform-origin: 0 0 }
.tile:not(.behind, .flood) > .stage { background: none }
.tile .connector > svg { display: none }
.tile:is(.behind, .flood) .skin { border-color: transparent }
.tile:is(.behind, .flood) .skin path { stroke: none }
.tile:not(.ink) .words { color: transparent }
.tile:not(.ink) input { visibility: hidden }
.tile .wash { position: absolute; inset: -3000px; background: currentcolor }
.tile:is(.ink, .window, .outline) .element { opacity: 1 !important }
.tile:is(.ink, .outline) :is(.stage, .cut, .element) { clip-path: none !important }
.tile:is(.ink, .outline) > .stage, .tile.ink .element { overflow: visible }
.tile:is(.ink, .window) :is(.skin, img) { visibility: hidden }
.tile:is(.ink, .window) :is(.element, .words, .words *) { background: none; border-color: transparent }
.tile:is(.ink, .window, .paint, .outline) .element { box-shadow: none }
.tile.window .wash { background: #000 }
.tile.outline .element { --fill: #000 !important }
.tile.ink :is(.words, .words *) { color: #f0f }
.tile.ink .words.large, .tile.ink .words .large { color: #0ff }
`

// A blank tab is in quirks mode until it is given a doctype.
const dressScript = `async style => {
  document.write("<!doctype html><body>");
  document.close();
  document.head.appendChild(document.createElement("style")).textContent = style;
  return (await Promise.all([...document.fonts].map(font => font.load()))).length;
}`

// sheetScript lays out the probes of a rendered page. The DOM says only where to crop and how large the type is.
const sheetScript = `async (page, wordScale) => {
  const parsed = new DOMParser().parseFromString(page, "text/html");
  const decoded = () => Promise.all([...document.images].map(picture => picture.decode()));
  const stage = document.importNode(parsed.querySelector(".stage"), true);
  document.body.style.cssText = parsed.body.style.cssText;
  document.body.replaceChildren(stage);
  await decoded();

  const plane = stage.firstElementChild;
  const elementOf = node => node.matches(".element") ? node : node.querySelector(".element");
  const nodes = [...plane.children].filter(node => getComputedStyle(elementOf(node)).opacity !== "0");
  const around = (rects, margin) => {
    const left = Math.floor(Math.min(...rects.map(r => r.left)) - margin), top = Math.floor(Math.min(...rects.map(r => r.top)) - margin);
    return {left, top, right: Math.ceil(Math.max(...rects.map(r => r.right)) + margin), bottom: Math.ceil(Math.max(...rects.map(r => r.bottom)) + margin)};
  };
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const reach = new Map(), crops = new Map();
  for (const node of nodes) {
    const element = elementOf(node), words = element.querySelector(".words");
    const body = (element.matches(".connector") ? words : element)?.getBoundingClientRect();
    if (!body) continue;
    const lines = [];
    for (const run of words ? [words, ...words.querySelectorAll("*")] : []) {
      const {fontSize, fontWeight} = getComputedStyle(run), size = parseFloat(fontSize);
      run.classList.toggle("large", size >= 24 || (size >= 18.66 && fontWeight >= 700));
      if (run.matches("ul, ol")) lines.push(run.getBoundingClientRect());
      for (const text of [...run.childNodes].filter(child => child.nodeType === Node.TEXT_NODE)) {
        const range = new Range();
        range.selectNode(text);
        lines.push(...[...range.getClientRects()].map(line => around([line], size / 5)));
      }
    }
    if (words && element.matches(".ellipsis")) lines.push(words.getBoundingClientRect());
    crops.set(node, {body: around([body], 1), words: lines.length ? around(lines, 3) : null});
    reach.set(node, around([body, ...lines], 16));
  }

  const tiles = [];
  const probe = (kind, crop, scale, shown, washed) => {
    const copy = plane.cloneNode();
    for (const node of shown.filter(node => reach.has(node) && meet(reach.get(node), crop))) {
      const twin = copy.appendChild(node.cloneNode(true));
      if (node === washed) elementOf(twin).appendChild(document.createElement("div")).className = "wash";
    }
    const holder = document.createElement("div"), view = holder.appendChild(stage.cloneNode());
    holder.className = "tile " + kind;
    view.append(copy);
    view.style.transform = "scale(" + scale + ") translate(" + -crop.left + "px," + -crop.top + "px)";
    const tile = {left: crop.left * scale, top: crop.top * scale, width: (crop.right - crop.left) * scale, height: (crop.bottom - crop.top) * scale};
    tiles.push({tile, holder});
    return tile;
  };
  const parts = nodes.filter(node => crops.has(node)).map(node => {
    const {body, words} = crops.get(node), later = nodes.slice(nodes.indexOf(node) + 1);
    const part = {id: elementOf(node).dataset.element, frame: elementOf(node).matches(".frame")};
    if (nodes.some(other => other !== node && crops.has(other) && meet(crops.get(other).body, body))) {
      part.paint = probe("paint", body, 1, [node]);
      part.outline = probe("outline", body, 1, [node]);
    }
    if (words) {
      part.ink = probe("ink", words, wordScale, [node]);
      part.window = probe("window", words, wordScale, [node], node);
      part.behind = probe("behind", words, wordScale, nodes);
      part.flood = probe("flood", words, wordScale, nodes, node);
      if (later.some(other => reach.has(other) && meet(reach.get(other), words))) part.above = probe("above", words, wordScale, later);
    }
    return part;
  });

  const width = Math.max(2048, ...tiles.map(({tile}) => tile.width)), shelves = [];
  let height = 0;
  for (const {tile, holder} of tiles.sort((a, b) => b.tile.height - a.tile.height)) {
    let shelf = shelves.find(shelf => shelf.x + tile.width <= width);
    if (!shelf) {
      shelves.push(shelf = {x: 0, y: height});
      height += tile.height;
    }
    Object.assign(tile, shelf);
    shelf.x += tile.width;
    holder.style.cssText = "left:" + tile.x + "px;top:" + tile.y + "px;width:" + tile.width + "px;height:" + tile.height + "px";
  }
  document.body.replaceChildren(...tiles.map(({holder}) => holder));
  await decoded();
  return {width, height: Math.max(height, 1), parts};
}`
