import { keepDrawn } from "./choice.js";
import { openDialog } from "./dialog.js";
import { button, byId, h, keptList, time } from "./dom.js";
import { grow, union } from "./geometry.js";
import { icon } from "./icons.js";
/** @import {Rect, Shot, Viewer} from "./types.js" */

/**
 * Shows the timeline of shots, newest first.
 * @param {Viewer} viewer
 */
export function showShots(viewer) {
  const { api, live } = viewer;
  const section = byId("v-shots"), count = h("span", { class: "v-count" }), list = h("ol", { class: "v-timeline" });
  const empty = h("p", { class: "v-empty" }, icon("camera"), "No shots yet. Each picture that the agent takes is kept here.");
  const compare = button({ class: "v-button" }, () => openComparison(viewer, live.shots ?? []), "Compare");
  section.firstElementChild?.append(count, compare);
  section.append(list, empty);
  const draw = keptList(list, (/** @type {Shot} */ shot) => h("li", {},
    button({ class: "v-shot" }, () => openShot(viewer, shot),
      h("img", { src: api.picture("shots", shot.id), alt: "Shot of", loading: "lazy" }),
      h("span", { class: "v-byline" }, h("strong", {}, `Version ${shot.version}`), " ", verdictOf(shot)),
      h("span", { class: "v-byline v-quiet" }, shot.budget ? `${shot.budget.used} of ${shot.budget.limit} shots used` : "Unmetered", " ", time(shot.createdAt)))));
  keepDrawn(viewer, () => {
    const shots = live.shots ?? [];
    draw(shots.toReversed());
    count.textContent = shots.length ? String(shots.length) : "";
    empty.hidden = live.shots?.length !== 0;
    compare.hidden = shots.length < 2;
  });
}

/** @param {Shot} shot */
const verdictOf = ({ verdict }) => h("span", { class: "v-verdict", "data-verdict": verdict }, verdict);

/**
 * @param {Viewer} viewer
 * @param {Shot} shot
 */
export function openShot({ api }, shot) {
  openDialog(`Shot of version ${shot.version}`, h("img", { class: "v-large", src: api.picture("shots", shot.id), alt: "The board as the agent saw it" }));
}

/**
 * Returns the part of a shot around a box of the board.
 * @param {Viewer} viewer
 * @param {Shot} shot
 * @param {Rect} box
 */
export const cropOf = (viewer, shot, box) => framed(viewer, shot, grow(box, 24), "The agent’s picture");

/**
 * Lays a shot in a window on the board, so that shots with different framing line up.
 * @param {Viewer} viewer
 * @param {Shot} shot
 * @param {Rect} frame
 * @param {string} alt
 */
function framed({ api }, { id, view }, frame, alt) {
  const across = 100 / frame.width, down = 100 / frame.height;
  const style = `left:${(view.x - frame.x) * across}%;top:${(view.y - frame.y) * down}%;width:${view.width * across}%;height:${view.height * down}%`;
  return h("span", { class: "v-framed", style: `aspect-ratio:${frame.width / frame.height}` }, h("img", { src: api.picture("shots", id), alt, style }));
}

/**
 * @param {Viewer} viewer
 * @param {Shot[]} shots at least two, oldest first
 */
function openComparison(viewer, shots) {
  const picker = (/** @type {number} */ chosen) => h("select", {}, ...shots.map((shot, i) =>
    h("option", { selected: i === chosen }, `Shot ${i + 1} · v${shot.version} · ${shot.verdict}`)));
  const before = picker(shots.length - 2), after = picker(shots.length - 1);
  const slider = h("input", { type: "range", min: 0, max: 100, value: 50, "aria-label": "Before and after" });
  const pictures = h("div"), wipe = h("div", { class: "v-wipe" }, pictures, slider, h("span", { class: "v-divider" }));
  const draw = () => {
    const a = shots[before.selectedIndex], b = shots[after.selectedIndex], frame = union([a.view, b.view]);
    wipe.style.setProperty("--v-ratio", String(frame.width / frame.height));
    pictures.replaceChildren(framed(viewer, a, frame, `Before: version ${a.version}`), framed(viewer, b, frame, `After: version ${b.version}`));
  };
  before.addEventListener("change", draw);
  after.addEventListener("change", draw);
  slider.addEventListener("input", () => wipe.style.setProperty("--v-split", `${slider.value}%`));
  draw();
  openDialog("Compare shots", h("div", { class: "v-pickers" }, h("label", {}, "Before", before), h("label", {}, "After", after)), wipe);
}
