/** @typedef {{node: Element, css: string, pseudo?: string}} Remedy */

/** Returns the declaration by which a node stacks its descendants apart from the page, or "". @param {Element} node */
function stackingCause(node) {
  const style = getComputedStyle(node);
  const held = holdsFixed(style);
  if (held) return held;
  if (style.opacity !== '1') return 'opacity';
  if (style.isolation === 'isolate') return 'isolation';
  if (style.position === 'fixed' || style.position === 'sticky') return `position: ${style.position}`;
  return hasZ(node) ? `z-index: ${style.zIndex}` : '';
}

/** @param {Element} node */
function hasZ(node) {
  const { zIndex, position } = getComputedStyle(node);
  const parent = parentOf(node);
  return zIndex !== 'auto' && (position !== 'static' || Boolean(parent && /flex|grid/.test(getComputedStyle(parent).display)));
}

/** Returns a node and those of its ancestors that do not hold the other, the innermost first. @param {Element} node @param {Element} other */
const ownLineage = (node, other) => lineage(node).filter((at) => !encloses(at, other)).toArray();

/** Returns a z-index of the hidden node that has no effect on its cover, and the ancestor that confines it. @param {Element} hidden @param {Element} cover */
function findTrap(hidden, cover) {
  const chain = ownLineage(hidden, cover);
  const raised = chain.find((at) => hasZ(at) && Number(getComputedStyle(at).zIndex) > 0);
  const trap = chain.findLast(stackingCause);
  return raised && trap && trap !== raised ? { zIndex: getComputedStyle(raised).zIndex, trap } : undefined;
}

/** Returns "::before" or "::after" if that, and not the node itself, lies over the hidden one. @param {Element} cover @param {Element} hidden */
function coveringPseudo(cover, hidden) {
  const [own, under] = [cover.getBoundingClientRect(), hidden.getBoundingClientRect()];
  if (!encloses(cover, hidden) && own.right > under.x && own.x < under.right && own.bottom > under.y && own.y < under.bottom) return undefined;
  return ['::after', '::before'].find((pseudo) => {
    const style = getComputedStyle(cover, pseudo);
    return style.content !== 'none' && isOutOfFlow(style);
  });
}

/** @param {Element} node @param {string | undefined} pseudo */
function isClear(node, pseudo) {
  const { backgroundColor, backgroundImage } = getComputedStyle(node, pseudo);
  return !isShown(node) || (/^rgba.*, 0(\.[01]\d*)?\)$/.test(backgroundColor) && backgroundImage === 'none');
}

/**
 * Says which styles put a cover over what it hides or, with clicks, over what it takes the clicks of.
 * @param {Element} hidden @param {Element} cover @param {boolean} clicks @param {(node: Element) => string} name
 */
function explainCover(hidden, cover, clicks, name) {
  const pseudo = coveringPseudo(cover, hidden);
  const placed = pseudo ? cover : ownLineage(cover, hidden).findLast(stackingCause) ?? liftedPart(cover, hidden);
  const { position, zIndex, opacity } = getComputedStyle(placed, pseudo);
  const styles = [position !== 'static' && `position: ${position}`, zIndex !== 'auto' && `z-index: ${zIndex}`, opacity === '0' && 'opacity: 0'].filter(Boolean);
  if (clicks && isClear(cover, pseudo)) styles.push(...(opacity === '0' ? [] : ['background: transparent']), 'pointer-events: auto');
  const where = pseudo ? ` on its ${pseudo}` : placed === cover ? '' : ` on "${name(placed)}"`; // the finding has named the cover
  const causes = styles.length ? [`The cause is ${styles.join('; ')}${where}.`] : [];
  const found = findTrap(hidden, cover);
  if (found) causes.push(`The z-index: ${found.zIndex} counts only inside "${name(found.trap)}", whose ${stackingCause(found.trap)} makes a stacking context.`);
  return causes.join(' ');
}

/** @param {Element} hidden @param {Element} cover @returns {Remedy[]} */
function remediesForCover(hidden, cover) {
  const pseudo = coveringPseudo(cover, hidden);
  const chain = ownLineage(hidden, cover);
  const zIndex = Math.max(0, ...[...ownLineage(cover, hidden), cover].map((at) => parseInt(getComputedStyle(at, at === cover ? pseudo : null).zIndex) || 0)) + 1;
  const node = chain.findLast(stackingCause) ?? chain.find((at) => isOutOfFlow(getComputedStyle(at))) ?? hidden;
  const raise = { node, css: `${getComputedStyle(node).position === 'static' ? 'position: relative; ' : ''}z-index: ${Math.min(zIndex, 2 ** 31 - 1)}` };
  return isClear(cover, pseudo) ? [{ node: cover, pseudo, css: 'pointer-events: none' }, raise] : [raise];
}

/** Returns the nodes within one that hold words directly. @param {Element} node @returns {Element[]} */
function wordHolders(node) {
  const children = Array.from(drawnChildren(node, getComputedStyle(node)));
  const own = children.some((child) => child instanceof Text && /\S/.test(child.data)) ? [node] : [];
  return [...own, ...children.flatMap((child) => (child instanceof Element && !UNDRAWN.test(child.localName) ? wordHolders(child) : []))];
}

/** @param {Element} node */
function isFlexItem(node) {
  const parent = parentOf(node);
  return Boolean(parent && /flex|grid/.test(getComputedStyle(parent).display));
}

/** For words that do not fit: first let them wrap, then let a box grow. @param {Element} node @param {Element} box @returns {Remedy[]} */
function remediesForWords(node, box) {
  const holders = wordHolders(node).filter((holder) => holder instanceof HTMLElement).slice(0, 3);
  const chain = [...new Set(holders.flatMap((holder) => ownLineage(holder, parentOf(box) ?? box)))];
  const blocks = chain.filter((at) => !isInline(getComputedStyle(at)));
  const tooWide = blocks.filter((at) => at.scrollWidth > at.clientWidth);
  const tooTall = blocks.filter((at) => at.scrollHeight > at.clientHeight);
  const wrap = holders.some((holder) => getComputedStyle(holder).textWrapMode === 'nowrap') ? 'text-wrap: wrap; overflow-wrap: anywhere' : 'overflow-wrap: anywhere';
  const taller = (/** @type {Element} */ at) => (getComputedStyle(at).maxHeight === 'none' ? 'height: auto' : 'height: auto; max-height: none');
  const each = (/** @type {Element[]} */ nodes, /** @type {(at: Element) => string} */ css) => nodes.slice(0, 3).map((at) => ({ node: at, css: css(at) }));
  const around = lineage(parentOf(box)).filter((at) => at !== document.body && at !== document.documentElement).take(2).toArray();
  const items = tooWide.length ? blocks.filter(isFlexItem) : [];
  return [
    ...each(items, () => 'min-width: 0'),
    ...each(items, () => `min-width: 0; ${wrap}`),
    ...each(tooWide.length ? holders : [], () => wrap),
    ...each(tooTall, taller),
    ...each(tooWide, (at) => `${wrap}; ${taller(at)}`),
    ...each(tooWide.length ? blocks : [], () => 'min-width: max-content'),
    ...each(tooWide.length ? around : [], () => 'min-width: max-content'),
    ...each(tooTall, () => 'line-height: normal; height: auto'),
  ];
}

/** @param {Element} node @returns {Remedy[]} */
function remediesForOverflow(node) {
  const parent = parentOf(node) ?? node;
  const item = lineage(node).find(isFlexItem);
  const row = item && parentOf(item);
  const rigid = /^(pre|table)$/.test(node.localName);
  return [
    ...(rigid ? [{ node, css: 'display: block; max-width: 100%; overflow-x: auto' }] : []),
    ...(item ? [{ node: item, css: 'min-width: 0' }, { node: item, css: 'min-width: 0; overflow-wrap: anywhere' }] : []),
    { node, css: 'max-width: 100%' },
    { node, css: 'box-sizing: border-box; min-width: 0; max-width: 100%' },
    { node, css: 'overflow-wrap: anywhere' },
    { node, css: 'text-wrap: wrap; overflow-wrap: anywhere' },
    ...(row ? [{ node: row, css: /grid/.test(getComputedStyle(row).display) ? 'grid-template-columns: repeat(auto-fit, minmax(min(12rem, 100%), 1fr))' : 'flex-wrap: wrap' }] : []),
    { node, css: 'width: auto; min-width: 0' },
    ...(parent === document.body || parent === document.documentElement ? [] : [{ node: parent, css: 'overflow-x: auto' }]),
  ];
}

/** Puts each declaration on the element, or on a part of it that sets the property itself. @param {Element} node @param {string[]} declarations @returns {Remedy[]} */
function remediesForColor(node, declarations) {
  const holders = [...new Set([node, ...wordHolders(node)])].slice(0, 4);
  return declarations.flatMap((css) => holders.map((at) => ({ node: at, css: at instanceof SVGElement ? css.replace(/^color:/, 'fill:') : css })));
}
