import { button, byId, h, messageOf } from "./dom.js";
import { Conflict } from "./edits.js";
/** @import {BoardElement, Viewer} from "./types.js" */

/** @param {BoardElement} element */
const wordsKey = (element) => (typeof element.markdown === "string" ? "markdown" : "text");

/** @param {BoardElement} element */
const wordsOf = (element) => String(element[wordsKey(element)] ?? "");

/**
 * Opens a field for an element's words. It stands beside the stage, so no change of the board can take it away,
 * and it closes only when the words are stored or the person gives them up.
 * @param {Viewer} viewer
 * @param {import("./edits.js").Edits} edits
 * @param {string} id
 */
export async function retype({ stage, camera }, edits, id) {
  const node = stage.element(id), open = document.querySelector(".v-typing textarea");
  if (open instanceof HTMLElement) open.focus();
  if (open || !node) return;
  const field = h("textarea", { "aria-label": "Text", dir: "auto", rows: 2 }), problem = h("div", { class: "v-stack", role: "alert" });
  const form = h("form", { class: "v-ui v-float v-typing v-stack", "aria-label": "Edit text" }, field, problem);
  const close = () => {
    form.remove();
    byId("v-canvas").focus();
  };
  let base = (await edits.read()).elements, saving = false;
  const original = base.get(id);
  if (!original || document.querySelector(".v-typing")) return;
  let known = original;

  const save = async () => {
    const text = field.value, element = base.get(id);
    if (saving) return;
    if (element && text === wordsOf(element)) return close();
    saving = true;
    try {
      await edits.apply(() => [element
        ? { op: "update", id, set: { [wordsKey(element)]: text } }
        : { op: "add", element: { ...known, [wordsKey(known)]: text } }], { base });
      if (field.value === text) close();
      else base = (await edits.read()).elements;
    } catch (error) {
      if (error instanceof Conflict) await offerChoice();
      else problem.replaceChildren(h("p", { class: "v-notice" }, messageOf(error)));
    } finally {
      saving = false;
    }
  };

  const offerChoice = async () => {
    const latest = (await edits.read()).elements, theirs = latest.get(id);
    const keep = (/** @type {string} */ before) => () => {
      base = latest;
      known = theirs ?? known;
      field.value = before + field.value;
      return save();
    };
    problem.replaceChildren(
      h("p", { class: "v-notice" }, theirs ? "Someone else changed these words while you typed. They now read:" : "Someone else deleted this element while you typed."),
      ...(theirs ? [h("blockquote", { class: "v-words", dir: "auto", tabindex: 0 }, wordsOf(theirs))] : []),
      h("div", { class: "v-actions" },
        theirs && button({ class: "v-button" }, keep(`${wordsOf(theirs)}\n`), "Keep both"),
        button({ class: "v-button" }, keep(""), theirs ? "Keep mine" : "Put it back"),
        theirs && button({ class: "v-button" }, close, "Keep theirs")));
    position();
  };

  const position = () => {
    const box = (stage.element(id) ?? node).getBoundingClientRect(), room = camera.room();
    if (box.width + box.height > 0) Object.assign(form.dataset, { x: box.x, y: box.y });
    const within = (/** @type {number} */ at, /** @type {number} */ most) => `${Math.max(Math.min(at, most), 8)}px`;
    form.style.left = within(Number(form.dataset.x) - 10, room.x + room.width - form.offsetWidth);
    form.style.top = within(Number(form.dataset.y) - 10, innerHeight - form.offsetHeight - 8);
  };

  form.append(h("div", { class: "v-actions" }, h("button", { class: "v-button v-primary" }, "Save"), button({ class: "v-button" }, close, "Cancel")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  form.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (event.isComposing) return;
    if (event.key === "Escape") close();
    if (event.key === "Enter" && event.target === field && !event.shiftKey) {
      event.preventDefault();
      save();
    }
  });
  // A press on the board saves, as in any canvas app.
  const saveOnPress = () => (form.isConnected ? problem.firstChild || save() : byId("v-canvas").removeEventListener("pointerdown", saveOnPress));
  byId("v-canvas").addEventListener("pointerdown", saveOnPress);
  field.addEventListener("input", position);
  field.value = wordsOf(original);
  byId("v-canvas").after(form);
  position();
  field.select();
  field.focus();
}
