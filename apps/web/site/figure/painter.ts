import { type Explanation, type Flag, type Lesson, mergeSettings } from "../../module/index.js";
import type { Point } from "../picture/vectors.js";
import type { Description, SceneReference } from "../workers/calls.js";
import { type Draft, draftFlags } from "../workers/pacer.js";
import type { EngineWorker } from "../workers/pool.js";
import type { Look } from "./cell.js";
import { drawPlot } from "./plot.js";
import { type FigureState, sizeIn } from "./state.js";

/** Panels that differ in one of these would undo each other's preparation if they shared an open scene. */
const PREPARED = /^(normal.*|weld|crease-angle|data-maps|lighting-space|env|shadow-size|masking|distribution)$/;

/** Keeps one panel's look up to date. It always asks the same worker, which thus has its scene ready. */
export class Painter {
  readonly look: Look;
  readonly worker: EngineWorker;
  /** Of the panel as the lesson has it. */
  description: Description | undefined;
  readonly #lesson: Lesson;
  readonly #index: number;
  readonly #scene: SceneReference;
  #drawn: Flag[] | undefined;

  constructor(lesson: Lesson, index: number, worker: EngineWorker) {
    const panel = lesson.panels[index];
    this.look = { panel, changes: [] };
    this.worker = worker;
    this.#lesson = lesson;
    this.#index = index;
    const prepared = panel.ownSettings.filter(([name]) => PREPARED.test(name));
    this.#scene = { name: panel.scene, key: JSON.stringify([lesson.name, panel.scene, prepared]) };
  }

  /** Those of the final picture. */
  flags(state: FigureState): Flag[] {
    return mergeSettings(this.look.panel.settings, this.#changes(state));
  }

  async paint(state: FigureState, draft: Draft, isPicked: boolean): Promise<void> {
    const { panel } = this.look;
    this.description ??= await this.worker.call("describe", this.#scene, panel.settings);
    if (panel.plot) return this.#plot(state);
    // A legend can shrink the picture to make room, and the pixels would then not be where the story says.
    const final = mergeSettings(this.flags(state), isPicked ? { legend: false } : {});
    const flags = draftFlags(final, sizeIn(final, this.#lesson.size), draft);
    if (this.#hasDrawn(final) || this.#hasDrawn(flags)) return;
    this.look.picture = await this.worker.call("render", this.#scene, flags, { linear: false });
    this.look.isDraft = flags !== final;
    this.#drawn = flags;
  }

  explain(state: FigureState, [x, y]: Point): Promise<Explanation> {
    return this.worker.call("explain", this.#scene, this.flags(state), x, y);
  }

  async #plot(state: FigureState): Promise<void> {
    const { panel } = this.look;
    // Only a profile comes from a picture. The other plots know no camera and no light.
    const changes = panel.plot === "profile" ? this.#changes(state) : state.knobChanges(this.#index);
    if (this.#hasDrawn(changes)) return;
    const plot = await this.worker.call("plot", this.#lesson.name, this.#index, changes);
    this.look.plot = drawPlot(plot, panel, this.#lesson.size);
    this.#drawn = changes;
  }

  #changes(state: FigureState): Flag[] {
    return this.description ? state.changes(this.#index, this.description) : [];
  }

  #hasDrawn(flags: Flag[]): boolean {
    return JSON.stringify(flags) === JSON.stringify(this.#drawn);
  }
}
