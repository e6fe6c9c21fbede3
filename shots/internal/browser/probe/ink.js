/** The shapes of glyphs, found by drawing each once on a canvas with the font that the page uses. */
class Ink {
  range = document.createRange();
  graphemes = new Intl.Segmenter();
  pen = scratchCanvas(2048, 512);
  count = 0;
  /** @type {Shape[]} */
  unsent = [];
  /** @type {Map<string, Face>} */
  #faces = new Map();
  /** @type {Map<string, number>} */
  #blocks = new Map();

  /** @param {Map<string, Shape | null>} drawn what an earlier Ink has drawn, by font and cluster */
  constructor(drawn = new Map()) {
    this.drawn = drawn;
    if (drawn.size > 4000) drawn.clear();
  }

  /** @param {CSSStyleDeclaration} style */
  face(style) {
    const size = parseFloat(style.fontSize) > 28 ? 128 : 56;
    const font = `${style.fontStyle} ${style.fontWeight} ${size}px ${style.fontFamily}`;
    const rendering = style.textRendering === 'geometricprecision' ? 'geometricPrecision' : 'auto';
    let face = this.#faces.get(font + rendering);
    if (!face) this.#faces.set(font + rendering, (face = new Face(this, font, size, rendering)));
    return face;
  }

  /** Returns the place in the table of a shape that fills its box, in ems. @param {number} width @param {number} height @param {boolean} colored */
  block(width, height, colored) {
    const key = [width, height, colored].join();
    if (!this.#blocks.has(key)) {
      const dots = [0.2, 0.5, 0.8].flatMap((y) => [0.2, 0.5, 0.8].flatMap((x) => [x * width, y * height]));
      this.unsent.push({ hull: [0, 0, width, 0, width, height, 0, height], dots, colored });
      this.#blocks.set(key, this.count++);
    }
    return Number(this.#blocks.get(key));
  }

  drain() {
    return this.unsent.splice(0);
  }
}

class Face {
  /** @type {Map<string, number>} */
  #shapes = new Map();
  /** @type {Map<string, boolean>} */
  #missing = new Map();
  /** @type {Map<string, number>} */
  #baselines = new Map();
  #emptyBox = '';

  /** @param {Ink} ink @param {string} font @param {number} size @param {CanvasTextRendering} rendering */
  constructor(ink, font, size, rendering) {
    this.ink = ink;
    this.font = font;
    this.size = size;
    this.rendering = rendering;
  }

  /** How far down a line's rectangle the baseline lies. Layout rounds it, so each size has its own. @param {string} fontSize */
  baseline(fontSize) {
    let share = this.#baselines.get(fontSize);
    if (share === undefined) {
      this.ink.pen.font = this.font.replace(`${this.size}px`, fontSize);
      this.ink.pen.textRendering = this.rendering; // it can move a pixel from the ascent to the descent
      const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = this.ink.pen.measureText('x');
      this.#baselines.set(fontSize, (share = ascent / (ascent + descent) || 0));
    }
    return share;
  }

  /** @param {string} text */
  #measure(text) {
    this.ink.pen.font = this.font;
    this.ink.pen.textRendering = 'geometricPrecision';
    return this.ink.pen.measureText(text);
  }

  /** In ems. @param {string} text */
  advance(text) {
    return this.#measure(text).width / this.size;
  }

  /** @param {string} text */
  #fingerprint(text) {
    const m = this.#measure(text);
    return [m.width, m.actualBoundingBoxLeft, m.actualBoundingBoxRight, m.actualBoundingBoxAscent, m.actualBoundingBoxDescent].join();
  }

  /** Returns the first few characters that no font has: they measure like a code point that none can have. @param {string} text */
  missingIn(text) {
    this.#emptyBox ||= this.#fingerprint('\u{3FFFD}');
    const found = [];
    for (const character of new Set(text.match(/[^ -~\s\p{Default_Ignorable_Code_Point}\p{Cs}]/gu))) {
      if (!this.#missing.has(character)) this.#missing.set(character, /\p{Cc}/u.test(character) || this.#fingerprint(character) === this.#emptyBox);
      if (this.#missing.get(character) && found.push(character) === 8) break;
    }
    return found.join('');
  }

  /** Returns the shape's place in the table, or -1 for one without ink. @param {string} cluster */
  shapeOf(cluster) {
    let index = this.#shapes.get(cluster);
    if (index === undefined) {
      const key = `${this.font}\n${cluster}`;
      if (!this.ink.drawn.has(key)) this.ink.drawn.set(key, this.#draw(cluster));
      const shape = this.ink.drawn.get(key);
      this.#shapes.set(cluster, (index = shape ? this.ink.count++ : -1));
      if (shape) this.ink.unsent.push(shape);
    }
    return index;
  }

  /** @param {string} cluster */
  #draw(cluster) {
    const pen = this.ink.pen;
    const metrics = this.#measure(cluster);
    const left = Math.ceil(metrics.actualBoundingBoxLeft) + 2;
    const top = Math.ceil(metrics.actualBoundingBoxAscent) + 2;
    const width = Math.max(1, Math.min(pen.canvas.width, left + Math.ceil(metrics.actualBoundingBoxRight) + 2));
    const height = Math.max(1, Math.min(pen.canvas.height, top + Math.ceil(metrics.actualBoundingBoxDescent) + 2));
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = '#f0f'; // a glyph that comes out in any other colour has colours of its own
    pen.fillText(cluster, left, top);
    const shape = traceInk(pen.getImageData(0, 0, width, height), this.size / 7);
    const toEms = (/** @type {number} */ value, /** @type {number} */ i) => Math.round(((value - (i % 2 ? top : left)) / this.size) * 1000) / 1000;
    return shape && { hull: shape.hull.map(toEms), dots: shape.dots.map(toEms), colored: shape.colored };
  }
}

/**
 * Reduces a drawn glyph to its outermost points in 16 directions, and one point on its ink for each cell of a grid.
 * @param {ImageData} image @param {number} cell @returns {Shape | null}
 */
function traceInk({ data, width, height }, cell) {
  const directions = Array.from({ length: 16 }, (_, i) => [Math.cos((i * Math.PI) / 8), Math.sin((i * Math.PI) / 8)]);
  const extremes = directions.map(() => ({ reach: -Infinity, x: 0, y: 0 }));
  /** @type {Map<number, {distance: number, x: number, y: number, count: number}>} */
  const cells = new Map();
  let colored = false;
  for (let y = 0; y < height; y++) {
    let first = -1;
    let last = -1;
    for (let x = 0; x < width; x++) {
      const at = 4 * (y * width + x);
      if (data[at + 3] < 128) continue;
      colored ||= data[at + 1] > 16 || data[at] < 240;
      if (first < 0) first = x;
      last = x;
      const key = Math.floor(y / cell) * width + Math.floor(x / cell);
      const distance = ((x % cell) - cell / 2) ** 2 + ((y % cell) - cell / 2) ** 2;
      const best = cells.get(key);
      if (!best) cells.set(key, { distance, x, y, count: 1 });
      else if (best.count++ && distance < best.distance) Object.assign(best, { distance, x, y });
    }
    if (first < 0) continue;
    directions.forEach(([across, down], i) => {
      const corner = { x: across > 0 ? last + 1 : first, y: down > 0 ? y + 1 : y };
      const reach = corner.x * across + corner.y * down;
      if (reach > extremes[i].reach) extremes[i] = { reach, ...corner };
    });
  }
  if (!cells.size) return null;
  // A cell that ink only grazes would count for as much as a full one.
  const fullest = Math.max(...Array.from(cells.values(), ({ count }) => count));
  const dots = [...cells.values()].flatMap(({ x, y, count }) => (count >= fullest / 5 ? [x + 0.5, y + 0.5] : []));
  const hull = extremes.flatMap(({ x, y }, i) => (x === extremes[(i + 1) % 16].x && y === extremes[(i + 1) % 16].y ? [] : [x, y]));
  return { hull, dots, colored };
}
