import { h } from "./dom.js";
import { tool } from "./icons.js";

/**
 * Shows a modal dialog, which Escape closes.
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { class: "v-ui v-float v-dialog", "aria-label": title, closedby: "any" });
  dialog.append(h("div", { class: "v-heading" }, h("h2", {}, title), tool("close", "Close", () => dialog.close())), h("div", { class: "v-stack" }, ...content));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
