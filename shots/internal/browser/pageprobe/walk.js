// What is placed absolutely and holds more texts than this is a part of the layout, not a card on a canvas.
const CARD_WORDS = 16;

/** One pass over a page's drawn nodes, which sorts them into elements and measures those that are wanted. */
class Walk {
  /** @type {Owner[]} */
  owners = [];
  #modals = openModals();
  #dialogShows = findAll(FLOATING).some(isShown);
  #count = 0;

  /** @param {Profile} profile @param {Names} names @param {Tools} tools @param {Set<number> | undefined} detailed keys; without it, all get lines */
  constructor(profile, names, tools, detailed) {
    this.profile = profile;
    this.names = names;
    this.tools = tools;
    this.detailed = detailed;
  }

  /** @param {Limb} limb @param {Heritage} from */
  visit(limb, from) {
    const { node, style, turn } = limb;
    const opacity = Number(style.opacity);
    if (!opacity) return;
    const box = boxOf(node.getBoundingClientRect());
    if (isOutermostSVG(node) && !limb.words && !from.owner?.element.marked && Math.max(box[2], box[3]) <= 64 && style.overflow !== 'visible') return; // an icon
    const matrix = turn ? compose(from.matrix, new DOMMatrix().translate(box[0], box[1]).multiply(turn).translate(-box[0], -box[1])) : from.matrix;
    const here = this.#inherit(limb, { ...from, matrix, opacity: from.opacity * opacity, edges: edgesAround(limb, box, from.edges, matrix) });
    const dress = dressOf(limb, from.backdrop, this.tools.colors);
    const marked = node.matches(this.profile.elements);
    const curtain = style.position === 'fixed' && fillsWindow(box) && style.visibility === 'visible' &&
      ((dress.fill & 255) > 12 || style.backdropFilter !== 'none' || this.#dialogShows);
    const opened = (marked || curtain || standsAlone(limb, here, dress.paints)) && this.#open(limb, box, here, { marked, curtain, boxed: dress.boxed });
    if (here.owner?.element.marked && dress.boxed) here.owner.element.boxed = true;
    if (opened && dress.boxed && !isInline(style) && node !== document.body && node !== document.documentElement) here.container = opened.id;
    if ((dress.fill & 255) === 255) here.backdrop = dress.fill;
    const visible = style.visibility === 'visible';
    if (visible && here.owner?.wanted && !(box[2] && box[3] && isPutAway(box, matrix, here.edges.flow, true))) this.#paint(limb, box, here, here.owner);
    if (limb.children.length) this.#descend(limb, box, here, visible);
  }

  /** @param {Limb} limb @param {Heritage} here is changed and returned */
  #inherit({ node, style, words }, here) {
    const place = ++this.#count;
    if (style.position !== 'static' || style.transform !== 'none' || style.opacity !== '1') here.lifted = true;
    if (isOutOfFlow(style) || style.transform !== 'none') Object.assign(here, { inFlow: false, container: undefined });
    // A flex or grid item, a float and an inline block are each painted whole, after the backgrounds around them.
    if (here.atomic || style.float !== 'none' || style.display.startsWith('inline-')) here.group = place;
    if (words && !node.matches(this.profile.elements) && floats(node, style)) here.float = place;
    if (style.position === 'fixed') here.slack = 0;
    here.pinned ||= style.position === 'fixed' || style.position === 'sticky';
    here.inModal ||= this.#modals.includes(node);
    here.disabled ||= node.matches(':disabled,[aria-disabled=true]');
    here.recolored ||= style.mixBlendMode !== 'normal' || /invert|brightness|contrast|blur/.test(style.filter);
    return here;
  }

  /** Makes a node the owner of what follows. @param {Limb} limb @param {Box} box @param {Heritage} here @param {Partial<PageElement>} facts */
  #open(limb, box, here, facts) {
    const { node, style } = limb;
    const name = this.names.of(node);
    here.fade *= here.opacity;
    /** @type {PageElement} */
    const element = {
      ...name, ...facts, box, matrix: here.matrix, layer: 0, opacity: here.fade, clips: [], paints: [], runs: [], kind: '', text: '',
      placed: !this.profile.camera && style.position === 'absolute' && limb.words > 0 && limb.words <= CARD_WORDS && !here.float && !fillsWindow(box),
      parent: here.owner?.element.id, container: here.container, group: here.group, float: here.float, pinned: here.pinned, slack: here.slack,
      background: !facts.marked && !isInline(style) && !REPLACED.test(node.localName),
      inModal: here.inModal, behindModal: this.#modals.length > 0 && !here.inModal,
      allow: [...(node.getAttribute('data-allow')?.split(/[\s,]+/) ?? []), ...(here.disabled ? ['contrast'] : [])],
      source: sourceOf(node),
    };
    const owner = { element, limb, places: new Map(), wanted: this.detailed?.has(name.key) ?? true };
    this.owners.push(owner);
    Object.assign(here, { owner, opacity: 1, lifted: false });
    return element;
  }

  /** Returns what the measuring functions need, with the edges entered in the owner's own list. @param {Heritage} here @param {Owner} owner @returns {Context} */
  #context({ edges, matrix, opacity, recolored }, { element, limb, places }) {
    const clips = edges.flow.map((edge) => {
      let place = places.get(edge);
      if (place === undefined) {
        const { node, camera, ...clip } = edge;
        const outer = !encloses(limb.node, node) || (node === limb.node && Boolean(element.marked && clip.points)); // as a frame cuts its members
        const by = outer && !(camera && node === document.documentElement) ? this.#ownerOf(node) : '';
        places.set(edge, (place = element.clips.push({ ...clip, outer, by, page: true }) - 1));
      }
      return place;
    });
    return { matrix, clips, opacity, recolored, inside: true };
  }

  /** @param {Element} node */
  #ownerOf(node) {
    const marked = lineage(node).find((at) => at.matches(this.profile.elements));
    return this.names.of(marked ?? node).id;
  }

  /** @param {Limb} limb @param {Box} box @param {Heritage} here @param {Owner} owner */
  #paint({ node, style }, box, here, owner) {
    const { element } = owner;
    const context = this.#context(here, owner);
    const first = element.paints.length;
    if (node instanceof SVGGeometryElement) paintVector(node, style, context, element, this.tools);
    else if (node === backgroundOwner()) paintBox(node, style, pageExtent(), context, element, this.tools);
    else if (node instanceof HTMLElement && style.backgroundClip !== 'text') paintBox(node, style, box, context, element, this.tools);
    const unread = { rect: box, matrix: context.matrix, clips: context.clips, uneven: true };
    if (node instanceof HTMLImageElement && node.currentSrc && node.complete && Math.min(box[2], box[3]) > 2) {
      if (!node.naturalWidth) element.src = node.currentSrc;
      try {
        paintPicture(node, style, box, context, element, Boolean(this.detailed), this.tools);
      } catch {
        element.paints.push(unread); // the browser keeps another origin's pixels from us
      }
    } else if (/^(canvas|video|object|embed)$/.test(node.localName)) {
      element.paints.push(unread);
    }
    if (node instanceof HTMLElement && style.position !== 'static') {
      const anchored = { ...context, anchor: inset(box, sidesOf(style.borderWidth, box)) };
      for (const pseudo of /** @type {const} */ (['::before', '::after'])) paintPseudo(node, pseudo, anchored, element, this.tools);
    }
    if (here.recolored) element.paints.push(...element.paints.splice(first).map(() => unread));
    element.doubt ||= blindSpot(node, box) || undefined;
  }

  /** @param {Limb} limb @param {Box} box @param {Heritage} here @param {boolean} visible */
  #descend(limb, box, here, visible) {
    const { node, style } = limb;
    const below = { ...here, edges: edgesWithin(limb, box, here.edges, here.matrix) };
    if (style.display !== 'contents') below.atomic = /flex|grid/.test(style.display);
    if (below.edges.flow.length > here.edges.flow.length) below.inFlow = true;
    if (scrolls(style.overflowY) && node !== windowOwner()) {
      Object.assign(below, { slack: here.slack + node.scrollHeight - node.clientHeight - node.scrollTop, pinned: here.pinned && node.scrollHeight <= node.clientHeight });
    }
    const owner = here.owner;
    const first = owner?.element.runs.length ?? 0;
    for (const child of limb.children) {
      if (!(child instanceof Text)) this.visit(child, below);
      else if (visible && owner?.wanted) this.#write(child, style, below, owner);
    }
    const firstRun = owner?.element.runs[first];
    const marker = owner && firstRun && limb.ordinal !== undefined &&
      measureMarker({ ...limb, children: [] }, box, firstRun, this.#context(below, owner), Boolean(this.detailed), this.tools);
    if (marker && !isPutAway(/** @type {Box} */ (marker.lines), here.matrix, below.edges.flow, true)) owner.element.runs.splice(first, 0, marker);
  }

  /** @param {Text} text @param {CSSStyleDeclaration} style @param {Heritage} here @param {Owner} owner */
  #write(text, style, here, owner) {
    const { element } = owner;
    const { range } = this.tools.ink;
    range.selectNodeContents(text);
    const bounds = boxOf(range.getBoundingClientRect());
    if (!bounds[2] || isPutAway(bounds, here.matrix, here.edges.flow, here.inFlow || Boolean(element.marked))) return;
    const run = measureRun(text, style, this.#context(here, owner), Boolean(this.detailed), this.tools);
    const holder = text.parentNode;
    if (holder instanceof SVGGraphicsElement) {
      const { a = 1, b = 0 } = holder.getScreenCTM() ?? {};
      run.size *= Math.hypot(a, b);
    }
    const patterned = !run.color && lineage(parentOf(text)).some((at) => getComputedStyle(at).backgroundClip === 'text');
    if (!run.color && !patterned) return;
    if (patterned) run.recolored = true;
    const [x, y, width, height] = element.box;
    const beside = bounds[0] >= x + width || bounds[0] + bounds[2] <= x || bounds[1] >= y + height || bounds[1] + bounds[3] <= y;
    if (beside && here.lifted && lineage(parentOf(text)).find((at) => isOutOfFlow(getComputedStyle(at))) !== owner.limb.node) element.allow.push('spills'); // a label
    element.runs.push(run);
    if (element.text.length < 2000) element.text += (element.text && !text.previousSibling && !isInline(style) ? ' ' : '') + text.data;
  }
}

/** The node whose background the browser spreads over the whole page. */
function backgroundOwner() {
  const { backgroundColor, backgroundImage } = getComputedStyle(document.documentElement);
  return backgroundColor === 'rgba(0, 0, 0, 0)' && backgroundImage === 'none' && document.body ? document.body : document.documentElement;
}
