import { byId, h, place } from "./dom.js";
import { grow, meet, union } from "./geometry.js";
import { likeness } from "./stage.js";
/** @import {Drawing, Op, Rect, Viewer} from "./types.js" */

const size = { width: 300, height: 150 };
const maxNeighbours = 150;
const textStyles = ["color", "direction", "font-family", "font-feature-settings", "font-size", "font-stretch", "font-style", "font-variant",
  "font-variation-settings", "font-weight", "hyphens", "letter-spacing", "overflow-wrap", "text-align", "text-transform", "word-break", "word-spacing"];

/**
 * Has the server draw the board with a fix applied.
 * Returns a miniature of that, and outlines for the canvas of where the changed elements end up.
 * @param {Viewer} viewer
 * @param {Op[]} ops
 * @param {Rect} fault
 */
export async function previewFix({ api, stage, camera }, ops, fault) {
  /** @type {Drawing} */
  const drawing = await api.call("POST", "/previews", { version: stage.version, ops });
  const touched = new Set(ops.map((op) => (op.op === "add" ? op.element.id : op.id)));
  const pieces = drawing.pieces.flatMap((piece) => {
    const node = stage.nodeFor(piece);
    return node ? [{ id: piece.id, node, fresh: node.isConnected ? undefined : likeness(node) }] : [];
  });

  const bench = stage.blank();
  for (const { fresh } of pieces) if (fresh) bench.plane.append(fresh.copy);
  byId("v-ghosts").append(bench.stage);
  const placed = pieces.map((piece) => ({ ...piece, box: camera.boxOf(piece.fresh?.element ?? stage.element(piece.id) ?? piece.node) }));
  bench.stage.remove();

  const targets = placed.filter(({ id }) => touched.has(id)).map(({ box }) => box);
  const view = grow(union([fault, ...targets]), 20);
  const scale = Math.min(size.width / view.width, size.height / view.height, 1);
  const seen = grow(view, Math.max(size.width / scale - view.width, 0) / 2);
  const small = stage.blank();
  let room = maxNeighbours;
  for (const { id, node, fresh, box } of placed) {
    if (touched.has(id) || (meet(box, seen) && room-- > 0)) small.plane.append((fresh ?? likeness(node)).copy);
  }
  small.stage.style.cssText += `;left:50%;top:0;transform-origin:0 0;transform:scale(${scale}) translate(${-view.x - view.width / 2}px,${-view.y}px)`;
  const paper = getComputedStyle(stage.node).backgroundColor;
  const miniature = h("div", { class: "v-miniature", style: `height:${Math.ceil(view.height * scale)}px;background:${paper}` });
  // In a shadow tree, the panel's styles cannot reach the copies.
  miniature.attachShadow({ mode: "closed" }).append(
    byId("v-board-styles").cloneNode(true), h("div", { style: `all:initial;${inheritedByStage()}`, lang: "", inert: true }, small.stage));
  return { miniature, outlines: h("div", {}, ...targets.map((box) => place(h("div", { class: "v-target" }), box))) };
}

/** Returns the text styles that a theme hands down from the page's root, and that the panel would override. */
function inheritedByStage() {
  const style = getComputedStyle(byId("v-ghosts")), probe = byId("v-ghosts").appendChild(h("div", { style: "font-size:100px" }));
  // A line height is read as pixels even when it is a ratio, which shows only at another font size.
  const scaled = getComputedStyle(probe).lineHeight, lineHeight = scaled === style.lineHeight ? scaled : parseFloat(scaled) / 100;
  probe.remove();
  return [...textStyles.map((name) => `${name}:${style.getPropertyValue(name)}`), `line-height:${lineHeight}`].join(";");
}
