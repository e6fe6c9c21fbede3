import { h } from "./dom.js";

const askAgain = "Ask whoever sent it for a new one.";

/** @type {Record<string, [string, string]>} */
const endings = {
  expired: ["This link has expired", askAgain],
  revoked: ["This link was revoked", askAgain],
  refused: ["This link has expired or was revoked", askAgain],
  deleted: ["This board was deleted", "Its notes and shots went with it."],
};

/**
 * Takes the board off the page, and says why. Words that were being typed stay, to be copied.
 * @param {string} reason
 */
export function showEnded(reason) {
  const [heading, message] = endings[reason] ?? endings.refused;
  const unsent = [...document.querySelectorAll("textarea")].map((field) => field.value).filter(Boolean).join("\n\n");
  for (const part of [...document.body.children]) {
    // Emptied and hidden, so that a late timer still finds the nodes that it draws in.
    if (part instanceof HTMLDialogElement) part.close();
    else part.setAttribute("style", "display:none");
  }
  document.querySelectorAll("[data-element], .v-card, .v-shot, #v-ghosts > *").forEach((node) => node.remove());
  document.title = `${heading} · Boardshot`;
  document.body.append(h("main", { class: "v-ui v-ended" },
    h("img", { src: "../static/viewer/icon.svg", alt: "", width: 40, height: 40 }), h("h1", { tabindex: -1 }, heading), h("p", {}, message),
    unsent && h("label", { class: "v-stack" }, "What you had not yet sent", h("textarea", { readonly: true }, unsent))));
  /** @type {HTMLElement} */ (document.querySelector(".v-ended h1")).focus();
}
