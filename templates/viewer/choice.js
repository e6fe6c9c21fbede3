/** What the person has chosen: at most one of an element, a finding or a note, by id. Sends "change". */
export class Choice extends EventTarget {
  /** @type {{element?: string, finding?: string, note?: string}} */
  now = {};

  /** @param {Choice["now"]} choice */
  set(choice) {
    this.now = choice;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * Calls draw now, and again whenever the board's state or the choice changes.
 * @param {import("./types.js").Viewer} viewer
 * @param {() => void} draw
 */
export function keepDrawn({ live, choice }, draw) {
  live.addEventListener("change", draw);
  choice.addEventListener("change", draw);
  draw();
}
