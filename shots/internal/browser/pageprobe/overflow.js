/** Returns the node that makes the page scroll sideways, and by how much. @returns {{node: Element, excess: number} | undefined} */
function findOverflow() {
  const { scrollWidth, clientWidth } = document.scrollingElement ?? document.documentElement;
  const excess = scrollWidth - clientWidth;
  if (excess <= 1 || /hidden|clip/.test(getComputedStyle(windowOwner()).overflowX) || !document.body) return undefined;
  const beyond = (/** @type {DOMRect} */ { left, right, width }) => (width ? Math.max(right + scrollX - clientWidth, pageExtent()[0] + scrollX < 0 ? -left - scrollX : 0) : 0);
  const range = document.createRange();
  let worst = { node: /** @type {Element} */ (document.body), reach: 0 };
  /** Of those that reach equally far, the outermost is the cause. @param {Element} node @param {number} reach */
  const note = (node, reach) => {
    if (reach > worst.reach + 0.5 && reach <= excess + 1) worst = { node, reach };
  };
  /** @param {Element} node @param {Element} block */
  const search = (node, block) => {
    const style = getComputedStyle(node);
    if (style.display === 'none' || style.position === 'fixed') return;
    const holder = isInline(style) && !node.hasAttribute('id') && !REPLACED.test(node.localName) ? block : node;
    note(holder, beyond(node.getBoundingClientRect()));
    if ((style.overflowX !== 'visible' && node !== windowOwner()) || node instanceof SVGElement) return;
    for (const child of drawnChildren(node, style)) {
      if (child instanceof Element) search(child, holder);
      if (!(child instanceof Text)) continue;
      range.selectNodeContents(child);
      note(holder, beyond(range.getBoundingClientRect()));
    }
  };
  search(document.body, document.body);
  return { node: worst.node, excess };
}
