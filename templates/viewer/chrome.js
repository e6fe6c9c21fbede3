import { keepDrawn } from "./choice.js";
import { button, byId, h } from "./dom.js";
import { icon, tool } from "./icons.js";

/**
 * Fills the header and the view controls, and folds the panel.
 * @param {import("./types.js").Viewer} viewer
 * @param {() => void} listKeys
 */
export function showChrome(viewer, listKeys) {
  const { live, stage, camera, choice } = viewer;
  const percent = button({ class: "v-tool v-percent", title: "Actual size" }, () => camera.actualSize());
  const marks = tool("eye", "Show outlines and pins", () => {
    const overlay = byId("v-overlay");
    marks.setAttribute("aria-pressed", String(!overlay.classList.toggle("v-bare")));
  });
  marks.setAttribute("aria-pressed", "true");
  const help = tool("keys", "Keyboard shortcuts", listKeys);
  help.classList.add("v-roomy");
  byId("v-zoom").append(tool("minus", "Zoom out", () => camera.zoom(0.8)), percent, tool("plus", "Zoom in", () => camera.zoom(1.25)),
    tool("fit", "Fit to screen", () => camera.fit()), h("span", { class: "v-rule" }), marks, help);
  camera.addEventListener("move", () => {
    const text = `${Math.round(camera.scale * 100)}%`;
    if (percent.textContent === text) return;
    percent.textContent = text;
    percent.setAttribute("aria-label", `${text}, zoom to actual size`);
  });

  const fold = byId("v-fold"), refit = () => (camera.fitted ? camera.fit(false) : camera.draw());
  const unfold = (/** @type {boolean} */ open) => {
    fold.setAttribute("aria-expanded", String(open));
    document.body.classList.toggle("v-folded", !open);
  };
  fold.append(icon("panel"));
  fold.addEventListener("click", () => {
    unfold(fold.getAttribute("aria-expanded") === "false");
    if (camera.fitted) camera.fit();
  });
  for (const section of byId("v-sections").children) {
    section.querySelector("h2 > button")?.addEventListener("click", () =>
      section.querySelector(".v-heading ~ :not(:empty, [hidden])")?.scrollIntoView({ block: "start" }));
  }
  choice.addEventListener("change", () => (choice.now.finding || choice.now.note) && unfold(true));
  addEventListener("resize", refit);
  // The view holds still under an edit of the person's own.
  live.addEventListener("stage", () => (choice.now.element ? camera.draw() : refit()));
  camera.fit(false);

  keepDrawn(viewer, () => {
    const verdict = byId("v-verdict");
    if (verdict.dataset.verdict !== live.verdict) verdict.textContent = verdict.dataset.verdict = live.verdict;
    byId("v-version").textContent = `v${stage.version}`;
    byId("v-offline").hidden = !live.offline;
    byId("v-blank").hidden = stage.pieces.size > 0;
    if (live.title) document.title = `${(byId("v-title").textContent = live.title)} · Boardshot`;
  });
}
