import { keepDrawn } from "./choice.js";
import { attempt, byId, h, place } from "./dom.js";
import { Edits } from "./edits.js";
import { center } from "./geometry.js";
import { elementAt } from "./gestures.js";
import { tool } from "./icons.js";
import { arrows } from "./keys.js";
import { startMoving } from "./moving.js";
import { retype } from "./typing.js";
/** @import {Op, Viewer} from "./types.js" */
/** @import {Drag} from "./gestures.js" */

const blanks = {
  sticky: { width: 180, height: 140, text: "New sticky", fontSize: 18 },
  text: { width: 240, text: "New text", fontSize: 24 },
  shape: { width: 180, height: 90, text: "New shape", fontSize: 18 },
};
// A run of arrow keys is one edit.
const nudgePause = 300;

/**
 * Adds the controls of an edit link, and returns what the rest of the page needs of them.
 * @param {Viewer} viewer
 */
export function startEditing(viewer) {
  const { stage, camera, choice } = viewer, edits = new Edits(viewer);
  const selected = () => (stage.element(choice.now.element) ? choice.now.element ?? "" : "");
  const editText = () => retype(viewer, edits, selected());
  const remove = () => {
    const id = selected();
    byId("v-canvas").focus();
    return edits.apply((elements) => [...elements.values()]
      .filter((e) => String(e.id) === id || (e.type === "connector" && (e.from === id || e.to === id)))
      .map((e) => ({ op: "remove", id: String(e.id) })));
  };
  const add = async (/** @type {keyof typeof blanks} */ type) => {
    const id = `${type}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
    const at = camera.toBoard(center(camera.room())), blank = blanks[type];
    await edits.apply((elements) => {
      const z = [...elements.values()].reduce((top, element) => Math.max(top, Number(element.z) || 0), 0);
      return [{ op: "add", element: { id, type, x: Math.round(at.x - blank.width / 2), y: Math.round(at.y - 40), ...blank, ...(z ? { z } : {}) } }];
    });
    choice.set({ element: id });
    await editText();
  };

  const onSelection = [tool("pencil", "Edit text", editText), tool("trash", "Delete", remove)];
  const undo = tool("undo", "Undo", () => edits.undo()), redo = tool("redo", "Redo", () => edits.redo());
  byId("v-edit").append(
    tool("sticky", "Add sticky", () => add("sticky")), tool("text", "Add text", () => add("text")), tool("shape", "Add shape", () => add("shape")),
    h("span", { class: "v-rule" }), ...onSelection, h("span", { class: "v-rule" }), undo, redo);
  byId("v-selection").append(...["-1 -1", "1 -1", "-1 1", "1 1"].map((corner) => h("span", { class: "v-handle", "data-corner": corner })));
  const enable = () => {
    for (const control of onSelection) control.disabled = !selected();
    undo.disabled = edits.undoable.length === 0;
    redo.disabled = edits.redoable.length === 0;
  };
  keepDrawn(viewer, enable);
  edits.addEventListener("change", enable);
  byId("v-canvas").addEventListener("dblclick", () => selected() && attempt(editText));
  outlineHovered(viewer);
  // Read ahead, so that the first keystroke after opening a text is not lost to a wait.
  choice.addEventListener("change", () => selected() && edits.read().catch(() => {}));

  /** @type {import("./keys.js").Binding[]} */
  const keys = [
    { keys: Object.keys(arrows), label: "Arrows", does: "Move the selection; with Shift by 10, with Alt resize it", when: selected, run: nudger(viewer, edits) },
    { keys: ["Enter", "F2"], label: "Enter", does: "Edit its text", when: selected, run: editText },
    { keys: ["Delete", "Backspace"], label: "Delete", does: "Delete it", when: selected, run: remove },
    { keys: ["n"], label: "N", does: "Add a sticky", run: () => add("sticky") },
    { keys: ["Ctrl+z"], label: "Ctrl Z", does: "Undo; with Shift, redo", anywhere: true, run: (event) => (event.shiftKey ? edits.redo() : edits.undo()) },
  ];

  const grab = (/** @type {PointerEvent} */ press) => {
    const corner = press.target instanceof HTMLElement && press.target.dataset.corner;
    if (corner) {
      const [x, y] = corner.split(" ").map(Number);
      return startMoving(viewer, edits, selected(), { x, y });
    }
    const id = elementAt(press.target);
    // A finger pans, unless it is on what was tapped before.
    if (!id || (press.pointerType === "touch" && id !== selected())) return undefined;
    choice.set({ element: id });
    return startMoving(viewer, edits, id);
  };
  const applyFix = (/** @type {Op[]} */ ops, /** @type {number} */ version) => edits.apply(() => ops, { version });
  return { keys, grab, applyFix };
}

/**
 * Shows which element a press of the mouse would take.
 * @param {Viewer} viewer
 */
function outlineHovered({ stage, camera, live }) {
  const canvas = byId("v-canvas"), outline = byId("v-hover"), hide = () => (outline.hidden = true);
  canvas.addEventListener("pointerover", (event) => {
    const node = event.pointerType === "mouse" && !event.buttons ? stage.element(elementAt(event.target)) : undefined;
    outline.hidden = !node;
    if (node) place(outline, camera.boxOf(node));
  });
  canvas.addEventListener("pointerdown", hide);
  canvas.addEventListener("pointerleave", hide);
  canvas.addEventListener("keydown", hide);
  live.addEventListener("stage", hide);
}

/**
 * @param {Viewer} viewer
 * @param {Edits} edits
 * @returns {(event: KeyboardEvent) => void}
 */
function nudger(viewer, edits) {
  /** @type {{drag?: Drag, resizes: boolean, x: number, y: number} | undefined} */
  let run;
  let timer = 0;
  const finish = () => {
    run?.drag?.end();
    run = undefined;
  };
  viewer.choice.addEventListener("change", finish);
  addEventListener("keydown", ({ key }) => key in arrows || key === "Shift" || finish(), { capture: true });
  return ({ key, altKey, shiftKey }) => {
    if (run?.resizes !== altKey) finish();
    run ??= { drag: startMoving(viewer, edits, viewer.choice.now.element ?? "", altKey ? { x: 1, y: 1 } : undefined), resizes: altKey, x: 0, y: 0 };
    run.x += arrows[key].x * (shiftKey ? 10 : 1);
    run.y += arrows[key].y * (shiftKey ? 10 : 1);
    run.drag?.move({ x: run.x, y: run.y });
    clearTimeout(timer);
    timer = setTimeout(finish, nudgePause);
  };
}
