/**
 * Adds a node's background and border.
 * @param {Element} node @param {CSSStyleDeclaration} style @param {Box} box
 * @param {Context} context @param {Item} item @param {Tools} tools
 */
function paintBox(node, style, box, { matrix, clips, opacity }, item, { colors, rasters }) {
  let fill = colors.read(style.backgroundColor, opacity);
  const uneven = style.backgroundImage !== 'none' || undefined;
  const border = style.borderWidth;
  // A border on some sides only is a rule, not an outline.
  const width = border.includes(' ') ? 0 : parseFloat(border);
  const stroke = width && colors.read(style.borderTopColor, opacity);
  if (!fill && !stroke && !uneven) return;
  const inWords = uneven && style.backgroundClip.includes('text');
  if (inWords) fill = 0;
  const rects = style.display === 'inline' ? Array.from(node.getClientRects(), boxOf) : [box];
  for (const rect of rects) {
    const shading = uneven && !inWords && rect[2] > 0 && rect[3] > 0 ? { raster: rasters.ofBackground(style, rect), opacity } : undefined;
    item.paints.push({ rect, radius: radiusOf(style, rect), matrix, clips, fill, stroke, width, uneven, shading });
  }
}

/**
 * Adds a ::before or ::after that is placed absolutely. Of any other, the browser does not tell the place.
 * @param {Element} node @param {'::before' | '::after'} pseudo @param {Context} context @param {Item} item @param {Tools} tools
 */
function paintPseudo(node, pseudo, context, item, tools) {
  const style = getComputedStyle(node, pseudo);
  if (!context.anchor || style.content === 'none' || style.position !== 'absolute' || style.display === 'none' || style.visibility !== 'visible') return;
  const [left, top, width, height] = [style.left, style.top, style.width, style.height].map(parseFloat);
  /** @type {Box} */
  let box = [context.anchor[0] + left + parseFloat(style.marginLeft), context.anchor[1] + top + parseFloat(style.marginTop), width, height];
  if (style.boxSizing !== 'border-box') {
    const [padding, border] = [sidesOf(style.padding, box), sidesOf(style.borderWidth, box)];
    const [above, right, below, before] = padding.map((length, side) => length + border[side]);
    box = [box[0], box[1], width + before + right, height + above + below];
  }
  if (box.some(Number.isNaN)) return;
  const [across = '0', down = '0'] = style.translate.split(' ');
  const turn = new DOMMatrix().translate(box[0] + lengthOf(across, box[2]), box[1] + lengthOf(down, box[3]))
    .multiply(turnOf(style) ?? new DOMMatrix(style.transform)).translate(-box[0], -box[1]);
  paintBox(node, style, box, { ...context, matrix: compose(context.matrix, turn), opacity: context.opacity * Number(style.opacity) }, item, tools);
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
  /** @type {(() => Promise<void>)[]} */
  #unpainted = [];
  backgrounds = new Backgrounds();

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

  /** Returns the place of a gradient or a background picture, which drain paints. @param {CSSStyleDeclaration} style @param {Box} box */
  ofBackground(style, [, , width, height]) {
    const background = backgroundOf(style);
    const key = [background, width, height].join(' ');
    let raster = this.#known.get(key);
    if (!raster) {
      this.#known.set(key, (raster = { index: this.#known.size, doubtful: false }));
      const at = this.#unsent.push('') - 1;
      const smooth = !/url\(|repeating-/.test(background) && style.backgroundSize.startsWith('auto');
      this.#unpainted.push(async () => {
        const pen = await this.backgrounds.paint(background, Math.ceil(width), Math.ceil(height), smooth ? 128 : 512);
        this.#unsent[at] = pen?.canvas.toDataURL().split(',')[1] ?? '';
      });
    }
    return raster.index;
  }

  async drain() {
    while (this.#unpainted.length) await Promise.all(this.#unpainted.splice(0, 32).map((paint) => paint()));
    return this.#unsent.splice(0);
  }
}

/** A thumbnail loses the outline of a picture with clear parts, and thin bright lines in a dark one. @param {Uint8ClampedArray} pixels */
function hidesDetail(pixels) {
  return pixels.some((value, i) => i % 4 === 3 && value < 200) || pixels.every((value, i) => i % 4 === 3 || value < 96);
}
