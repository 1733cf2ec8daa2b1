import type { Motion } from "../workers/pacer.js";
import type { Point } from "./vectors.js";

/** A press that strays less than this many pixels is a click. */
const CLICK_SLACK = 5;

export const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Dragging {
  /** By pixels of the page. */
  drag(step: Point, motion: Motion, event: PointerEvent): void;
  /** Two fingers moved by `step`, and came to be `spread` times as far apart. */
  pinch?(spread: number, step: Point): void;
  click?(event: PointerEvent): void;
}

/** The same for a mouse, a pen and fingers. */
export function followPointers(element: HTMLElement, handler: Dragging): void {
  const places = new Map<number, Point>();
  let hasMoved = false;

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 && !handler.pinch) return;
    hasMoved = places.size > 0;
    places.set(event.pointerId, [event.clientX, event.clientY]);
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const from = places.get(event.pointerId);
    if (!from) return;
    const to: Point = [event.clientX, event.clientY];
    const step: Point = [to[0] - from[0], to[1] - from[1]];
    if (!hasMoved && Math.hypot(...step) < CLICK_SLACK) return;
    hasMoved = true;
    places.set(event.pointerId, to);
    const other = [...places].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return handler.drag(step, "held", event);
    const gap = ([x, y]: Point): number => Math.max(1, Math.hypot(x - other[0], y - other[1]));
    handler.pinch?.(gap(to) / gap(from), [step[0] / 2, step[1] / 2]);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, (event) => {
      if (!places.delete(event.pointerId) || places.size > 0) return;
      if (hasMoved) handler.drag([0, 0], "done", event);
      else if (type === "pointerup" && event.button === 0) handler.click?.(event);
    });
  }
}
