/**
 * One element of a page; ../pagemeasurements.go explains the fields.
 * @typedef {Item & {key: number, id: string, named: boolean, kind: string, text: string, marked?: boolean, placed?: boolean,
 *   parent?: string, container?: string, boxed?: boolean, background?: boolean, group?: number, float?: number, pinned?: boolean,
 *   slack?: number, inModal?: boolean, behindModal?: boolean, curtain?: boolean, allow: string[], doubt?: string, src?: string,
 *   source?: {file: string, line?: number}}} PageElement
 * @typedef {{element: PageElement, limb: Limb, places: Map<Edge, number>, wanted: boolean}} Owner
 */

/**
 * What a node takes from its ancestors. `fade` is the opacity down to its owner, and `opacity` that since.
 * `lifted` says that something since the owner is painted apart from it.
 * @typedef {{owner?: Owner, edges: Edges, matrix?: number[], fade: number, opacity: number, lifted: boolean, inFlow: boolean,
 *   backdrop: number, container?: string, group: number, atomic: boolean, float: number, pinned: boolean, slack: number,
 *   inModal: boolean, disabled: boolean, recolored: boolean}} Heritage
 */

const REPLACED = /^(img|svg|canvas|video|iframe|object|embed)$/;
const FLOATING = '[popover],dialog,[role=dialog],[role=alertdialog],[role=menu],[role=listbox],[role=tooltip]';
// Most pages give a menu or a tooltip no role, but do call it one.
const FLOATING_NAME = /(^|[\s_-])(menu|submenu|dropdown|popover|popup|tooltip|toast|snackbar|modal|dialog|drawer|flyout)($|[\s_-])/i;

/** Says whether a node is meant to lie over the page for a while. @param {Element} node @param {CSSStyleDeclaration} style */
function floats(node, style) {
  if (!isOutOfFlow(style)) return false;
  return node.matches(FLOATING) || FLOATING_NAME.test(`${node.getAttribute('id')} ${node.getAttribute('class')}`) ||
    Boolean(node.querySelector(':scope > :is([role=menu],[role=listbox],[role=tooltip],[role=dialog])'));
}

/** Returns the background, border or shadow that a node draws, as far as they tell it from what is behind it. */
function dressOf(/** @type {Limb} */ { node, style }, /** @type {number} */ backdrop, /** @type {Colors} */ colors) {
  if (!(node instanceof HTMLElement) || style.display === 'contents' || style.backgroundClip === 'text') return { fill: 0, paints: false, boxed: false };
  const fill = colors.read(style.backgroundColor, 1);
  const bordered = !style.borderWidth.includes(' ') && parseFloat(style.borderWidth) > 0 && colors.read(style.borderTopColor, 1) !== 0;
  const patterned = style.backgroundImage !== 'none';
  const paints = Boolean(fill) || bordered || patterned;
  return { fill, paints, boxed: bordered || patterned || (paints && (fill !== backdrop || style.boxShadow !== 'none')) };
}

/**
 * Says whether a node that the profile does not mark is an element of its own. Words are their block's, unless they
 * are all the words of the element around it: a button's label is the button's.
 * @param {Limb} limb @param {Heritage} from @param {boolean} paints
 */
function standsAlone({ node, style, words, inlineWords }, { owner, lifted }, paints) {
  if (!owner) return style.display !== 'contents';
  if (owner.element.marked || style.display === 'contents') return false;
  if (node instanceof SVGElement && !isOutermostSVG(node)) return node.localName === 'text' || (node.localName === 'g' && node.hasAttribute('id'));
  if (owner.element.placed && owner.element.named && !node.hasAttribute('id') && !isOutOfFlow(style) && !node.matches(CONTROLS)) return false;
  if (paints || REPLACED.test(node.localName) || node.matches(CONTROLS)) return true;
  if (!words) return false;
  if (node.hasAttribute('id') || (!isInline(style) && style.overflow !== 'visible')) return true;
  if (!inlineWords || isInline(style)) return false;
  const whole = owner.limb.words === words && owner.limb.node !== document.body && owner.limb.node !== document.documentElement;
  return lifted || !(whole || owner.limb.node instanceof HTMLButtonElement);
}

/** Returns why the inside of a node cannot be judged, or "". @param {Element} node @param {Box} box */
function blindSpot(node, [, , width, height]) {
  if (width < 8 || height < 8) return '';
  if (node instanceof HTMLCanvasElement && node.hasAttribute('data-boardshot-words')) return 'what is drawn on a <canvas> has no text that can be measured';
  return /^(object|embed)$/.test(node.localName) ? `the inside of an <${node.localName}> cannot be read` : '';
}

/** Returns what an element is to the checks, once all of it is measured. @param {Owner} owner @param {Profile} profile */
function kindOf({ element, limb: { node } }, profile) {
  if (profile.connectors && node.matches(profile.connectors)) return 'connector';
  if (profile.frames && node.matches(profile.frames)) return 'frame';
  if (node instanceof HTMLImageElement) return 'image';
  if (!element.marked && !element.placed) return 'text';
  const [first] = element.paints;
  if (!profile.connectors && element.marked && first?.open && !first.fill) return 'connector';
  const [x, y, width, height] = element.box;
  const above = (/** @type {Run} */ { lines }) => lines[1] + lines[3] <= y + 2 && lines[0] < x + width && height > 0;
  if (element.runs.length && element.runs.every(above)) return 'frame';
  if (element.paints.some(({ picture, rect }) => picture && rect && rect[2] * rect[3] > 0.8 * width * height)) return 'image';
  return element.boxed || element.paints.some(({ points }) => points) ? 'shape' : 'text';
}

/** Returns the modal dialogs that say that they are. */
function openModals() {
  return findAll(':modal,[aria-modal=true]').filter((node) => isShown(node) && node.getBoundingClientRect().width > 0);
}
