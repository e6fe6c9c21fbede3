/**
 * Adds a node's background and border.
 * @param {Element} node @param {CSSStyleDeclaration} style @param {Box} box
 * @param {Context} context @param {Item} item @param {Tools} tools
 */
function paintBox(node, style, box, { matrix, clips, opacity }, item, { colors }) {
  const fill = colors.read(style.backgroundColor, opacity);
  const uneven = style.backgroundImage !== 'none' || undefined;
  const border = style.borderWidth;
  // A border on some sides only is a rule, not an outline.
  const width = border.includes(' ') ? 0 : parseFloat(border);
  const stroke = width && colors.read(style.borderTopColor, opacity);
  if (!fill && !stroke && !uneven) return;
  const rects = style.display === 'inline' ? Array.from(node.getClientRects(), boxOf) : [box];
  for (const rect of rects) item.paints.push({ rect, radius: radiusOf(style, rect), matrix, clips, fill, stroke, width, uneven });
}

/**
 * @param {SVGGeometryElement} shape @param {CSSStyleDeclaration} style
 * @param {Context} context @param {Item} item @param {Tools} tools
 */
function paintVector(shape, style, { matrix, clips, opacity }, item, { colors }) {
  const toFlat = shape.getScreenCTM();
  const { points, open } = trace(shape);
  if (!toFlat || points.length < 4) return;
  const uneven = style.fill.startsWith('url') || undefined;
  const { a, b, c, d, e, f } = toFlat;
  item.paints.push({
    points, open, clips, uneven,
    matrix: compose(matrix, new DOMMatrix([a, b, c, d, snap(e), snap(f)])),
    fill: uneven ? 0 : colors.read(style.fill, opacity * Number(style.fillOpacity)),
    stroke: colors.read(style.stroke, opacity * Number(style.strokeOpacity)),
    width: parseFloat(style.strokeWidth),
  });
}

/**
 * @param {HTMLImageElement} image @param {CSSStyleDeclaration} style @param {Box} box
 * @param {Context} context @param {Item} item @param {boolean} detail @param {Tools} tools
 */
function paintPicture(image, style, box, { matrix, clips }, item, detail, { rasters }) {
  const picture = { broken: !image.naturalWidth, thumbnail: -1, detail: -1 };
  if (!picture.broken && box[2] > 0 && box[3] > 0) {
    const thumbnail = rasters.of(image, style, box, 32);
    picture.thumbnail = thumbnail.index;
    if (detail || thumbnail.doubtful) picture.detail = rasters.of(image, style, box, 1024).index;
  }
  item.paints.push({ rect: box, radius: radiusOf(style, box), matrix, clips, picture });
}

/** Pictures as they are drawn, each sent once. */
class Rasters {
  /** @type {Map<string, {index: number, doubtful: boolean}>} */
  #known = new Map();
  /** @type {string[]} */
  #unsent = [];

  /** @param {HTMLImageElement} image @param {CSSStyleDeclaration} style @param {Box} box @param {number} longest side, at most */
  of(image, style, [, , width, height], longest) {
    const scale = Math.min(1, longest / Math.max(width, height));
    const key = [image.src, width, height, style.objectFit, scale].join(' ');
    let raster = this.#known.get(key);
    if (!raster) {
      const pen = scratchCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
      const { width: across, height: down } = pen.canvas;
      const ratios = [width / image.naturalWidth, height / image.naturalHeight];
      const fit = { cover: Math.max(...ratios), contain: Math.min(...ratios), none: 1, 'scale-down': Math.min(1, ...ratios) }[style.objectFit];
      const [x, y] = fit ? [(across * fit) / ratios[0], (down * fit) / ratios[1]] : [across, down];
      if (x < image.naturalWidth) pen.imageSmoothingQuality = 'medium';
      pen.drawImage(image, (across - x) / 2, (down - y) / 2, x, y);
      const doubtful = longest <= 32 && hidesDetail(pen.getImageData(0, 0, across, down).data);
      this.#known.set(key, (raster = { index: this.#known.size, doubtful }));
      this.#unsent.push(pen.canvas.toDataURL().split(',')[1]);
    }
    return raster;
  }

  drain() {
    return this.#unsent.splice(0);
  }
}

/** A thumbnail loses the outline of a picture with clear parts, and thin bright lines in a dark one. @param {Uint8ClampedArray} pixels */
function hidesDetail(pixels) {
  return pixels.some((value, i) => i % 4 === 3 && value < 200) || pixels.every((value, i) => i % 4 === 3 || value < 96);
}
