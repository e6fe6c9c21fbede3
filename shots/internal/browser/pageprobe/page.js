/** One document of an app: the page itself, or a frame in it. */
class AppPage {
  #tools = freshTools();
  /** @type {Element[]} */
  #restless = [];
  /** @type {(() => void)[]} what takes back our framing, or a trial */
  #undo = [];

  /** @param {{profile: Profile, serial: number}} setup */
  constructor({ profile, serial }) {
    this.profile = profile;
    this.names = new Names(profile, serial);
    for (const selector of [profile.elements, profile.camera, profile.backdrop, profile.hide, profile.connectors, profile.frames, profile.ready]) {
      if (selector && !CSS.supports(`selector(:is(${selector}))`)) throw new Error(`the profile's selector ${JSON.stringify(selector)} is not valid CSS`);
    }
  }

  /** Watches the page for a moment, and says whether it can be measured. */
  async rest() {
    const { loading, moved } = await watchLayout();
    this.#restless = moved;
    const lacking = [this.profile.ready, this.profile.camera].find((selector) => selector && !findAll(selector).length);
    return { loading, moving: moved.length > 0, lacking, login: asksToSignIn(this.profile), url: location.href, type: document.contentType };
  }

  /** Hides the app's own controls. */
  hide() {
    const { hide } = this.profile;
    if (hide) for (const root of rootsIn(document)) adoptRules(root, `:is(${hide}){display:none!important}`);
  }

  /** Measures all elements by their lines or, given keys, those elements by their glyphs. @param {{detailed: number[] | null}} request */
  async survey({ detailed }) {
    restAnimations(rootsIn(document));
    const [camera] = findAll(this.profile.camera);
    const controls = detailed ? [] : liveControls(this.profile);
    const blocks = findBlocks(controls, !camera);
    const overflow = detailed || camera ? undefined : findOverflow();
    const { elements, view, extent } = this.#measure(camera, detailed ? new Set(detailed) : undefined, (known) => {
      for (const { control, blocker, share } of blocks) {
        const element = known(control);
        const by = known(blocker) === element ? this.names.of(blocker).id : known(blocker).id;
        Object.assign(element, { blocked: { by, share, control: this.names.of(control).key, blocker: this.names.of(blocker).key } });
      }
      if (overflow) Object.assign(known(overflow.node), { overflow: overflow.excess });
    });
    const background = camera ? this.#backdropOf(camera) : this.#canvasColor();
    return {
      elements, view, extent, background, zoom: innerWidth / view[2], title: document.title, controls: controls.length,
      shapes: this.#tools.ink.drain(), rasters: await this.#tools.rasters.drain(),
    };
  }

  /**
   * @param {Element | undefined} camera @param {Set<number> | undefined} detailed
   * @param {(known: (node: Element) => PageElement) => void} annotate runs while the page is flat
   */
  #measure(camera, detailed, annotate) {
    /** @type {Element[]} */
    const turned = [];
    const root = readLimb(camera ?? document.documentElement, turned);
    const extent = pageExtent();
    const matrix = !camera && (scrollX || scrollY) ? [1, 0, 0, 1, scrollX, scrollY] : undefined;
    const mounts = lineage(camera ?? null).map((node) => ({ node, turn: cameraTurn(node) })).toArray().reverse();
    const overrides = [...turned, ...mounts.filter(({ node, turn }) => turn || node === camera).map(({ node }) => node)].map((node) => flatten(node));
    try {
      const toWindow = camera ? this.#mount(camera, mounts, overrides) : new DOMMatrix().translate(-scrollX, -scrollY);
      const walk = new Walk(this.profile, this.names, { ...this.#tools, lostFonts: new LostFonts(lacksStylesheet()) }, detailed);
      const edges = camera ? { flow: [], absolute: [], fixed: [] } : windowEdges(matrix);
      /** @type {Heritage} */
      const heritage = {
        edges, matrix, fade: 1, opacity: 1, lifted: false, inFlow: true, backdrop: camera ? this.#backdropOf(camera) : this.#canvasColor(),
        group: 0, atomic: false, float: 0, pinned: false, slack: extent[1] + extent[3] - innerHeight, inModal: false, disabled: false, recolored: false,
      };
      if (root && camera) for (const child of root.children.filter((limb) => !(limb instanceof Text))) walk.visit(/** @type {Limb} */ (child), heritage);
      else if (root) walk.visit(root, heritage);
      const elements = this.#finish(walk, matrix, annotate);
      const { a, b, c, d, e, f } = toWindow.inverse();
      const view = boundsOf([0, 0, innerWidth, innerHeight], [a, b, c, d, e, f]);
      return { elements: elements.filter(({ key }) => detailed?.has(key) ?? true), view, extent: camera ? view : boundsOf(extent, matrix) };
    } finally {
      for (const animation of overrides) animation.cancel();
    }
  }

  /**
   * Moves the flattened camera so that the board's origin is the window's, and returns where the app had the board.
   * @param {Element} camera @param {{node: Element, turn: DOMMatrix | null}[]} mounts from the root down @param {Animation[]} overrides
   */
  #mount(camera, mounts, overrides) {
    const toWindow = new DOMMatrix();
    for (const { node, turn } of mounts) {
      const { x, y } = node.getBoundingClientRect();
      if (turn) toWindow.translateSelf(x, y).multiplySelf(turn).translateSelf(-x, -y);
    }
    const { x, y } = camera.getBoundingClientRect();
    overrides.push(flatten(camera, -x, -y));
    this.corner = { x, y };
    return toWindow.translateSelf(x, y);
  }

  /** @param {Walk} walk @param {number[] | undefined} matrix @param {(known: (node: Element) => PageElement) => void} annotate */
  #finish({ owners }, matrix, annotate) {
    for (const owner of owners) Object.assign(owner.element, { kind: kindOf(owner, this.profile), text: owner.element.text.replace(/\s+/g, ' ').trim().toWellFormed() });
    const byNode = new Map(owners.map(({ limb, element }) => [limb.node, element]));
    /** A node within a marked element goes by that element's name; any other gets an entry that draws nothing. @param {Element} node */
    const known = (node) => {
      const ownName = !this.profile.camera && node.hasAttribute('id');
      const subject = (!ownName && lineage(node).find((at) => at.matches(this.profile.elements))) || node;
      if (!byNode.has(subject)) {
        const around = lineage(subject).map((at) => byNode.get(at)).find(Boolean);
        byNode.set(subject, {
          ...this.names.of(subject), box: boxOf(subject.getBoundingClientRect()), matrix, layer: 0, opacity: 1, clips: [], paints: [], runs: [],
          kind: 'text', text: '', allow: [], source: sourceOf(subject), parent: around?.id, behindModal: around?.behindModal,
        });
      }
      return /** @type {PageElement} */ (byNode.get(subject));
    };
    annotate(known);
    known(document.documentElement);
    for (const node of this.#restless) {
      const element = lineage(node).map((at) => byNode.get(at)).find(Boolean);
      if (element && (element.text || element.id === 'html')) element.doubt ||= 'it never came to rest';
    }
    for (const node of this.profile.culls ? findAll(this.profile.elements) : []) {
      if (!isShown(node) && getComputedStyle(node).opacity !== '0') Object.assign(known(node), { box: culledBox(node), marked: true, culled: true });
    }
    return [...byNode.values()];
  }

  #canvasColor() {
    const root = document.documentElement;
    const painted = override(root, { outlineColor: 'Canvas' });
    const color = this.#tools.colors.read(getComputedStyle(root).outlineColor, 1);
    painted.cancel();
    return color;
  }

  /** @param {Element} camera */
  #backdropOf(camera) {
    const colors = [...findAll(this.profile.backdrop), ...lineage(camera)].map((node) => this.#tools.colors.read(getComputedStyle(node).backgroundColor, 1));
    return colors.find((color) => (color & 255) > 127) ?? this.#canvasColor();
  }

  /** Returns the key of an <iframe>, and where its content is on the board, if it shows. @param {Element} node */
  placeFrame(node) {
    const { x, y, width, height } = node.getBoundingClientRect();
    const scale = width / /** @type {HTMLElement} */ (node).offsetWidth;
    const shows = isShown(node) && width >= 8 && height >= 8;
    const subject = lineage(node).find((at) => at.matches(this.profile.elements)) ?? node;
    return { id: this.names.of(subject).id, shows, scale, corner: { x: x + node.clientLeft * scale, y: y + node.clientTop * scale } };
  }

  /**
   * Readies the page for a picture, and returns the part of it to capture.
   * @param {{view: Place, window: Place, scale: number, marks: Mark[]}} framing view and window are on the board
   */
  frame({ view, window: shown, scale, marks }) {
    this.restore();
    const [camera] = findAll(this.profile.camera);
    let zoom = innerWidth / shown.width;
    let [x, y] = [(view.x - shown.x) * zoom + scrollX, (view.y - shown.y) * zoom + scrollY];
    const inSight = () => x >= scrollX - 1 && y >= scrollY - 1 && x + view.width * zoom <= scrollX + innerWidth + 1 && y + view.height * zoom <= scrollY + innerHeight + 1;
    if (camera && this.corner && !inSight()) {
      const room = (parentOf(camera) ?? camera).getBoundingClientRect();
      zoom = Math.min((Math.min(room.right, innerWidth) - this.corner.x) / view.width, (Math.min(room.bottom, innerHeight) - this.corner.y) / view.height);
      const moved = override(camera, { transform: `scale(${zoom}) translate(${-view.x}px,${-view.y}px)`, transformOrigin: '0 0' });
      this.#undo.push(() => moved.cancel());
      [x, y] = [this.corner.x + scrollX, this.corner.y + scrollY];
    }
    if (marks.length) this.#mark(marks, x, y, zoom / scale);
    return { x, y, width: view.width * zoom, height: view.height * zoom, scale: scale / zoom, beyond: !inSight() };
  }

  /** @param {Mark[]} marks @param {number} x @param {number} y @param {number} scale */
  #mark(marks, x, y, scale) {
    const layer = Object.assign(document.createElement('div'), { popover: 'manual' });
    layer.style.cssText = `all:initial;position:absolute;left:${x}px;top:${y}px;transform:scale(${scale});transform-origin:0 0`;
    const badges = marks.map(drawBadge);
    for (const badge of badges) badge.style.fontFamily = 'sans-serif';
    const holder = layer.appendChild(document.createElement('span'));
    holder.attachShadow({ mode: 'closed' }).append(...marks.map(drawOutline).reverse(), ...badges);
    document.documentElement.appendChild(layer).showPopover();
    this.#undo.push(() => layer.remove());
  }

  /** Says which styles put one node over another. @param {{check: string, subject: number, other: number}} fault */
  explain({ check, subject, other }) {
    return explainCover(this.names.nodes[subject], this.names.nodes[other], check === 'click-blocked', (node) => this.names.of(node).id);
  }

  /** @param {{check: string, subject: number, other: number, declarations: string[] | null}} fault */
  remedies({ check, subject, other, declarations }) {
    const [node, second] = [this.names.nodes[subject], this.names.nodes[other]];
    /** @type {Record<string, () => Remedy[]>} */
    const ways = {
      'clipped': () => remediesForWords(node, second),
      'spills': () => remediesForWords(node, second),
      'overlap': () => [...remediesForWords(node, node), ...remediesForWords(second, second)],
      'covered': () => remediesForCover(node, second),
      'click-blocked': () => remediesForCover(node, second),
      'page-overflow': () => remediesForOverflow(node),
      'contrast': () => remediesForColor(node, declarations ?? []),
    };
    return (ways[check]?.() ?? []).map(({ node: at, css, pseudo = '' }) => ({ selector: this.names.selector(at) + pseudo, css }));
  }

  /** Tries a remedy, until restore. @param {{selector: string, css: string}} remedy */
  apply({ selector, css }) {
    this.restore();
    const steps = selector.split(' >>> ');
    /** @type {Document | ShadowRoot | null | undefined} */
    let root = document;
    for (const host of steps.slice(0, -1)) root = root?.querySelector(host)?.shadowRoot;
    if (root) this.#undo.push(adoptRules(root, `${steps.at(-1)}{${css.replaceAll(';', '!important;')}!important}`));
  }

  restore() {
    for (const undo of this.#undo.splice(0)) undo();
  }
}

/** Like turnOf, but a camera's shift counts too. @param {Element} node */
function cameraTurn(node) {
  const style = getComputedStyle(node);
  return turnOf(style) ?? (style.transform === 'none' ? null : new DOMMatrix(style.transform));
}

/** A node that is not laid out still says in its own style where it would be. @param {Element} node @returns {Box} */
function culledBox(node) {
  const { transform, left, top, width, height } = /** @type {HTMLElement} */ (node).style;
  const { e, f } = new DOMMatrix(transform.includes('%') ? '' : transform);
  return [e + (parseFloat(left) || 0), f + (parseFloat(top) || 0), parseFloat(width) || 1, parseFloat(height) || 1];
}
