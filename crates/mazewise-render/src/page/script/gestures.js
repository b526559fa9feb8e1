// Dragging pans, and the wheel or a pinch zooms. A swipe over a map that is all in view is left to scroll the page.

import { pan, showsAll } from "./camera.js";

/** A pointer that moves fewer pixels than this is tapping. */
const LEAST_DRAG = 5;

/**
 * @param {HTMLElement} surface
 * @param {object} on
 * @param {(factor: number, still: number[]) => void} on.zoom
 * @param {(x: number, y: number) => void} on.tap
 * @param {() => void} on.change
 */
export function watchGestures(surface, on) {
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  /** @type {"tap" | "drag" | "pinch"} */
  let gesture = "tap";
  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    gesture = pointers.size > 1 ? "pinch" : "tap";
  };
  surface.onpointercancel = (event) => pointers.delete(event.pointerId);
  surface.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && gesture === "tap" && !event.button) on.tap(event.offsetX, event.offsetY);
  };
  surface.onpointermove = ({ pointerId, pointerType, offsetX: x, offsetY: y }) => {
    const before = pointers.get(pointerId);
    if (!before || (gesture === "tap" && Math.hypot(x - before[0], y - before[1]) < LEAST_DRAG)) return;
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) {
      const [was, is] = [before, [x, y]].map((at) => Math.hypot(at[0] - other[0], at[1] - other[1]) + 1);
      on.zoom(is / was, other);
    } else if (gesture !== "pinch") {
      // Two fingers never lift at once, and the last one's slip is not meant as a drag.
      gesture = "drag";
      if (pointerType !== "touch" || !showsAll()) pan(x - before[0], y - before[1]);
    }
    pointers.set(pointerId, [x, y]);
    on.change();
  };
  surface.onwheel = (event) => {
    event.preventDefault();
    on.zoom(2 ** (-event.deltaY / (event.deltaMode ? 12 : 400)), [event.offsetX, event.offsetY]);
    on.change();
  };
}
