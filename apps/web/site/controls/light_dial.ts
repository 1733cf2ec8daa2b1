import type { Vector3 } from "../../module/index.js";
import { html } from "../dom.js";
import { ARROWS, followPointers } from "../picture/gestures.js";
import type { Steering } from "../picture/screen.js";

const DEGREES_PER_PIXEL = 1.2;
const DEGREES_PER_KEY = 5;

/** A small ball with the light on it, to be dragged round. */
export class LightDial {
  readonly element: HTMLElement;
  readonly #ball: HTMLElement;

  constructor(moveLight: Steering["moveLight"]) {
    const roles = { tabindex: 0, role: "application", "aria-label": "The light. Drag it, or use the arrow keys." };
    this.#ball = html("div", { class: "ball", ...roles }, html("div", { class: "sun" }));
    this.element = html("div", { class: "light-dial" }, this.#ball, html("span", {}, "Drag the light"));
    followPointers(this.#ball, {
      drag: ([x, y], motion) => moveLight([x * DEGREES_PER_PIXEL, -y * DEGREES_PER_PIXEL], motion),
    });
    this.#ball.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      moveLight([arrow[0] * DEGREES_PER_KEY, -arrow[1] * DEGREES_PER_KEY], "step");
    });
  }

  show([right, above, back]: Vector3): void {
    this.#ball.style.setProperty("--x", `${50 + 50 * right}%`);
    this.#ball.style.setProperty("--y", `${50 - 50 * above}%`);
    this.#ball.classList.toggle("behind", back < 0);
  }
}
