import { openDialog } from "./dialog.js";
import { attempt, byId, h } from "./dom.js";
/** @import {Point, Viewer} from "./types.js" */
/** @typedef {{keys: string[], label: string, does: string, anywhere?: boolean, run(event: KeyboardEvent): unknown, when?(): unknown}} Binding */

/** @type {Record<string, Point>} */
export const arrows = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/**
 * Binds the keys, and returns a function that lists them. Those with no modifier act only while the board has focus.
 * @param {Viewer} viewer
 * @param {Binding[]} first are tried before the viewer's own
 */
export function watchKeys({ camera, stage, choice }, first) {
  const step = (/** @type {number} */ by) => {
    const ids = [...stage.pieces.keys()], at = ids.indexOf(choice.now.element ?? "");
    const id = ids.at((Math.max(at, by > 0 ? -1 : 0) + by) % ids.length), node = stage.element(id);
    if (!node) return;
    choice.set({ element: id });
    camera.reveal(camera.boxOf(node));
    byId("v-spoken").textContent = `${id}: ${node.textContent.slice(0, 200)}`;
  };
  const list = () => openDialog("Keyboard shortcuts", h("dl", { class: "v-keys" },
    ...[...own, ...first].flatMap(({ label, does }) => [h("dt", {}, does), h("dd", {}, h("kbd", {}, label))])));
  /** @type {Binding[]} */
  const own = [
    { keys: Object.keys(arrows), label: "Arrows", does: "Pan", run: ({ key }) => camera.pan({ x: -80 * arrows[key].x, y: -80 * arrows[key].y }) },
    { keys: ["+", "=", "-"], label: "+ −", does: "Zoom", run: ({ key }) => camera.zoom(key === "-" ? 0.8 : 1.25) },
    { keys: ["f"], label: "F", does: "Fit the board", run: () => camera.fit() },
    { keys: ["0"], label: "0", does: "Actual size", run: () => camera.actualSize() },
    { keys: ["]", "["], label: "] [", does: "Select the next or previous element", run: ({ key }) => step(key === "]" ? 1 : -1) },
    { keys: ["Escape"], label: "Esc", does: "Select nothing", anywhere: true, run: () => choice.set({}) },
    { keys: ["?"], label: "?", does: "List these keys", run: list },
  ];
  addEventListener("keydown", (event) => {
    if (!(event.target instanceof Element) || event.target.closest("textarea, input, select, dialog")) return;
    const onBoard = event.target === document.body || event.target.id === "v-canvas";
    const command = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const name = (command ? "Ctrl+" : "") + (event.key.length === 1 ? event.key.toLowerCase() : event.key);
    const binding = [...first, ...own].find((b) => b.keys.includes(name) && (onBoard || b.anywhere) && (!b.when || b.when()));
    if (!binding) return;
    event.preventDefault();
    attempt(() => binding.run(event));
  });
  return list;
}
