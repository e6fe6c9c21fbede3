/**
 * @typedef {{key: number, html?: string, insteadOf?: number, measure?: boolean, detail?: boolean}} Wanted
 * @typedef {{x: number, y: number, width: number, height: number}} Place
 * @typedef {{box: Place, badge: Place, label: string, color: string}} Mark
 */

/** Waits for the empty stage, and refuses any other page, so that an error page is never taken for a board. */
async function openStage() {
  if (document.readyState !== 'complete') await new Promise((loaded) => addEventListener('load', loaded));
  const plane = document.querySelector('.stage > .plane');
  const links = Array.from(document.querySelectorAll('link'));
  const themed = links.filter(({ href }) => href.includes('/static/theme/'));
  const unstyled = links.some((link) => !(themed.includes(link) ? link.sheet : link.sheet?.cssRules.length));
  if (!(plane instanceof HTMLElement) || unstyled) throw new Error('the stage or its stylesheets did not load');
  return new Stage(plane, new Theme(themed.flatMap(({ sheet }) => sheet ?? [])));
}

/** The board on show, and beside it a bench where other nodes are laid out unseen. */
class Stage {
  /** @type {Map<number, Element>} */
  #nodes = new Map();
  #tools = freshTools();
  #marks = document.body.appendChild(document.createElement('div'));
  #background = 0;
  /** The transforms of the plane and the stage. Read back from a style, they would be rounded to six digits. */
  #framing = ['', ''];

  /** @param {HTMLElement} plane @param {Theme} theme */
  constructor(plane, theme) {
    this.theme = theme;
    this.#marks.style.all = 'initial';
    this.plane = plane;
    this.stage = /** @type {HTMLElement} */ (plane.parentElement);
    this.stage.style.cssText = 'position:fixed;inset:0;width:auto;height:auto;contain:strict';
    this.benchStage = /** @type {HTMLElement} */ (document.body.appendChild(this.stage.cloneNode(true)));
    this.benchStage.style.cssText += ';opacity:0;z-index:-1';
    // Out of sight. Over a plain colour Chromium would split the board into layers, which it tiles differently from look to look.
    this.stage.style.boxShadow = '1px 0 #000';
    this.bench = /** @type {HTMLElement} */ (this.benchStage.firstElementChild);
    this.bench.style.transform = 'translate(0)';
  }

  /** @param {{setting?: {class: string, style: string}, order: number[] | null, nodes: Wanted[]}} survey */
  async survey({ setting, order, nodes }) {
    if (setting) {
      this.#arrange([], new Map());
      this.stage.style.opacity = '0'; // until it is framed, painting it would be wasted
      this.#tools = freshTools(this.#tools.ink.drawn);
      this.stage.className = this.benchStage.className = setting.class;
      document.body.style.cssText = setting.style;
      this.stage.style.background = '';
      const backdrops = [document.documentElement, document.body, this.stage];
      this.#background = await this.#tools.rasters.backgrounds.mean(backdrops, this.#tools.colors);
      // A clear stage takes its page's backdrop, as in the viewer: on a clear layer, edges would be smoothed differently.
      const shown = backdrops.map((node) => getComputedStyle(node))
        .findLast((style) => style.backgroundImage !== 'none' || style.backgroundColor !== 'rgba(0, 0, 0, 0)');
      this.stage.style.background = shown?.background ?? '#fff';
    }
    const made = parseNodes(nodes.filter(({ key }) => !this.#nodes.has(key)));
    if (order) this.#arrange(order, made);
    for (const [key, node] of made) if (!this.#nodes.has(key)) this.bench.append(node);
    try {
      if (made.size) await settle([...made.values()], this.plane);
      const wanted = nodes.filter(({ measure }) => measure);
      const subjects = wanted.map(({ key, detail = false }) => ({ root: /** @type {Element} */ (made.get(key) ?? this.#nodes.get(key)), detail }));
      const items = wanted.some(({ insteadOf }) => insteadOf) ? await this.#measureInPlace(subjects, wanted) : this.#measure(subjects);
      const placed = order !== null && this.theme.dependsOnPlace([...this.#nodes.values()]);
      return { background: this.#background, placed, items, shapes: this.#tools.ink.drain(), rasters: await this.#tools.rasters.drain() };
    } finally {
      this.bench.replaceChildren();
    }
  }

  /** @param {{root: Element, detail: boolean}[]} subjects */
  #measure(subjects) {
    const tools = { ...this.#tools, pseudos: this.theme.hasPseudos, lostFonts: new LostFonts(this.theme.importFailed) };
    const measure = () => measureAll(subjects, tools);
    return subjects.some(({ root }) => root.parentNode === this.plane) ? this.#under('translate(0)', measure) : measure();
  }

  /**
   * Measures one node at a time, each in the place of the one that it would replace.
   * @param {{root: Element, detail: boolean}[]} subjects @param {Wanted[]} wanted
   */
  async #measureInPlace(subjects, wanted) {
    const items = [];
    for (const [i, subject] of subjects.entries()) {
      const standing = this.#nodes.get(wanted[i].insteadOf ?? 0);
      standing?.replaceWith(subject.root);
      await settle([], this.plane);
      items.push(...this.#measure([subject]));
      if (standing) subject.root.replaceWith(standing);
    }
    return items;
  }

  /** @param {number[]} order @param {Map<number, Element>} made */
  #arrange(order, made) {
    const next = new Map(order.map((key) => [key, /** @type {Element} */ (this.#nodes.get(key) ?? made.get(key))]));
    for (const [key, node] of this.#nodes) if (!next.has(key)) node.remove();
    let cursor = this.plane.firstChild;
    for (const node of next.values()) {
      if (node === cursor) cursor = cursor.nextSibling;
      else this.plane.insertBefore(node, cursor);
    }
    this.#nodes = next;
  }

  /** @template T @param {string} camera @param {() => T} work */
  #under(camera, work) {
    [this.plane.style.transform, this.stage.style.transform] = [camera, 'translateZ(0)'];
    try {
      return work();
    } finally {
      [this.plane.style.transform, this.stage.style.transform] = this.#framing;
    }
  }

  /**
   * The stage is a layer of the picture's size, so it is rastered in the same tiles whichever part of it is in the window.
   * @param {{camera: string, marks: Mark[], place: Place}} framing
   */
  frame({ camera, marks, place: { x, y, width, height } }) {
    Object.assign(this.stage.style, { width: `${width}px`, height: `${height}px`, opacity: '' });
    this.#framing = [camera, `translate3d(${x}px,${y}px,0)`];
    [this.plane.style.transform, this.stage.style.transform] = this.#framing;
    // The first mark is the worst, so it lies on top; and no outline runs through a number.
    this.#marks.replaceChildren(...marks.map(drawOutline).reverse(), ...marks.map(drawBadge));
    return marks.length ? settle([], this.#marks) : null;
  }

  /** @param {{x: number, y: number}} point */
  hit({ x, y }) {
    this.#marks.replaceChildren();
    // The hit test covers a whole pixel, so the point is magnified until that no longer matters.
    const hits = this.#under(`scale(16) translate(${-x}px,${-y}px)`, () => document.elementsFromPoint(0, 0));
    const keys = new Map(Array.from(this.#nodes, ([key, node]) => [node, key]));
    return [...new Set(hits.flatMap((node) => keys.get(/** @type {Element} */ (node.closest('.plane > *'))) ?? []))];
  }
}

/** @param {Ink["drawn"]} [drawn] @returns {Tools} */
function freshTools(drawn) {
  return { colors: new Colors(), ink: new Ink(drawn), rasters: new Rasters() };
}

/** @param {Wanted[]} nodes */
function parseNodes(nodes) {
  const holder = document.createElement('div');
  holder.innerHTML = nodes.map(({ html }) => html).join('');
  const roots = Array.from(holder.children);
  if (roots.length !== nodes.length) throw new Error('each element must be drawn as exactly one node');
  return new Map(nodes.map(({ key }, i) => [key, roots[i]]));
}

/** Waits for pictures and fonts: text that is measured before its font has come hides its own clipping. */
async function settle(/** @type {Element[]} */ roots, /** @type {Element} */ anyNode) {
  const loading = roots.flatMap((root) => Array.from(root.getElementsByTagName('img'))).filter((image) => !image.complete);
  await Promise.all(loading.map((image) => new Promise((done) => {
    image.addEventListener('load', done);
    image.addEventListener('error', done);
  })));
  anyNode.getBoundingClientRect(); // only layout asks for fonts
  while (document.fonts.status === 'loading') {
    await Promise.allSettled(Array.from(document.fonts).filter(({ status }) => status === 'loading').map(({ loaded }) => loaded));
    anyNode.getBoundingClientRect();
    if (!Array.from(document.fonts).some(({ status }) => status === 'loading')) break;
  }
  // A theme's font that fails is a finding on the words that lack it.
  const failed = Array.from(document.fonts).find(({ status, family }) => status === 'error' && /^"?Board (Sans|Serif|Mono)"?$/.test(family));
  if (failed) throw new Error(`the font ${failed.family} did not load`);
}

/** @param {Mark} mark */
function drawOutline({ box, color }) {
  return overlay(box, `border-radius:3px;box-shadow:0 0 0 2px ${color},0 0 0 3px #fff`);
}

/** @param {Mark} mark */
function drawBadge({ badge, label, color }) {
  const node = overlay(badge, `border-radius:50%;background:${color};box-shadow:0 0 0 1.5px #fff;color:#fff;text-align:center;` +
    `font:700 ${label.length > 2 ? 10 : 14}px/${badge.height}px "Board Sans"`);
  node.textContent = label;
  return node;
}

/** @param {Place} place @param {string} style */
function overlay({ x, y, width, height }, style) {
  const node = document.createElement('div');
  node.style.cssText = `all:initial;position:fixed;left:${x}px;top:${y}px;width:${width}px;height:${height}px;${style}`;
  return node;
}
