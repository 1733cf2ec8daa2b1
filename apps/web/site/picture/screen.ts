import type { Picture, Region } from "../../module/index.js";
import { html } from "../dom.js";
import type { Motion } from "../workers/pacer.js";
import { ARROWS, followPointers } from "./gestures.js";
import { clamp, type Point } from "./vectors.js";

const DEGREES_PER_PIXEL = 0.4;
const DEGREES_PER_KEY = 5;
const ZOOM_PER_KEY = 1.15;
/** A picture of fewer columns shows the lines between its pixels. */
const MOST_RULED_COLUMNS = 28;
const KEYS = "Arrow keys turn it, and with Shift they move the light. Enter tells a pixel's story, and Escape ends it.";

/** What a hand on a picture asks for. Angles are degrees to the right and upwards. */
export interface Steering {
  orbit(degrees: Point, motion: Motion): void;
  moveLight(degrees: Point, motion: Motion): void;
  /** Null puts the story away. */
  pick(pixel: Point | null): void;
  /** Scales the eye's distance, and slides it by shares of the picture's height. */
  travel?(factor: number, slide: Point, motion: Motion): void;
}

/** A picture that can be dragged, clicked and steered by keys. */
export class Screen {
  readonly element: HTMLElement;
  readonly #canvas = html("canvas", { width: 1, height: 1 });
  readonly #marker = html("div", { class: "marker", hidden: true });
  readonly #steering: Steering;
  /** The part of the full picture that shows. A draft stands for the same part, with fewer pixels. */
  #region: Region = [0, 0, 1, 1];
  #picked: Point | null = null;
  #frames = 0;

  constructor(label: string, steering: Steering) {
    this.#steering = steering;
    const roles = { tabindex: 0, role: "application", "aria-label": label, "aria-description": KEYS };
    this.element = html("div", { class: "screen", ...roles }, this.#canvas, this.#marker);
    this.element.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && this.#press(event)) event.preventDefault();
    });
    followPointers(this.element, {
      drag: (step, motion, event) => this.#drag(step, motion, event),
      click: (event) => this.#click(event),
      pinch: steering.travel && ((spread, step) => steering.travel?.(1 / spread, this.#slide(step), "held")),
    });
    if (!steering.travel) return;
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
    this.element.addEventListener("wheel", (event) => {
      event.preventDefault();
      steering.travel?.(Math.exp(clamp(event.deltaY, -100, 100) / 700), [0, 0], "step");
    });
  }

  show({ x, y, width, height, rgba }: Picture, isDraft: boolean): void {
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    this.#canvas.getContext("2d")?.putImageData(new ImageData(rgba, width, height), 0, 0);
    this.#canvas.dataset["frames"] = String(++this.#frames);
    if (isDraft) return;
    this.#region = [x, y, width, height];
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
    this.element.classList.toggle("coarse", 2 * width <= this.element.clientWidth);
    this.element.classList.toggle("ruled", width <= MOST_RULED_COLUMNS);
    this.mark(this.#picked);
  }

  mark(pixel: Point | null): void {
    this.#picked = pixel;
    this.#marker.hidden = !pixel;
    if (!pixel) return;
    const [x, y, width, height] = this.#region;
    this.#marker.style.left = `${(100 * (pixel[0] - x + 0.5)) / width}%`;
    this.#marker.style.top = `${(100 * (pixel[1] - y + 0.5)) / height}%`;
  }

  #slide([x, y]: Point): Point {
    return [-x / this.element.clientHeight, y / this.element.clientHeight];
  }

  #drag(step: Point, motion: Motion, event: PointerEvent): void {
    const [right, down] = [step[0] * DEGREES_PER_PIXEL, step[1] * DEGREES_PER_PIXEL];
    if (event.buttons > 1 && this.#steering.travel) this.#steering.travel(1, this.#slide(step), motion);
    else if (event.shiftKey) this.#steering.moveLight([right, -down], motion);
    else this.#steering.orbit([-right, down], motion);
  }

  #pick(column: number, row: number): void {
    const [x, y, width, height] = this.#region;
    this.#steering.pick([clamp(Math.floor(column), x, x + width - 1), clamp(Math.floor(row), y, y + height - 1)]);
  }

  #click({ clientX, clientY }: PointerEvent): void {
    const box = this.#canvas.getBoundingClientRect();
    const [x, y, width, height] = this.#region;
    this.#pick(x + ((clientX - box.left) / box.width) * width, y + ((clientY - box.top) / box.height) * height);
  }

  /** Returns whether the key has a meaning here. */
  #press({ key, shiftKey, altKey }: KeyboardEvent): boolean {
    const steering = this.#steering;
    const [x, y, width, height] = this.#region;
    const arrow = ARROWS[key];
    if (arrow) {
      const [right, down] = [arrow[0] * DEGREES_PER_KEY, arrow[1] * DEGREES_PER_KEY];
      if (altKey) return false;
      if (shiftKey) steering.moveLight([right, -down], "step");
      else if (this.#picked) this.#pick(this.#picked[0] + arrow[0], this.#picked[1] + arrow[1]);
      else steering.orbit([-right, down], "step");
    } else if (key === "Enter" || key === " ") {
      this.#pick(x + width / 2, y + height / 2);
    } else if (key === "Escape" && this.#picked) {
      steering.pick(null);
    } else if (steering.travel && ["+", "=", "-"].includes(key)) {
      steering.travel(key === "-" ? ZOOM_PER_KEY : 1 / ZOOM_PER_KEY, [0, 0], "step");
    } else {
      return false;
    }
    return true;
  }
}
