import { byId } from "./dom.js";
/** @import {Point, Viewer} from "./types.js" */
/** @typedef {{move(by: Point): void, end(): void, cancel(): void}} Drag lengths are board pixels from where it began */

const slop = 4;

/** @param {EventTarget | null} target */
export const elementAt = (target) => (target instanceof Element && target.closest("[data-element]")?.getAttribute("data-element")) || undefined;

/**
 * Pans, pinches, zooms and selects with mouse, pen and touch.
 * @param {Viewer} viewer
 * @param {(press: PointerEvent) => Drag | undefined} [grab] may take a drag for itself
 */
export function watchGestures({ camera, choice }, grab) {
  const canvas = byId("v-canvas");
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{press: PointerEvent, target: EventTarget | null, moved: boolean, drag?: Drag} | undefined} */
  let gesture;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1 || (event.target instanceof Element && event.target.closest("button"))) return;
    pointers.set(event.pointerId, { x: event.x, y: event.y });
    gesture?.drag?.cancel();
    gesture = { press: event, target: event.target, moved: pointers.size > 1 };
  });

  addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || !gesture) return;
    const now = { x: event.x, y: event.y }, { press } = gesture;
    if (!gesture.moved) {
      if (distance(now, press) < slop) return;
      gesture.moved = true;
      gesture.drag = press.button === 0 ? grab?.(press) : undefined;
      canvas.setPointerCapture(event.pointerId);
    }
    pointers.set(event.pointerId, now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (gesture.drag) {
      gesture.drag.move({ x: (now.x - press.x) / camera.scale, y: (now.y - press.y) / camera.scale });
    } else if (other) {
      camera.pan({ x: (now.x - last.x) / 2, y: (now.y - last.y) / 2 });
      camera.zoom(Math.max(distance(now, other), 1) / Math.max(distance(last, other), 1), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    } else {
      camera.pan({ x: now.x - last.x, y: now.y - last.y });
    }
  });

  const release = (/** @type {PointerEvent} */ event) => {
    if (!pointers.delete(event.pointerId) || !gesture || pointers.size > 0) return;
    if (event.type === "pointercancel") gesture.drag?.cancel();
    else if (gesture.moved) gesture.drag?.end();
    else choice.set({ element: elementAt(gesture.target) });
    gesture = undefined;
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  canvas.addEventListener("dragstart", (event) => event.preventDefault());

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    const x = event.deltaX * unit, y = event.deltaY * unit;
    // A trackpad's pinch arrives as a wheel with Ctrl.
    if (event.ctrlKey || event.metaKey) camera.zoom(Math.exp(-Math.max(-25, Math.min(y, 25)) / 100), event);
    else camera.pan(event.shiftKey && !x ? { x: -y, y: 0 } : { x: -x, y: -y });
  }, { passive: false });
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
