import { attempt, h } from "./dom.js";

/**
 * Returns a form for a few words. Enter sends them; they are cleared only once they are stored.
 * @param {string} label
 * @param {string} verb
 * @param {(text: string) => Promise<unknown>} send
 */
export function composer(label, verb, send) {
  const field = h("textarea", { "aria-label": label, placeholder: `${label}…`, rows: 1, maxlength: 2000, required: true, dir: "auto" });
  const form = h("form", { class: "v-composer" }, field, h("button", { class: "v-button" }, verb));
  let sending = false;
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field.value;
    if (sending || !text.trim()) return;
    sending = true;
    await attempt(async () => {
      await send(text);
      if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
    });
    sending = false;
  });
  return { form, field };
}
