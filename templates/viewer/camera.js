import { byId } from "./dom.js";
import { center, union } from "./geometry.js";
/** @import {Point, Rect} from "./types.js" */

const maxScale = 8;
const flightTime = 420;
const restAfter = 160;
const dotPitch = 24; // as in canvas.css

/** Maps the board to the screen: screen = board × scale + (x, y). Sends "move" at each change and "rest" after the last. */
export class Camera extends EventTarget {
  x = 0;
  y = 0;
  scale = 1;
  /** Until the person moves the view, it keeps the whole stage in sight. */
  fitted = true;
  #stage;
  #flight = 0;
  #rest = 0;
  #dots = { x: 0, y: 0 };

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    super();
    this.#stage = stage;
  }

  /** Returns the part of the screen that no control covers. */
  room() {
    const panel = byId("v-panel").getBoundingClientRect(), top = 68;
    const width = panel.left > 0 && panel.height > 100 ? panel.left : innerWidth;
    const bottom = byId("v-dock").getBoundingClientRect().top;
    const side = width < 600 ? 22 : 36;
    return { x: side, y: top, width: Math.max(width - 2 * side, 40), height: Math.max(bottom - top - 12, 40) };
  }

  /** @param {Point} point on the screen */
  toBoard({ x, y }) {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  /**
   * Returns where a node or range on the canvas is, in board pixels.
   * @param {Element | Range} node
   */
  boxOf(node) {
    const box = node.getBoundingClientRect();
    return { ...this.toBoard(box), width: box.width / this.scale, height: box.height / this.scale };
  }

  /**
   * Returns the box around a node and its words, also those that are cut off.
   * @param {Element} node
   */
  reachOf(node) {
    const range = new Range(), boxes = [this.boxOf(node)];
    for (const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT); texts.nextNode();) {
      range.selectNode(texts.currentNode);
      const box = this.boxOf(range);
      if (box.width) boxes.push(box);
    }
    return union(boxes);
  }

  /** @param {Point} by in screen pixels */
  pan(by) {
    this.#take();
    this.#dots = { x: (this.#dots.x + by.x) % dotPitch, y: (this.#dots.y + by.y) % dotPitch };
    byId("v-dots").style.transform = `translate(${Math.round(this.#dots.x)}px,${Math.round(this.#dots.y)}px)`;
    this.#set(this.x + by.x, this.y + by.y, this.scale);
  }

  /**
   * @param {number} factor
   * @param {Point} about the screen point that stays
   */
  zoom(factor, about = center(this.room())) {
    this.#take();
    const least = Math.min(0.1, this.#scaleFor(this.#stage.rect) / 2, this.scale);
    const scale = Math.min(Math.max(this.scale * factor, least), maxScale), at = this.toBoard(about);
    this.#set(about.x - at.x * scale, about.y - at.y * scale, scale);
  }

  actualSize() {
    this.#fly(this.toBoard(center(this.room())), 1, true);
  }

  fit(animate = true) {
    this.#fly(center(this.#stage.rect), Math.min(this.#scaleFor(this.#stage.rect), 1), animate);
    this.fitted = true;
  }

  /** @param {Rect} rect */
  flyTo(rect) {
    this.#fly(center(rect), Math.min(this.#scaleFor(rect) * 0.85, 1.5), true);
  }

  /**
   * Brings rect into sight if it is not, with no closer zoom.
   * @param {Rect} rect
   */
  reveal(rect) {
    const room = this.room(), from = this.toBoard(room), to = this.toBoard({ x: room.x + room.width, y: room.y + room.height });
    if (rect.x >= from.x && rect.y >= from.y && rect.x + rect.width <= to.x && rect.y + rect.height <= to.y) return;
    this.#fly(center(rect), Math.min(this.#scaleFor(rect), this.scale), true);
  }

  /** Places the stage, which must be done again whenever its rectangle changes. */
  draw() {
    // On whole device pixels the stage is drawn exactly as in the agent's picture.
    const snap = (/** @type {number} */ length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
    const { rect } = this.#stage, { scale } = this;
    const left = snap(this.x + rect.x * scale), top = snap(this.y + rect.y * scale);
    byId("v-world").style.transform = `translate(${left}px,${top}px) scale(${scale})`;
    byId("v-overlay").style.transform = `translate(${left - rect.x * scale}px,${top - rect.y * scale}px) scale(${scale})`;
  }

  /** @param {Rect} rect */
  #scaleFor(rect) {
    const room = this.room();
    return Math.min(room.width / rect.width, room.height / rect.height);
  }

  #take() {
    cancelAnimationFrame(this.#flight);
    this.fitted = false;
  }

  /**
   * @param {Point} target the board point that ends in the middle
   * @param {number} scale
   * @param {boolean} animate
   */
  #fly(target, scale, animate) {
    this.#take();
    const middle = center(this.room()), from = this.toBoard(middle), span = 1 / this.scale, start = performance.now();
    const instant = !animate || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const step = () => {
      const part = instant ? 1 : Math.min((performance.now() - start) / flightTime, 1), eased = 1 - (1 - part) ** 3;
      const mix = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * eased;
      const now = part === 1 ? scale : 1 / mix(span, 1 / scale);
      this.#set(middle.x - mix(from.x, target.x) * now, middle.y - mix(from.y, target.y) * now, now);
      if (part < 1) this.#flight = requestAnimationFrame(step);
    };
    step();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  #set(x, y, scale) {
    Object.assign(this, { x, y, scale });
    // While it moves the stage is one texture. At rest it is drawn afresh, so that it is sharp.
    const canvas = byId("v-canvas");
    canvas.classList.add("v-moving");
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => {
      canvas.classList.remove("v-moving");
      this.dispatchEvent(new Event("rest"));
    }, restAfter);
    this.draw();
    this.dispatchEvent(new Event("move"));
  }
}
