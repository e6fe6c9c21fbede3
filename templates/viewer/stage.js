import { arrange, byId } from "./dom.js";
/** @import {Drawing, Piece, Rect} from "./types.js" */

/** @param {Element} piece a child of the plane: the element, or the wrappers through which frames cut it */
export const elementIn = (piece) => /** @type {HTMLElement} */ (piece.matches("[data-element]") ? piece : piece.querySelector("[data-element]"));

/** The server's HTML of the board. Nothing here draws: it only swaps the pieces that changed. */
export class Stage {
  node = byId("v-stage");
  plane = /** @type {HTMLElement} */ (this.node.firstElementChild);
  version = Number(document.body.dataset.version);
  /** @type {Rect} */
  rect;
  /** @type {Map<string, {key: string, node: Element}>} by element id, in paint order */
  pieces;

  constructor() {
    const [x, y, width, height] = String(this.node.dataset.rect).split(" ").map(Number);
    this.rect = { x, y, width, height };
    /** @type {Piece[]} */
    const keys = JSON.parse(String(this.node.dataset.keys)) ?? [];
    const nodes = [...this.plane.children];
    this.pieces = new Map(keys.map(({ id, key }, i) => [id, { key, node: nodes[i] }]));
    // Behind a clear stage the render route shows its page, which here the desk hides.
    const page = [document.body, document.documentElement].map((node) => getComputedStyle(node))
      .find((style) => style.backgroundImage !== "none" || style.backgroundColor !== "rgba(0, 0, 0, 0)");
    byId("v-canvas").style.setProperty("--v-paper", page?.background ?? "#fff");
  }

  /** @param {string | undefined} id */
  element(id) {
    const piece = id === undefined ? undefined : this.pieces.get(id);
    return piece && elementIn(piece.node);
  }

  /**
   * Returns the node on stage if the piece is unchanged, else a new one, or null if its HTML is lacking.
   * @param {Piece} piece
   */
  nodeFor({ id, key, html }) {
    const kept = this.pieces.get(id);
    if (kept?.key === key) return kept.node;
    const parser = document.createElement("template");
    parser.innerHTML = html ?? ""; // the server's templates escaped it
    return parser.content.firstElementChild;
  }

  /**
   * @param {Drawing} drawing
   * @returns {boolean} false, with nothing changed, if a piece's HTML is lacking
   */
  show(drawing) {
    /** @type {Stage["pieces"]} */
    const pieces = new Map();
    for (const piece of drawing.pieces) {
      const node = this.nodeFor(piece);
      if (!node) return false;
      pieces.set(piece.id, { key: piece.key, node });
    }
    arrange(this.plane, [...pieces.values()].map((piece) => piece.node));
    this.pieces = pieces;
    this.version = drawing.version;
    this.rect = drawing.stage;
    this.node.className = drawing.backdrop.class;
    this.node.style.cssText = drawing.stageStyle;
    this.plane.style.cssText = drawing.planeStyle;
    const world = byId("v-world");
    world.style.cssText = `transform:${world.style.transform};${drawing.backdrop.style}`;
    return true;
  }

  /** Returns an empty, see-through stage in board coordinates, on which copies of pieces look as they do here. */
  blank() {
    const stage = document.createElement("div"), plane = document.createElement("div");
    stage.className = this.node.className;
    stage.style.cssText = `${byId("v-world").style.cssText};transform:none;position:absolute;overflow:visible;background:none`;
    plane.className = this.plane.className;
    stage.append(plane);
    return { stage, plane };
  }
}

/**
 * Returns a copy that cannot be mistaken for the element itself.
 * @param {Element} node
 */
export function likeness(node) {
  const copy = /** @type {HTMLElement} */ (node.cloneNode(true));
  const element = elementIn(copy);
  element.setAttribute("data-element", ""); // a theme may style by the attribute
  return { copy, element };
}
