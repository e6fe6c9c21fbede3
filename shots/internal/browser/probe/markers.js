// Bullets, numbers and tick boxes are ink, but have no text node for a range to measure.

/**
 * Places a list item's marker as Chromium does: outside the item, on the baseline of its first line.
 * @param {Branch} branch @param {Box} box @param {Run | undefined} first the item's first run
 * @param {Context} context @param {boolean} detail @param {Tools} tools
 * @returns {Run | undefined}
 */
function measureMarker({ style, ordinal }, box, first, context, detail, tools) {
  const numbered = style.listStyleType === 'decimal';
  if (style.display !== 'list-item' || style.listStylePosition !== 'outside') return undefined;
  if (!numbered && !/^(disc|circle|square)$/.test(style.listStyleType)) return undefined;
  const face = tools.ink.face(style);
  const size = parseFloat(style.fontSize);
  const [, top = box[1], , height = box[3]] = first?.lines ?? [];
  const baseline = top + height * face.baseline(style.fontSize);
  const backwards = style.direction === 'rtl';
  /** @param {number} gap from the item's edge @param {number} width */
  const leftOf = (gap, width) => (backwards ? box[0] + box[2] + gap : box[0] - gap - width);
  if (!numbered) {
    const ascent = Math.round(size * 0.905);
    const [offset, side] = [Math.floor((ascent * 2) / 3), Math.floor((Math.floor((ascent * 2) / 3) + 1) / 2)];
    const y = baseline - ascent + Math.floor((3 * (ascent - offset)) / 2);
    return blockRun('•', [leftOf(offset + 7 - side, side), y, side, side], style, context, detail, tools);
  }
  const text = backwards ? `.${ordinal}` : `${ordinal}.`;
  const width = face.advance(text) * size;
  const x = leftOf(face.advance(' ') * size, width);
  const run = bareRun([x, top, width, height], style, context, tools);
  return detail ? { ...run, text, glyphs: [face.shapeOf(text), snap(x), snap(baseline), 0, text.length] } : run;
}

/**
 * A run of one mark that fills its box.
 * @param {'•' | '☐'} text @param {Box} box @param {CSSStyleDeclaration} style @param {Context} context
 * @param {boolean} detail @param {Tools} tools @returns {Run}
 */
function blockRun(text, box, style, context, detail, tools) {
  const run = bareRun(box, style, context, tools);
  const control = text === '☐'; // the browser draws it in colours of its own
  run.pictorial = control || undefined;
  if (!detail) return run;
  return { ...run, text, glyphs: [tools.ink.block(box[2] / run.size, box[3] / run.size, control), snap(box[0]), snap(box[1]), 0, 1] };
}

/** @param {Box} line @param {CSSStyleDeclaration} style @param {Context} context @param {Tools} tools @returns {Run} */
function bareRun(line, style, { matrix, clips, opacity }, { colors }) {
  return {
    matrix, clips, plain: true, marker: true,
    size: parseFloat(style.fontSize),
    weight: Number(style.fontWeight),
    color: colors.read(style.color, opacity),
    lines: line.map(snap),
  };
}
