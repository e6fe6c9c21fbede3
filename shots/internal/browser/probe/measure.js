/**
 * Measures elements. The browser gives only upright boxes around what is turned, so every turn and
 * scale is undone for the moment, and handed back as a matrix. Nothing is painted in between.
 * @param {{root: Element, detail: boolean}[]} subjects
 * @param {Tools} tools
 * @returns {Item[]}
 */
function measureAll(subjects, tools) {
  /** @type {HTMLElement[]} */
  const turned = [];
  const branches = subjects.map(({ root }) => readBranch(root, turned));
  const styles = turned.map((node) => node.getAttribute('style') ?? ''); // cssText would round to six digits
  const flat = ';transform:translate(0)!important;rotate:none!important;scale:none!important;transition:none!important';
  turned.forEach((node, i) => (node.style.cssText = styles[i] + flat));
  try {
    return branches.map((branch, i) => {
      /** @type {Item} */
      const item = { box: [0, 0, 0, 0], layer: 0, opacity: 1, clips: [], paints: [], runs: [] };
      if (branch) measureBranch(branch, { clips: [], opacity: 1, inside: false }, item, subjects[i].detail, tools);
      return item;
    });
  } finally {
    turned.forEach((node, i) => node.setAttribute('style', styles[i]));
  }
}

/** @param {Element} node @param {HTMLElement[]} turned @returns {Branch | null} */
function readBranch(node, turned) {
  const style = getComputedStyle(node);
  if (style.display === 'none') return null;
  /** @type {Branch} */
  const branch = { node, style, turn: null, children: [] };
  if (node instanceof HTMLElement && (branch.turn = turnOf(style))) turned.push(node);
  let ordinal = node instanceof HTMLOListElement ? node.start : 1;
  for (let child = node.firstChild; child; child = child.nextSibling) {
    const next = child instanceof Element ? readBranch(child, turned) : child instanceof Text && /\S/.test(child.data) && child;
    if (next && child instanceof HTMLLIElement) /** @type {Branch} */ (next).ordinal = ordinal++;
    if (next) branch.children.push(next);
  }
  return branch;
}

/** Returns what turns or scales a node, about its top left corner. @param {CSSStyleDeclaration} style */
function turnOf(style) {
  const { transform, rotate, scale } = style;
  if (rotate === 'none' && scale === 'none' && (transform === 'none' || transform.startsWith('matrix(1, 0, 0, 1,'))) return null;
  const [x, y] = style.transformOrigin.split(' ').map(parseFloat);
  const [across, down = across] = scale === 'none' ? [1] : scale.split(' ').map(Number);
  return new DOMMatrix().translate(x, y).rotate(parseFloat(rotate) || 0).scale(across, down)
    .multiply(new DOMMatrix(transform)).translate(-x, -y);
}

/** @param {number[] | undefined} outer @param {DOMMatrix} inner */
function compose(outer, inner) {
  const { a, b, c, d, e, f } = outer ? new DOMMatrix(outer).multiply(inner) : inner;
  return [a, b, c, d, e, f];
}

/**
 * Reports whether a stylesheet has put a node over its element's edge on purpose: it starts outside, or it is a badge.
 * @param {CSSStyleDeclaration} style @param {Box} box @param {Box} element
 */
function isPinned(style, [x, y, width, height], [left, top, across, down]) {
  const within = x >= left && y >= top && x + width <= left + across && y + height <= top + down;
  if (within || style.position !== 'absolute') return false;
  return x < left || y < top || x >= left + across || y >= top + down || (width < across / 2 && height < down / 2);
}

/** @param {Branch} branch @param {Context} inherited @param {Item} item @param {boolean} detail @param {Tools} tools */
function measureBranch(branch, inherited, item, detail, tools) {
  const { node, style, turn, children } = branch;
  const context = { ...inherited };
  const box = boxOf(node.getBoundingClientRect());
  if (turn) {
    context.matrix = compose(context.matrix, new DOMMatrix().translate(box[0], box[1]).multiply(turn).translate(-box[0], -box[1]));
  }
  if (context.inside) {
    context.opacity *= Number(style.opacity);
    context.pinned ||= isPinned(style, box, item.box) || undefined;
  } else {
    item.opacity *= Number(style.opacity);
    item.layer ||= parseInt(style.zIndex) || 0;
    context.inside = node.hasAttribute('data-element');
    item.box = box;
    item.matrix = context.matrix;
  }
  const cut = (/** @type {Clip | undefined} */ clip) => {
    if (!clip) return;
    const owner = context.inside ? {} : { outer: true, by: node.getAttribute('data-cut') ?? '' };
    context.clips = [...context.clips, item.clips.push({ ...clip, ...owner, matrix: context.matrix }) - 1];
  };
  const clipPath = style.clipPath;
  if (clipPath !== 'none') cut(clipFigure(clipPath, box));
  // These change colours once they are painted.
  if (style.mixBlendMode !== 'normal' || /(invert|brightness|contrast|opacity|url)\(/.test(style.filter)) context.recolored = true;
  if (tools.pseudos && (turn || style.position !== 'static')) context.anchor = inset(box, sidesOf(style.borderWidth, box));
  const visible = context.inside && style.visibility === 'visible';
  if (visible && node instanceof SVGGeometryElement) paintVector(node, style, context, item, tools);
  else if (visible) paintBox(node, style, box, context, item, tools);
  if (visible && node instanceof HTMLImageElement) paintPicture(node, style, box, context, item, detail, tools);
  if (visible && node instanceof HTMLInputElement && node.type === 'checkbox') item.runs.push(blockRun('☐', box, style, context, detail, tools));
  const pseudos = tools.pseudos && context.inside && node instanceof HTMLElement && !(node instanceof HTMLImageElement);
  if (children.length || pseudos) cut(overflowClip(style, box));
  if (pseudos) paintPseudo(node, '::before', context, item, tools);
  const first = item.runs.length;
  for (const child of children) {
    if (!(child instanceof Text)) measureBranch(child, context, item, detail, tools);
    else if (visible) item.runs.push(measureRun(child, style, context, detail, tools));
  }
  if (pseudos) paintPseudo(node, '::after', context, item, tools);
  const marker = visible && branch.ordinal !== undefined && measureMarker(branch, box, item.runs[first], context, detail, tools);
  if (marker) item.runs.splice(first, 0, marker);
}
