/**
 * @param {Text} node @param {CSSStyleDeclaration} style @param {Context} context @param {boolean} detail @param {Tools} tools
 * @returns {Run}
 */
function measureRun(node, style, { matrix, clips, opacity, recolored, pinned }, detail, { colors, ink, lostFonts }) {
  const text = node.data;
  const range = ink.range;
  range.selectNodeContents(node);
  /** @type {Run} */
  const run = {
    matrix, clips, recolored, pinned,
    size: parseFloat(style.fontSize),
    weight: Number(style.fontWeight),
    color: colors.read(node.parentNode instanceof SVGElement ? style.fill : style.webkitTextFillColor, opacity),
    lines: Array.from(range.getClientRects()).flatMap((line) => (line.width > 0 ? boxOf(line) : [])),
  };
  const latin = /^[ -~\s\u00a1-\u00ac\u00ae-\u00ff\u2010-\u2027]*$/.test(text);
  run.plain = (latin && style.fontStyle === 'normal') || undefined;
  run.lostFont = lostFonts?.of(style, text, latin, ink);
  if (!latin) {
    run.pictorial = !/\p{L}/u.test(text) || undefined;
    run.missing = ink.face(style).missingIn(text) || undefined;
  }
  if (detail) {
    // Placing one glyph costs a pass over all lines, so of a very long text only the start is placed.
    const reach = Math.min(text.length, Math.floor(6e7 / text.length));
    run.text = text.toWellFormed();
    run.partial = reach < text.length || undefined;
    run.glyphs = placeGlyphs(node, text.slice(0, reach), latin, style, ink);
  }
  return run;
}

/** @param {Text} node @param {string} text @param {boolean} latin @param {CSSStyleDeclaration} style @param {Ink} ink */
function placeGlyphs(node, text, latin, style, ink) {
  const face = ink.face(style);
  const baseline = face.baseline(style.fontSize);
  const casing = style.textTransform;
  /** @type {number[]} */
  const glyphs = [];
  const place = (/** @type {string} */ cluster, /** @type {number} */ start) => {
    ink.range.setStart(node, start);
    ink.range.setEnd(node, start + cluster.length);
    const rects = Array.from(ink.range.getClientRects()).filter((rect) => rect.width > 0);
    if (!rects.length) return true;
    if (rects.some((rect) => rect.y !== rects[0].y)) return false;
    const capital = casing === 'uppercase' || (casing === 'capitalize' && !/[\p{L}\p{N}'’]/u.test(text[start - 1] ?? ' '));
    const shape = face.shapeOf(capital ? cluster.toUpperCase() : casing === 'lowercase' ? cluster.toLowerCase() : cluster);
    const x = Math.min(...rects.map((rect) => rect.x));
    if (shape >= 0) glyphs.push(shape, snap(x), snap(rects[0].y + rects[0].height * baseline), start, start + cluster.length);
    return true;
  };
  if (latin) {
    for (let i = 0; i < text.length; i++) if (text[i] > ' ') place(text[i], i);
    return glyphs;
  }
  // In these scripts a letter's form depends on its neighbours, so a word is drawn as one.
  const joined = /([\u0900-\u0dff\u1000-\u109f\u1780-\u17ff\p{scx=Arabic}\p{scx=Syriac}\p{sc=Nko}\p{sc=Mongolian}]{2,24})/u;
  let start = 0;
  text.split(joined).forEach((part, i) => {
    if (i % 2 === 0 || !place(part, start)) {
      for (const { segment, index } of ink.graphemes.segment(part)) if (/\S/.test(segment)) place(segment, start + index);
    }
    start += part.length;
  });
  return glyphs;
}
