const KEY_ATTRIBUTE = 'data-boardshot-key';

/** Names nodes, the same way from look to look: by the profile's id, else their own, else a short selector. */
class Names {
  /** @type {Element[]} by key */
  nodes = [];
  /** @type {Map<Element, {key: number, id: string, named: boolean}>} */
  #known = new Map();
  #taken = new Set(['html']);
  /** @type {Map<ParentNode, Map<string, number>>} */
  #counts = new Map();
  /** @type {Map<Element, string>} */
  #selectors = new Map();

  /** @param {Profile} profile @param {number} serial tells this document's keys from those of other frames */
  constructor(profile, serial) {
    this.profile = profile;
    this.serial = serial;
  }

  /** @param {Element} node */
  of(node) {
    let entry = this.#known.get(node);
    if (entry) return entry;
    const own = (node.matches(this.profile.elements) && node.getAttribute(this.profile.id)) || node.getAttribute('id');
    const named = Boolean(own) && !this.#taken.has(String(own));
    let id = node === document.documentElement ? 'html' : named ? String(own) : this.selector(node);
    for (let copy = 2; node !== document.documentElement && this.#taken.has(id); copy++) id = `${this.selector(node)} (${copy})`;
    this.#taken.add(id);
    this.#known.set(node, (entry = { key: this.nodes.push(node) - 1, id, named }));
    node.setAttribute(KEY_ATTRIBUTE, `${this.serial}.${entry.key}`); // by which the browser's paint order is matched to it
    return entry;
  }

  /** Finds the node within its own root; ">>>" leads into a shadow root. @param {Element} node @returns {string} */
  selector(node) {
    let selector = this.#selectors.get(node);
    if (!selector) {
      const root = /** @type {Document | ShadowRoot} */ (node.getRootNode());
      selector = this.#within(node, root);
      if (root instanceof ShadowRoot && !selector.includes(' >>> ')) selector = `${this.selector(root.host)} >>> ${selector}`;
      this.#selectors.set(node, selector);
    }
    return selector;
  }

  /** @param {Element} node @param {Document | ShadowRoot} root */
  #within(node, root) {
    const tokens = this.#tokens(node);
    const alone = (/** @type {ParentNode} */ scope) => tokens.find((token) => this.#count(scope).get(token) === 1);
    const unique = alone(root);
    if (unique) return unique;
    const parent = node.parentElement;
    if (parent && alone(parent)) {
      let scope = parent;
      while (!scope.getAttribute('id') && scope.parentElement && alone(scope.parentElement)) scope = scope.parentElement;
      return `${this.selector(scope)} ${alone(scope)}`;
    }
    let place = 1;
    for (let before = node.previousElementSibling; before; before = before.previousElementSibling) place++;
    return `${parent ? this.selector(parent) + ' > ' : ''}${CSS.escape(node.localName)}:nth-child(${place})`;
  }

  /** Returns simple selectors that match the node, the most telling first. @param {Element} node */
  #tokens(node) {
    const tag = CSS.escape(node.localName);
    const mark = node.matches(this.profile.elements) && node.getAttribute(this.profile.id);
    const id = node.getAttribute('id');
    return [
      ...(mark ? [`[${this.profile.id}="${mark.replace(/["\\\n]/g, (sign) => CSS.escape(sign))}"]`] : []),
      ...(id ? [`#${CSS.escape(id)}`] : []),
      ...Array.from(node.classList).filter((name) => /^[a-z][\w-]*$/i.test(name)).map((name) => `${tag}.${name}`),
      tag,
    ];
  }

  /** One pass over a scope serves all of its nodes, where a query for each would take quadratic time. @param {ParentNode} scope */
  #count(scope) {
    let counts = this.#counts.get(scope);
    if (!counts) {
      this.#counts.set(scope, (counts = new Map()));
      for (const node of scope.querySelectorAll('*')) for (const token of this.#tokens(node)) counts.set(token, (counts.get(token) ?? 0) + 1);
    }
    return counts;
  }
}

/** @param {Element} node */
function sourceOf(node) {
  const marked = lineage(node).find((at) => at.hasAttribute('data-source-file'));
  return marked && { file: String(marked.getAttribute('data-source-file')), line: parseInt(marked.getAttribute('data-source-line') ?? '') || undefined };
}
