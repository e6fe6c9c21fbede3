const FAR = 1e7;

/** Layout works in 64ths of a pixel; anything finer is noise. @param {number} length */
const snap = (length) => Math.round(length * 64) / 64;

/** @param {DOMRect} rect @returns {Box} */
const boxOf = (rect) => [snap(rect.x), snap(rect.y), snap(rect.width), snap(rect.height)];

/** @param {Box} box @param {number[]} by top, right, bottom, left @returns {Box} */
const inset = ([x, y, width, height], [top, right, bottom, left]) => [x + left, y + top, width - left - right, height - top - bottom];

/** @param {string} value a computed length or percentage @param {number} whole */
const lengthOf = (value, whole) => (value.endsWith('%') ? (parseFloat(value) / 100) * whole : parseFloat(value)) || 0;

/** Expands a shorthand of one to four sides. @param {string} value @param {Box} box */
function sidesOf(value, box) {
  const [top, right = top, bottom = top, left = right] = value.split(' ');
  return [lengthOf(top, box[3]), lengthOf(right, box[2]), lengthOf(bottom, box[3]), lengthOf(left, box[2])];
}

/** @param {CSSStyleDeclaration} style @param {Box} box */
function radiusOf(style, box) {
  const radius = style.borderTopLeftRadius;
  if (radius === '0px') return undefined;
  const [across, down = across] = radius.split(' ');
  const x = lengthOf(across, box[2]);
  const y = lengthOf(down, box[3]);
  const fit = Math.min(1, box[2] / (2 * x), box[3] / (2 * y)) || 0;
  return [x * fit, y * fit];
}

/** @param {string} clipPath @param {Box} box @returns {Figure | undefined} */
function clipFigure(clipPath, box) {
  const [, kind, values] = /^(inset|polygon)\((?:evenodd, )?(.*?)(?: round .*)?\)/.exec(clipPath) ?? [];
  if (kind === 'inset') return { rect: inset(box, sidesOf(values, box)) };
  if (kind !== 'polygon') return undefined;
  const points = values.split(', ').flatMap((corner) => {
    const [x, y] = corner.split(' ');
    return [box[0] + lengthOf(x, box[2]), box[1] + lengthOf(y, box[3])];
  });
  return { points };
}

/** @param {CSSStyleDeclaration} style @param {Box} box @returns {Clip | undefined} */
function overflowClip(style, box) {
  const overflow = style.overflow;
  if (overflow === 'visible' || style.display === 'inline') return undefined;
  const rect = inset(box, sidesOf(style.borderWidth, box));
  const [across, down = across] = overflow.split(' ');
  if (across === 'visible') return { rect: inset(rect, [0, -FAR, 0, -FAR]) };
  if (down === 'visible') return { rect: inset(rect, [-FAR, 0, -FAR, 0]) };
  const ellipsisX = style.textOverflow === 'ellipsis' || undefined;
  const ellipsisY = style.webkitLineClamp !== 'none' || undefined;
  return { rect, radius: radiusOf(style, box), ellipsisX, ellipsisY };
}

/** Follows an SVG shape in its own units. @param {SVGGeometryElement} shape @returns {{points: number[], open: boolean}} */
function trace(shape) {
  const data = shape.getAttribute('d') ?? '';
  /** @type {number[]} */
  const points = [];
  if (!/^M[\d\s,.LCZ-]*$/.test(data)) {
    // The general way is a hundred times slower.
    const length = shape.getTotalLength();
    const steps = Math.max(8, Math.min(64, Math.ceil(length / 8)));
    for (let step = 0; length && step <= steps; step++) {
      const { x, y } = shape.getPointAtLength((length * step) / steps);
      points.push(x, y);
    }
    return { points, open: /^(line|polyline|path)$/.test(shape.localName) && !/z\s*$/i.test(data) };
  }
  for (const [, command, values] of data.matchAll(/([MLC])([^LCZ]*)/g)) {
    const numbers = (values.match(/-?(?:\d+\.?\d*|\.\d+)/g) ?? []).map(Number);
    if (command !== 'C') points.push(...numbers);
    else for (let i = 0; i + 6 <= numbers.length; i += 6) flattenCurve([...points.slice(-2), ...numbers.slice(i, i + 6)], points);
  }
  return { points, open: !data.endsWith('Z') };
}

/** @param {number[]} curve four points @param {number[]} points */
function flattenCurve(curve, points) {
  const steps = 16;
  for (let step = 1; step <= steps; step++) {
    const t = step / steps;
    const s = 1 - t;
    for (const axis of [0, 1]) {
      points.push(snap(s ** 3 * curve[axis] + 3 * s * s * t * curve[2 + axis] + 3 * s * t * t * curve[4 + axis] + t ** 3 * curve[6 + axis]));
    }
  }
}
