/** @import {Rect} from "./types.js" */

/** @param {Rect[]} rects at least one */
export function union(rects) {
  return rects.reduce((a, b) => {
    const x = Math.min(a.x, b.x), y = Math.min(a.y, b.y);
    return { x, y, width: Math.max(a.x + a.width, b.x + b.width) - x, height: Math.max(a.y + a.height, b.y + b.height) - y };
  });
}

/** @type {(rect: Rect, by: number) => Rect} */
export const grow = (r, by) => ({ x: r.x - by, y: r.y - by, width: r.width + 2 * by, height: r.height + 2 * by });

/** @type {(a: Rect, b: Rect) => boolean} */
export const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @param {Rect} r */
export const center = (r) => ({ x: r.x + r.width / 2, y: r.y + r.height / 2 });
