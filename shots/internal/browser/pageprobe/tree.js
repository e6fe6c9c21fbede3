// The files of this folder are joined, after those of ../probe, into one function body.

/**
 * A drawn node of the composed tree, read before anything is measured.
 * `words` counts the text nodes below it; `inlineWords` says that some lie in its own lines.
 * @typedef {{node: Element, style: CSSStyleDeclaration, turn: DOMMatrix | null, ordinal?: number,
 *   children: (Limb | Text)[], words: number, inlineWords: boolean}} Limb
 * @typedef {{elements: string, id: string, camera?: string, backdrop?: string, hide?: string, culls?: boolean,
 *   connectors?: string, frames?: string, ready?: string}} Profile
 */

const UNDRAWN = /^(head|script|style|template|noscript|option|optgroup|datalist|title|desc|metadata|defs|clipPath|mask|marker|pattern|symbol|filter|linearGradient|radialGradient)$/;
const SEALED = /^(textarea|select|iframe|canvas|video|audio|object|embed|progress|meter)$/;
const CONTROLS = 'a[href],button,input:not([type=hidden]),select,textarea,summary,[onclick],[contenteditable=""],[contenteditable=true],' +
  '[role=button],[role=link],[role=checkbox],[role=radio],[role=switch],[role=tab],[role=menuitem],[role=option],[role=slider],[role=combobox]';

/** @param {Node} node @returns {Element | null} */
function parentOf(node) {
  const parent = /** @type {Element} */ (node).assignedSlot ?? node.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/** Yields a node and its ancestors, through slots and shadow roots. @param {Element | null} node */
function* lineage(node) {
  for (let at = node; at; at = parentOf(at)) yield at;
}

/** @param {Element} outer @param {Element | null} inner */
const encloses = (outer, inner) => lineage(inner).some((node) => node === outer);

/** @param {Document | ShadowRoot} root @returns {(Document | ShadowRoot)[]} the root and every open shadow root in it */
function rootsIn(root) {
  return [root, ...Array.from(root.querySelectorAll('*')).flatMap(({ shadowRoot }) => (shadowRoot ? rootsIn(shadowRoot) : []))];
}

/** @param {string | undefined} selector @returns {Element[]} */
function findAll(selector) {
  return selector ? rootsIn(document).flatMap((root) => Array.from(root.querySelectorAll(selector))) : [];
}

/** @param {Element} node */
const isShown = (node) => node.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** @param {CSSStyleDeclaration} style */
const isInline = ({ display }) => display === 'inline' || display === 'contents';

/** @param {CSSStyleDeclaration} style */
const isOutOfFlow = ({ position }) => position === 'absolute' || position === 'fixed';

/** @param {Element} node @param {CSSStyleDeclaration} style @returns {Iterable<Node>} */
function drawnChildren(node, style) {
  if (SEALED.test(node.localName) || style.contentVisibility === 'hidden') return [];
  if (node instanceof HTMLDetailsElement && !node.open) return node.querySelectorAll(':scope > summary');
  if (node instanceof HTMLSlotElement && node.assignedNodes().length) return node.assignedNodes();
  return (node.shadowRoot ?? node).childNodes;
}

/** @param {Element} node @param {Element[]} turned gets the nodes that are turned or scaled @returns {Limb | null} */
function readLimb(node, turned) {
  if (UNDRAWN.test(node.localName)) return null;
  const style = getComputedStyle(node);
  if (style.display === 'none') return null;
  /** @type {Limb} */
  const limb = { node, style, turn: null, children: [], words: 0, inlineWords: false };
  const boxed = node instanceof HTMLElement ? !isInline(style) || node instanceof HTMLImageElement : isOutermostSVG(node);
  if (boxed && (limb.turn = turnOf(style))) turned.push(node);
  let ordinal = node instanceof HTMLOListElement ? node.start : 1;
  for (const child of drawnChildren(node, style)) {
    const below = child instanceof Element ? readLimb(child, turned) : null;
    if (below) {
      if (child instanceof HTMLLIElement) below.ordinal = ordinal++;
      limb.children.push(below);
      limb.words += below.words;
      limb.inlineWords ||= below.inlineWords && isInline(below.style);
    } else if (child instanceof Text && /\S/.test(child.data)) {
      limb.children.push(child);
      limb.words++;
      limb.inlineWords = true;
    }
  }
  return limb;
}

/** @param {Element} node */
const isOutermostSVG = (node) => node instanceof SVGSVGElement && !node.ownerSVGElement;

/** Overrides styles without touching the page's nodes or starting its transitions. @param {Element} node @param {Keyframe} styles */
function override(node, styles) {
  return node.animate([styles, styles], { duration: 1e9 });
}

/** Undoes a node's turn and scale, and keeps it the box that its children are placed in. @param {Element} node */
function flatten(node, x = 0, y = 0) {
  return override(node, { transform: `translate(${x}px,${y}px)`, rotate: '0deg', scale: '1' });
}

/** Adds rules to the root that a node is in, and returns what takes them out. @param {Document | ShadowRoot} root @param {string} rules */
function adoptRules(root, rules) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => void (root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet));
}
