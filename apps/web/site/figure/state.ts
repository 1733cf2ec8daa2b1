// What the reader has done to a figure, and the settings that follow from it.
import { type Flag, type Lesson, mergeSettings, type Panel, type Size } from "../../module/index.js";
import { orbited, swingLight } from "../picture/navigation.js";
import { numbersOf, type Point } from "../picture/vectors.js";
import type { Description } from "../workers/calls.js";

export const valueIn = (flags: readonly Flag[], name: string): string | undefined =>
  flags.findLast(([each]) => each === name)?.[1];

export function sizeIn(flags: readonly Flag[], otherwise: Size): Size {
  const [width, height] = numbersOf(valueIn(flags, "size") ?? "");
  return height ? [width, height] : otherwise;
}

export class FigureState {
  /** Degrees on from each picture's own camera and light. */
  orbit: Point = [0, 0];
  light: Point = [0, 0];
  readonly #lesson: Lesson;
  readonly #shared = new Map<string, string>();
  readonly #own: Map<string, string>[];

  constructor(lesson: Lesson) {
    this.#lesson = lesson;
    this.#own = lesson.panels.map(() => new Map());
  }

  get isUntouched(): boolean {
    const isStill = [...this.orbit, ...this.light].every((degrees) => degrees === 0);
    return isStill && [this.#shared, ...this.#own].every((changes) => changes.size === 0);
  }

  /** A knob turns all pictures, unless it is what tells them apart. Then it turns the chosen one alone. */
  isShared(name: string): boolean {
    const isOwn = (panel: Panel): boolean => !panel.plot && valueIn(panel.ownSettings, name) !== undefined;
    return name !== "view" && !this.#lesson.panels.some(isOwn);
  }

  /** Null takes a change back. */
  turn(panel: number, name: string, value: string | null): void {
    const changes = this.isShared(name) ? this.#shared : this.#own[panel];
    if (value === null) changes.delete(name);
    else changes.set(name, value);
  }

  ownChanges(panel: number): Flag[] {
    return [...this.#own[panel]];
  }

  /** Those of the knobs alone. A plot's curves keep the settings that tell them apart. */
  knobChanges(panel: number): Flag[] {
    const { curves } = this.#lesson.panels[panel];
    const isAlike = ([name]: Flag): boolean =>
      curves.every(({ settings }) => valueIn(settings, name) === valueIn(this.#lesson.settings, name));
    return [...[...this.#shared].filter(isAlike), ...this.#own[panel]];
  }

  /** All changes to a panel, which the lesson has set up as `description` says. */
  changes(panel: number, description: Description): Flag[] {
    const { restingCamera, values } = description;
    const hasMoved = ([right, up]: Point): boolean => right !== 0 || up !== 0;
    return mergeSettings(
      hasMoved(this.orbit) ? { orbit: orbited(restingCamera, values["orbit"], this.orbit) } : {},
      hasMoved(this.light) ? swingLight(description, this.light).flags : {},
      this.knobChanges(panel),
    );
  }
}
