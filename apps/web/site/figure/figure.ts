import { settings } from "virtual:catalogue";
import { type Lesson, type Panel, TesseraError } from "../../module/index.js";
import { html, messageOf } from "../dom.js";
import { orbited, swingLight } from "../picture/navigation.js";
import type { Steering } from "../picture/screen.js";
import { clamp, numbersOf, type Point } from "../picture/vectors.js";
import { writeAddress } from "../playground/address.js";
import { Story } from "../story/story.js";
import { type Draft, isRefined, type Motion, Pacer } from "../workers/pacer.js";
import type { Pool } from "../workers/pool.js";
import { Cell } from "./cell.js";
import { Controls } from "./controls.js";
import { Painter } from "./painter.js";
import { FigureState, sizeIn, valueIn } from "./state.js";

/** The picture whose knobs show at first: one that has a mistake to flip, if there is such a one. */
function firstChoice({ panels, knobs }: Lesson): number {
  const mistakes = settings.filter(({ name, mistake }) => mistake && knobs.includes(name));
  const isWrong = (panel: Panel): boolean => mistakes.some(({ name }) => valueIn(panel.ownSettings, name));
  return Math.max(
    0,
    panels.findIndex((panel) => !panel.plot && isWrong(panel)),
  );
}

/** A lesson's panels, drawn live, with one camera and one light among them. */
export class Figure {
  readonly #element: HTMLElement;
  readonly #lesson: Lesson;
  readonly #pool: Pool;
  readonly #painters: Painter[];
  readonly #cells: Cell[];
  /** On a narrow page, the cells are small, and this one repeats the chosen one at full width. */
  readonly #stage: Cell;
  readonly #controls: Controls;
  readonly #story: Story;
  readonly #message = html("p", { class: "message", role: "alert" });
  readonly #pictures = new Pacer((draft) => this.#report(this.#drawPictures(draft)));
  readonly #numbers = new Pacer(() => this.#report(this.#plotAndMeasure()));
  #state: FigureState;
  #chosen: number;
  #picked: Point | null = null;
  #isInView = false;

  constructor(element: HTMLElement, lesson: Lesson, pool: Pool) {
    this.#element = element;
    this.#lesson = lesson;
    this.#pool = pool;
    this.#state = new FigureState(lesson);
    this.#chosen = firstChoice(lesson);
    const steering: Steering = {
      orbit: (degrees, motion) => this.#orbit(degrees, motion),
      moveLight: (degrees, motion) => this.#moveLight(degrees, motion),
      pick: (pixel) => this.#pick(pixel),
    };
    let pictures = 0;
    this.#painters = lesson.panels.map(
      ({ plot }, i) => new Painter(lesson, i, plot ? pool.clerk : pool.painters[pictures++ % pool.painters.length]),
    );
    this.#cells = lesson.panels.map(({ label }) => new Cell(label, steering));
    this.#stage = new Cell("", steering);
    this.#story = new Story(
      () => this.#pick(null),
      (view) => this.#turn("view", view, "done"),
    );
    this.#controls = new Controls(lesson, this.#state, element.dataset["hint"] ?? "", {
      turn: (name, value, motion) => this.#turn(name, value, motion),
      moveLight: steering.moveLight,
      reset: () => this.#reset(),
    });
    this.#layOut();
    this.#refresh();
    new IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1)?.isIntersecting ?? false;
      // Traced light is slow, so a noisy draft comes first.
      const isTraced = lesson.panels.some((panel) => isRefined(panel.settings));
      if (this.#isInView) this.#pictures.request(isTraced ? "step" : "done");
    }).observe(element);
  }

  #layOut(): void {
    const { columns, size } = this.#lesson;
    this.#cells.forEach(({ element, screen }, i) => {
      // The story opens between two rows.
      element.style.order = String(2 * Math.floor(i / columns));
      screen.element.addEventListener("pointerdown", () => this.#choose(i));
      for (const type of ["click", "focusin"]) element.addEventListener(type, () => this.#choose(i));
    });
    this.#stage.element.classList.add("stage");
    const cells = [...this.#cells, this.#stage].map(({ element }) => element);
    this.#element.style.cssText = `--panels: ${columns}; --width: ${size[0]}; --height: ${size[1]}`;
    this.#element.replaceChildren(
      html("div", { class: "cells" }, ...cells, this.#story.element, this.#controls.element),
      this.#message,
    );
  }

  #choose(index: number): void {
    if (index === this.#chosen) return;
    this.#chosen = index;
    // Closing the story now would move the picture from under the pointer, so it follows to the same pixel.
    if (this.#lesson.panels[index].plot) this.#picked = null;
    this.#changed("done");
  }

  #pick(pixel: Point | null): void {
    this.#picked = pixel;
    const row = Math.floor(this.#chosen / this.#lesson.columns);
    this.#story.element.style.setProperty("--order", String(2 * row + 1));
    this.#changed("done");
  }

  #orbit([right, up]: Point, motion: Motion): void {
    const description = this.#painters[this.#chosen].description;
    if (!description) return;
    const [ownRight, ownUp = 0] = numbersOf(description.values["orbit"]);
    const [oldRight, oldUp] = this.#state.orbit;
    const orbit = orbited(description.restingCamera, `${ownRight},${ownUp}`, [oldRight + right, oldUp + up]);
    this.#state.orbit = [orbit[0] - ownRight, orbit[1] - ownUp];
    this.#changed(motion);
  }

  #moveLight([right, up]: Point, motion: Motion): void {
    const [oldRight, oldUp] = this.#state.light;
    this.#state.light = [oldRight + right, clamp(oldUp + up, -120, 90)];
    this.#changed(motion);
  }

  #turn(name: string, value: string, motion: Motion): void {
    const usual = settings.find((setting) => setting.name === name)?.default;
    const original = valueIn(this.#lesson.panels[this.#chosen].settings, name) ?? usual;
    this.#state.turn(this.#chosen, name, value === original ? null : value);
    this.#changed(motion);
  }

  #reset(): void {
    this.#state = new FigureState(this.#lesson);
    this.#pick(null);
  }

  #changed(motion: Motion): void {
    this.#message.textContent = "";
    if (this.#picked) {
      const [width, height] = sizeIn(this.#painters[this.#chosen].flags(this.#state), this.#lesson.size);
      this.#picked = [Math.min(this.#picked[0], width - 1), Math.min(this.#picked[1], height - 1)];
    }
    this.#refresh();
    this.#pictures.request(motion);
  }

  #refresh(): void {
    const chosen = this.#painters[this.#chosen];
    this.#cells.forEach((cell, i) => {
      this.#painters[i].look.changes = this.#state.ownChanges(i);
      this.#showPanel(i);
      cell.element.classList.toggle("chosen", i === this.#chosen);
      cell.screen.mark(i === this.#chosen ? this.#picked : null);
    });
    this.#stage.screen.mark(this.#picked);
    if (!this.#picked) this.#story.hide();
    // The numbers are those of the lesson's own pictures, which the text quotes.
    this.#element.classList.toggle("touched", !this.#state.isUntouched);
    this.#controls.show(this.#state, this.#chosen);
    const address = writeAddress({ scene: chosen.look.panel.scene, flags: chosen.flags(this.#state) });
    this.#controls.playgroundLink.href = `playground.html${address}`;
    if (chosen.description) this.#controls.dial.show(swingLight(chosen.description, this.#state.light).bearing);
  }

  #showPanel(index: number): void {
    const { look } = this.#painters[index];
    this.#cells[index].show(look);
    if (index === this.#chosen) this.#stage.show(look);
  }

  async #drawPictures(draft: Draft): Promise<void> {
    const isWanted = (): boolean => this.#isInView && (draft !== null || !this.#pictures.isStale);
    const turns = this.#pool.painters.map(async (worker) => {
      for (const [i, painter] of this.#painters.entries()) {
        if (painter.worker !== worker || !isWanted()) continue;
        await painter.paint(this.#state, draft, i === this.#chosen && this.#picked !== null);
        this.#showPanel(i);
      }
    });
    await Promise.all(turns);
    if (!isWanted()) return;
    this.#element.dataset["live"] = "";
    this.#numbers.request();
    if (draft === null) this.#refresh();

    const chosen = this.#painters[this.#chosen];
    if (!this.#picked || !chosen.look.picture || chosen.look.isDraft) return;
    const { picture } = chosen.look;
    const story = await chosen.explain(this.#state, this.#picked);
    if (this.#picked) this.#story.show(story, picture);
  }

  async #plotAndMeasure(): Promise<void> {
    for (const [i, painter] of this.#painters.entries()) {
      if (!painter.look.panel.plot || !this.#isInView) continue;
      await painter.paint(this.#state, null, false);
      this.#showPanel(i);
    }
    for (const [i, { look }] of this.#painters.entries()) {
      if (look.measures || look.panel.measures.length === 0 || !this.#isInView || !this.#state.isUntouched) continue;
      look.measures = await this.#pool.clerk.call("measure", this.#lesson.name, i);
      this.#showPanel(i);
    }
  }

  async #report(work: Promise<void>): Promise<void> {
    try {
      await work;
    } catch (error) {
      this.#message.textContent = `This could not be drawn: ${messageOf(error)}`;
      const { still, live } = this.#element.dataset;
      if (error instanceof TesseraError && error.kind === "engine" && live === undefined) {
        const image = html("img", { src: still ?? "", alt: this.#element.ariaLabel ?? "" });
        this.#message.textContent = `This figure is a still, because ${messageOf(error)}`;
        this.#element.replaceChildren(image, this.#message);
      }
    }
  }
}
