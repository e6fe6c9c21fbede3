import { keepDrawn } from "./choice.js";
import { button, byId, h, keptList, place } from "./dom.js";
import { icon } from "./icons.js";
/** @import {Rect, Viewer} from "./types.js" */
/** @typedef {{id: string, kind: string, box: Rect, number: number, chosen: boolean, shift: number, words?: string, speaks?: boolean}} Mark */

// Resizing more marks than this at every frame would make zooming stutter, so they wait for the camera's rest.
const fewMarks = 60;
// More numbers than this would bury the board. The rest are only outlined until they are chosen.
const maxBadges = 50;

/**
 * Draws the findings' outlines, the notes' pins and the selection, in board coordinates above the stage.
 * @param {Viewer} viewer
 */
export function showMarks(viewer) {
  const { live, stage, camera, choice } = viewer;
  const layer = byId("v-marks"), selection = byId("v-selection");
  const draw = keptList(layer, (/** @type {Mark} */ { id, kind, box, number, chosen, shift, words, speaks }) => {
    const isNote = kind === "note";
    // The panel has the same choices in the tab order.
    const handle = (isNote || chosen || number <= maxBadges) && button(
      { class: isNote ? "v-pin" : "v-badge", tabindex: -1, "aria-label": `${isNote ? "Note" : "Finding"} ${number}`, style: `--v-shift:${shift}`,
        "data-words": words, "data-speaks": speaks },
      () => choice.set(isNote ? { note: id } : { finding: id }), isNote ? icon("bubble") : String(number));
    return place(h("div", { class: "v-mark", "data-kind": kind, "data-chosen": chosen }, handle), box);
  });

  const atFirst = choice.now;
  keepDrawn(viewer, () => {
    const findings = live.current ? live.report?.findings ?? [] : [], notes = live.notes ?? [];
    // Marks on one corner stand side by side.
    const taken = new Map(), shiftAt = (/** @type {string} */ corner) => taken.set(corner, (taken.get(corner) ?? -1) + 1).get(corner);
    /** @type {Mark[]} */
    const marks = findings.map(({ id, severity, box }, i) =>
      ({ id, kind: severity, box, number: i + 1, chosen: id === choice.now.finding, shift: shiftAt(`${box.x} ${box.y}`) }));
    // Until the person chooses something, the newest note speaks.
    const speaker = notes.findLast(({ id, finding, resolved }) =>
      id === choice.now.note || (!resolved && (choice.now === atFirst || (finding && finding === choice.now.finding))));
    for (const [i, note] of notes.entries()) {
      const node = stage.element(note.element), chosen = note.id === choice.now.note;
      const box = node ? rounded(camera.boxOf(node)) : note.box;
      if (!box || (note.resolved && !chosen)) continue;
      const shift = shiftAt(`note ${note.element}`);
      marks.push({ id: note.id, kind: "note", box, number: i + 1, chosen, shift, words: shortened(note.text), speaks: note === speaker });
    }
    draw(marks);
    outlineSelection(viewer);
  });

  const resize = () => [layer, selection, byId("v-ghosts"), byId("v-hover")].forEach((node) => node.style.setProperty("--v-px", String(1 / camera.scale)));
  camera.addEventListener("move", () => layer.childElementCount <= fewMarks && resize());
  camera.addEventListener("rest", resize);
}

/** @param {Viewer} viewer */
export function outlineSelection({ stage, camera, choice }) {
  const selection = byId("v-selection"), node = stage.element(choice.now.element);
  selection.hidden = !node;
  if (node) place(selection, camera.boxOf(node));
}

/** @param {string} text */
const shortened = (text) => text.replace(/^(.{120}).+/su, "$1…");

/** @param {Rect} r */
const rounded = (r) => ({ x: Math.round(r.x), y: Math.round(r.y), width: Math.round(r.width), height: Math.round(r.height) });
