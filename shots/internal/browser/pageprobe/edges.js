/**
 * An edge that cuts a node's descendants. `camera` marks one that fills the window: to what is placed freely it is
 * the rim of a view that can be panned.
 * @typedef {Clip & {node: Element, pane?: boolean, camera?: boolean}} Edge
 * The edges that apply to children in the flow, to those placed absolutely, and to fixed ones.
 * @typedef {{flow: Edge[], absolute: Edge[], fixed: Edge[]}} Edges
 */

/** @param {string} overflow */
const scrolls = (overflow) => overflow === 'auto' || overflow === 'scroll';

/** @param {Box} box */
const fillsWindow = ([, , width, height]) => width >= 0.9 * innerWidth && height >= 0.9 * innerHeight;

/** The node whose overflow the window takes over. */
function windowOwner() {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === 'visible' && document.body ? document.body : root;
}

/** @param {CSSStyleDeclaration} style @returns {string} the declaration that makes a node hold even its fixed children */
function holdsFixed(style) {
  const property = ['transform', 'translate', 'rotate', 'scale', 'perspective', 'filter', 'backdrop-filter']
    .find((name) => style.getPropertyValue(name) !== 'none');
  if (property) return property;
  return /paint|layout|strict|content/.test(style.contain) ? 'contain' : /transform|filter/.test(style.willChange) ? 'will-change' : '';
}

/** Returns the edges that cut a node itself. @param {Limb} limb @param {Box} box @param {Edges} outer @param {number[] | undefined} matrix */
function edgesAround({ node, style }, box, outer, matrix) {
  const asPane = (/** @type {Edge} */ edge) => (edge.camera ? { ...edge, pane: true } : edge);
  let edges = outer;
  if (isOutOfFlow(style)) {
    const onTop = node.matches(':modal,:popover-open');
    const flow = (onTop ? [] : style.position === 'fixed' ? outer.fixed : outer.absolute).map(asPane);
    edges = onTop ? { flow, absolute: [], fixed: [] } : { ...outer, flow };
  }
  const figure = style.clipPath !== 'none' ? clipFigure(style.clipPath, box) : isOutOfFlow(style) && legacyClip(style, box);
  if (!figure) return edges;
  const edge = { ...figure, matrix, node };
  return { flow: [...edges.flow, edge], absolute: [...edges.absolute, edge], fixed: [...edges.fixed, edge] };
}

/** @param {CSSStyleDeclaration} style @param {Box} box @returns {Figure | undefined} */
function legacyClip(style, [x, y]) {
  const [top, right, bottom, left] = style.getPropertyValue('clip').match(/-?[\d.]+/g)?.map(Number) ?? [];
  return left === undefined ? undefined : { rect: [x + left, y + top, right - left, bottom - top] };
}

/** Returns the edges that cut a node's children. @param {Limb} limb @param {Box} box @param {Edges} own @param {number[] | undefined} matrix */
function edgesWithin({ node, style }, box, own, matrix) {
  const flow = node === document.documentElement || node === windowOwner() ? own.flow
    : [...own.flow, ...overflowEdges(style, box).map((clip) => ({ ...clip, matrix, node, camera: fillsWindow(box) }))];
  const holdsAll = Boolean(holdsFixed(style));
  return { flow, absolute: holdsAll || style.position !== 'static' ? flow : own.absolute, fixed: holdsAll ? flow : own.fixed };
}

/** @param {CSSStyleDeclaration} style @param {Box} box @returns {(Clip & {pane?: boolean})[]} */
function overflowEdges(style, box) {
  const clip = overflowClip(style, box);
  if (!clip?.rect) return [];
  // A flex or grid container draws no ellipsis, whatever its style asks for.
  if (/flex|grid/.test(style.display)) clip.ellipsisX = undefined;
  const across = scrolls(style.overflowX);
  const down = scrolls(style.overflowY);
  if (style.maskImage !== 'none') return [{ rect: clip.rect, pane: true }]; // it fades out on purpose
  if (across === down) return [across ? { rect: clip.rect, pane: true } : clip];
  return [
    { rect: inset(clip.rect, [0, -FAR, 0, -FAR]), pane: down },
    { rect: inset(clip.rect, [-FAR, 0, -FAR, 0]), pane: across, ellipsisX: clip.ellipsisX },
  ];
}

/** Returns the edges of the window, or of all that it can be scrolled to. @param {number[] | undefined} matrix @returns {Edges} */
function windowEdges(matrix) {
  const node = document.documentElement;
  const { overflowX, overflowY } = getComputedStyle(windowOwner());
  const locked = (/** @type {string} */ overflow) => overflow === 'hidden' || overflow === 'clip';
  /** @type {Edge[]} */
  const flow = [{ rect: pageExtent(), pane: true, matrix, node }];
  if (locked(overflowX)) flow.push({ rect: [0, -FAR, innerWidth, 2 * FAR], camera: true, matrix, node });
  if (locked(overflowY)) flow.push({ rect: [-FAR, 0, 2 * FAR, innerHeight], camera: true, matrix, node });
  return { flow, absolute: flow, fixed: [{ rect: [0, 0, innerWidth, innerHeight], pane: true, matrix, node }] };
}

/** Returns all that the window can be scrolled to, from the window's corner. @returns {Box} */
function pageExtent() {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  const leftwards = getComputedStyle(document.body ?? document.documentElement).direction === 'rtl';
  return [(leftwards ? innerWidth - scrollWidth : 0) - scrollX, -scrollY, Math.max(scrollWidth, innerWidth), Math.max(scrollHeight, innerHeight)];
}

/**
 * Says whether what lies in a box is out of sight on purpose: scrolled away, slid aside, folded up, or for screen
 * readers alone. What is in the flow below a box's lower edge is not: it is cut.
 * @param {Box} box @param {number[] | undefined} matrix @param {Edge[]} edges @param {boolean} inFlow
 */
function isPutAway(box, matrix, edges, inFlow) {
  const [x, y, width, height] = boundsOf(box, matrix);
  return edges.some((edge) => {
    if (!edge.rect) return false;
    if (edge.rect[2] <= 2 || edge.rect[3] <= 2) return true;
    const [left, top, across, down] = boundsOf(edge.rect, edge.matrix);
    if (x + width <= left || x >= left + across || y + height <= top) return true;
    return y >= top + down && (Boolean(edge.pane) || !inFlow);
  });
}

/** @param {Box} box @param {number[] | undefined} matrix @returns {Box} */
function boundsOf(box, matrix) {
  if (!matrix) return box;
  const [x, y, width, height] = box;
  const [a, b, c, d, e, f] = matrix;
  const spanX = Math.abs(a * width) + Math.abs(c * height);
  const spanY = Math.abs(b * width) + Math.abs(d * height);
  const [middleX, middleY] = [x + width / 2, y + height / 2];
  return [a * middleX + c * middleY + e - spanX / 2, b * middleX + d * middleY + f - spanY / 2, spanX, spanY];
}
