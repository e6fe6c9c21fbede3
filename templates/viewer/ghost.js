import { keepDrawn } from "./choice.js";
import { byId } from "./dom.js";
import { likeness } from "./stage.js";

/**
 * Shows the words that the chosen finding, or the chosen note's, says are hidden.
 * @param {import("./types.js").Viewer} viewer
 */
export function showGhost(viewer) {
  const { live, stage, choice } = viewer;
  /** @type {HTMLElement | undefined} */
  let shown;
  keepDrawn(viewer, () => {
    shown?.remove();
    const note = live.notes?.find(({ id }) => id === choice.now.note), wanted = note ? note.finding : choice.now.finding;
    const finding = live.current && live.report?.findings.find(({ id, check, element }) =>
      ["clipped", "covered"].includes(check) && (wanted ? id === wanted : element === note?.element));
    const piece = finding && stage.pieces.get(finding.element), element = finding && stage.element(finding.element);
    if (!piece || !element) return;
    const layer = stage.blank(), ghost = likeness(element).copy;
    ghost.classList.add("v-ghost");
    layer.plane.append(ghost);
    // The element as it is cut goes on top, so only what was hidden is tinted.
    if (finding.check === "clipped") layer.plane.append(likeness(piece.node).copy);
    byId("v-ghosts").prepend((shown = layer.stage));
  });
}
