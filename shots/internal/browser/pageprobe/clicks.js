/** @typedef {{control: Element, blocker: Element, share: number}} Block */

/** Returns the node that would take a click, inside open shadow roots too. @param {number} x @param {number} y */
function nodeAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit?.shadowRoot && (inner = hit.shadowRoot.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

/** Returns the controls that a person sees and would expect to click. @param {Profile} profile */
function liveControls(profile) {
  return findAll(CONTROLS).filter((node) => {
    const { width, height } = node.getBoundingClientRect();
    return width > 4 && height > 4 && !(profile.camera && node.matches(profile.elements)) && !node.matches(':disabled,[aria-disabled=true]') &&
      isShown(node) && getComputedStyle(node).pointerEvents !== 'none' && !lineage(node).some((at) => at.hasAttribute('inert'));
  });
}

/** Says whether a click on hit does what one on the control would. @param {Element} control @param {Element} hit */
function standsFor(control, hit) {
  return lineage(hit).some((at) => at === control ||
    (at instanceof HTMLLabelElement && at.control === control) ||
    (at instanceof HTMLAnchorElement && control instanceof HTMLAnchorElement && at.href === control.href)) ||
    (hit.matches('input,select') && getComputedStyle(hit).opacity === '0'); // a native control, laid unseen over its styled face
}

/** Says whether hit is the visible part of a menu or the like, over a control that is not in it. @param {Element} control @param {Element} hit */
function isPassing(control, hit) {
  let painted = false;
  for (const at of lineage(hit)) {
    if (encloses(at, control)) return false;
    const style = getComputedStyle(at);
    painted ||= style.backgroundColor !== 'rgba(0, 0, 0, 0)';
    if (painted && floats(at, style) && isShown(hit) && /\S/.test(at.textContent ?? '')) return true;
  }
  return false;
}

/** Hit-tests a control where it is now. @param {Element} control @returns {Block | null | undefined} undefined if too little of it is in sight */
function blockOf(control) {
  const rects = Array.from(control.getClientRects()).filter(({ width, height }) => width && height).slice(0, 4);
  const reaches = (/** @type {number} */ x, /** @type {number} */ y) => /** @type {Document} */ (control.getRootNode()).elementsFromPoint(x, y).includes(control);
  const open = (/** @type {number} */ x, /** @type {number} */ y) => {
    const hit = nodeAt(x, y);
    return hit && standsFor(control, hit);
  };
  // What takes half of a box's clicks holds its middle, or comes close on one side.
  if (rects.length === 1 && [[0.5, 0.5], [0.2, 0.25], [0.8, 0.75]].every(([u, v]) => open(rects[0].x + u * rects[0].width, rects[0].y + v * rects[0].height))) return null;
  /** @type {Map<Element, number>} */
  const taken = new Map();
  let reached = 0;
  for (const { x, y, width, height } of rects) {
    for (let cell = 0; cell < 60; cell++) {
      const [across, down] = [x + (width * ((cell % 10) + 0.5)) / 10, y + (height * (Math.floor(cell / 10) + 0.5)) / 6];
      const hit = nodeAt(across, down);
      if (hit && standsFor(control, hit)) reached++;
      else if (hit && reaches(across, down) && ++reached && !isPassing(control, hit)) taken.set(hit, (taken.get(hit) ?? 0) + 1);
    }
  }
  if (reached < 15 * rects.length) return undefined;
  const share = taken.values().reduce((sum, count) => sum + count, 0) / reached;
  const [[most] = []] = [...taken].sort((a, b) => b[1] - a[1]);
  return most && share >= 0.5 ? { control, blocker: liftedPart(most, control), share } : null;
}

/** Returns the node whose placing puts hit over the control. @param {Element} hit @param {Element} control */
function liftedPart(hit, control) {
  const apart = lineage(hit).filter((at) => !encloses(at, control)).toArray();
  return apart.find((at) => getComputedStyle(at).position !== 'static') ?? hit;
}

/** A control that can be scrolled out from under a bar is not blocked. @param {Element[]} controls @param {boolean} scrolling @returns {Block[]} */
function findBlocks(controls, scrolling) {
  /** @type {Map<Element, [number, number]>} */
  const positions = new Map();
  const blocks = [];
  for (const control of controls) {
    const { x, y, right, bottom } = control.getBoundingClientRect();
    let block = right > 0 && bottom > 0 && x < innerWidth && y < innerHeight ? blockOf(control) : undefined;
    if (block !== null && scrolling) {
      for (const at of lineage(parentOf(control))) if (!positions.has(at)) positions.set(at, [at.scrollLeft, at.scrollTop]);
      control.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
      block = blockOf(control);
    }
    if (block) blocks.push(block);
  }
  for (const [node, [left, top]] of positions) if (node.scrollLeft !== left || node.scrollTop !== top) node.scrollTo({ left, top, behavior: 'instant' });
  return blocks;
}
