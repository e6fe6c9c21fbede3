import { button } from "./dom.js";

const paths = {
  minus: "M5 10h10",
  plus: "M5 10h10M10 5v10",
  fit: "M3 7V5a2 2 0 0 1 2-2h2m6 0h2a2 2 0 0 1 2 2v2m0 6v2a2 2 0 0 1-2 2h-2m-6 0H5a2 2 0 0 1-2-2v-2",
  eye: "M2 10s3-5.5 8-5.5 8 5.5 8 5.5-3 5.5-8 5.5S2 10 2 10Zm8-2.2a2.2 2.2 0 1 0 0 4.4 2.2 2.2 0 0 0 0-4.4Z",
  keys: "M4 5h12a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2Zm3 7h6M5.5 8.5h.01m3 0h.01m3 0h.01m3 0h.01",
  sticky: "M17 11V5a2 2 0 0 0-2-2H5a2 2 0 0 0-2 2v10a2 2 0 0 0 2 2h6l6-6Zm0 0h-4a2 2 0 0 0-2 2v4",
  text: "M4 6V4h12v2m-6-2v12m-2.5 0h5",
  shape: "M7 12H4a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1h7a1 1 0 0 1 1 1v3m.5 1a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Z",
  pencil: "m3 17 1-4 9.3-9.3a2.1 2.1 0 0 1 3 3L7 16l-4 1Zm9-12 3 3",
  trash: "M3.5 5.5h13M8 3h4M5 5.5l.7 10A1.6 1.6 0 0 0 7.3 17h5.4a1.6 1.6 0 0 0 1.6-1.5l.7-10M8.5 9v4.5m3-4.5v4.5",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  redo: "m13 4 3.5 3.5L13 11m3.5-3.5H8A4.25 4.25 0 0 0 8 16h4",
  check: "m4.5 10.5 3.5 3.5 7.5-8",
  close: "m5 5 10 10M15 5 5 15",
  link: "M8.5 11.5a3 3 0 0 0 4.3 0l3-3a3 3 0 0 0-4.3-4.3l-.8.8m.8 3.5a3 3 0 0 0-4.3 0l-3 3a3 3 0 0 0 4.3 4.3l.8-.8",
  panel: "M5 4h10a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2Zm7 0v12",
  spark: "m10 3 1.8 5.2L17 10l-5.2 1.8L10 17l-1.8-5.2L3 10l5.2-1.8Z",
  bubble: "M5 4h10a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2h-5l-3.5 3v-3H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2Z",
  person: "M10 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6ZM4.5 16.5a6 6 0 0 1 11 0",
  camera: "M4 6h2l1.5-2h5L14 6h2a1.5 1.5 0 0 1 1.5 1.5v7A1.5 1.5 0 0 1 16 16H4a1.5 1.5 0 0 1-1.5-1.5v-7A1.5 1.5 0 0 1 4 6Zm6 2.2a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z",
};

/** @param {keyof typeof paths} name */
export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", "v-icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(space, "path")).setAttribute("d", paths[name]);
  return svg;
}

/**
 * A button that shows only an icon.
 * @param {keyof typeof paths} name
 * @param {string} label
 * @param {() => unknown} action
 */
export const tool = (name, label, action) => button({ class: "v-tool", "aria-label": label, title: label }, action, icon(name));
