/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child[]} children */
export const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * Makes a node. Strings become text nodes, so users' words are never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...present(children));
  return node;
}

/**
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {() => unknown} action a failure of which is shown to the person
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const node = h("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", () => attempt(action));
  return node;
}

/** @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(messageOf(error));
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} text */
export function toast(text) {
  const node = document.getElementById("v-toast");
  if (!node) return;
  node.textContent = text;
  node.hidden = false;
  clearTimeout(Number(node.dataset.timer));
  node.dataset.timer = String(setTimeout(() => (node.hidden = true), 5000));
}

/**
 * Makes nodes the children of parent, and leaves alone those in place, which so keep focus and typing.
 * @param {Element} parent
 * @param {Element[]} nodes
 */
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const node of nodes) {
    if (node === next) next = node.nextElementSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * Returns a function that keeps parent's children equal to a list of plain values, remaking only those that changed.
 * Focus stays on the control with the same data-focus.
 * @template T
 * @param {Element} parent
 * @param {(item: T) => Element} make
 * @returns {(items: T[]) => void}
 */
export function keptList(parent, make) {
  /** @type {Map<string, Element>} */
  let made = new Map();
  return (items) => {
    const focused = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-focus");
    made = new Map(items.map((item) => {
      const key = JSON.stringify(item);
      return [key, made.get(key) ?? make(item)];
    }));
    arrange(parent, [...made.values()]);
    const again = focused && parent.querySelector(`[data-focus="${CSS.escape(focused)}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  };
}

/**
 * @param {HTMLElement} node
 * @param {import("./types.js").Rect} rect
 */
export function place(node, { x, y, width, height }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return node;
}

/** @param {string} iso */
export function time(iso) {
  const date = new Date(iso);
  const today = date.toDateString() === new Date().toDateString();
  const text = date.toLocaleString([], { hour: "numeric", minute: "2-digit", ...(today ? {} : { month: "short", day: "numeric" }) });
  return h("time", { datetime: iso, title: date.toLocaleString(), class: "v-quiet" }, text);
}
