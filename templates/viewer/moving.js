import { attempt } from "./dom.js";
import { outlineSelection } from "./marks.js";
/** @import {Op, Point, Viewer} from "./types.js" */
/** @import {Edits, Elements} from "./edits.js" */

const leastSize = 16;

/**
 * Starts moving an element or, with a corner, resizing it. The stage shows it at once; the end sends one edit.
 * @param {Viewer} viewer
 * @param {Edits} edits
 * @param {string} id
 * @param {Point} [corner] each of x and y is -1 or 1
 * @returns {import("./gestures.js").Drag | undefined}
 */
export function startMoving(viewer, edits, id, corner) {
  const { stage } = viewer, node = stage.element(id);
  if (!node) return undefined;
  const start = { width: node.offsetWidth, height: node.offsetHeight };
  const turn = new DOMMatrix(getComputedStyle(node).transform);
  /** @type {Map<HTMLElement, string>} the style that each node had */
  const lifted = new Map();
  const base = edits.known();
  let shift = { x: 0, y: 0 }, size = start, moved = [id];
  base.then((elements) => (moved = corner ? [id] : withMembers(elements, id)), () => {}); // a failure is shown at the end

  // Looked up at each step, because a new version may replace a node in mid-drag.
  const lift = (/** @type {string} */ member) => {
    const each = stage.element(member);
    if (each && !lifted.has(each)) lifted.set(each, each.style.cssText);
    return each?.style ?? {};
  };
  const restore = () => {
    for (const [each, style] of lifted) each.style.cssText = style;
    stage.node.classList.remove("v-uncut");
    outlineSelection(viewer);
  };

  /** @type {(elements: Elements) => Op[]} */
  const plan = (elements) => {
    if (elements.get(id)?.type === "connector") throw new Error("A connector follows its ends. Move those instead.");
    return (corner ? [id] : withMembers(elements, id)).map((member) => {
      const element = elements.get(member);
      /** @type {Record<string, number>} */
      const set = {};
      if (shift.x) set.x = Number(element?.x ?? 0) + shift.x;
      if (shift.y) set.y = Number(element?.y ?? 0) + shift.y;
      if (size.width !== start.width) set.width = size.width;
      if (size.height !== start.height) set.height = size.height;
      return { op: "update", id: member, set };
    });
  };

  return {
    move(by) {
      if (corner) {
        // Measured along the element's own sides, with the opposite corner held still.
        const along = turn.inverse().transformPoint(by);
        size = {
          width: Math.max(Math.round(start.width + along.x * corner.x), leastSize),
          height: Math.max(Math.round(start.height + along.y * corner.y), leastSize),
        };
        const half = { x: (size.width - start.width) / 2, y: (size.height - start.height) / 2 };
        const middle = turn.transformPoint({ x: half.x * corner.x, y: half.y * corner.y });
        by = { x: middle.x - half.x, y: middle.y - half.y };
        Object.assign(lift(id), { width: `${size.width}px`, height: `${size.height}px`, maxWidth: "none" });
      }
      shift = { x: Math.round(by.x), y: Math.round(by.y) };
      for (const member of moved) Object.assign(lift(member), { translate: `${shift.x}px ${shift.y}px` });
      stage.node.classList.add("v-uncut");
      outlineSelection(viewer);
    },
    end() {
      const changed = shift.x || shift.y || size.width !== start.width || size.height !== start.height;
      attempt(() => changed && edits.apply(plan, { base })).then(restore);
    },
    cancel: restore,
  };
}

/**
 * Returns an element's id and, for a frame, those of all that it holds at any depth.
 * @param {Elements} elements
 * @param {string} id
 */
function withMembers(elements, id) {
  const members = Map.groupBy([...elements.values()].filter(({ type }) => type !== "connector"), ({ frame }) => frame);
  const ids = new Set([id]);
  for (const each of ids) for (const member of members.get(each) ?? []) ids.add(String(member.id));
  return [...ids];
}
