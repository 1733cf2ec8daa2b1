import { type Flag, mergeSettings, type Size } from "../../module/index.js";

/** The shares of a picture's width at which a draft can be drawn. */
const SCALES = [1, 0.75, 0.5, 0.35, 0.25];
const SLOWEST_DRAFT_MS = 40;
const QUIET_MS = 200;
/** The pixels of a smaller picture are large enough to count, and are what it is there to show. */
const LEAST_SCALED_WIDTH = 128;

/** A draft's share of the full width, or null for the final picture. */
export type Draft = number | null;

/**
 * - `held`: a finger or a button is down, and more will follow.
 * - `step`: a key or the wheel, after which more may follow.
 * - `done`: nothing will follow.
 */
export type Motion = "held" | "step" | "done";

export function draftSize(size: Size, draft: Draft): Size {
  if (draft === null || size[0] < LEAST_SCALED_WIDTH) return size;
  return [Math.round(size[0] * draft), Math.max(1, Math.round(size[1] * draft))];
}

export function draftFlags(flags: Flag[], size: Size, draft: Draft): Flag[] {
  if (draft === null || size[0] < LEAST_SCALED_WIDTH) return flags;
  return mergeSettings(flags, {
    size: draftSize(size, draft),
    supersample: 1,
    legend: false,
    ...(isRefined(flags) && { rays: 1 }),
  });
}

/** Whether each picture traces its own light, and so gets better with more rays. */
export function isRefined(flags: Flag[]): boolean {
  const valueOf = (wanted: string): string | undefined => flags.findLast(([name]) => name === wanted)?.[1];
  return (valueOf("indirect") ?? "unshadowed") !== "unshadowed" && (valueOf("bake") ?? "off") === "off";
}

/** Draws one frame at a time, always of the latest state: drafts while it moves, and then the final picture. */
export class Pacer {
  readonly #draw: (draft: Draft) => Promise<void>;
  #isDrawing = false;
  #isMoving = false;
  #isStale = false;
  #level = 0;
  #timer: number | undefined;

  /** `draw` must not throw. */
  constructor(draw: (draft: Draft) => Promise<void>) {
    this.#draw = draw;
  }

  /** The state has changed since the frame in hand began. */
  get isStale(): boolean {
    return this.#isStale;
  }

  request(motion: Motion = "done"): void {
    clearTimeout(this.#timer);
    if (motion === "step") this.#timer = window.setTimeout(() => this.request(), QUIET_MS);
    this.#isMoving = motion !== "done";
    this.#isStale = true;
    if (!this.#isDrawing) void this.#run();
  }

  async #run(): Promise<void> {
    this.#isDrawing = true;
    while (this.#isStale) {
      this.#isStale = false;
      const draft = this.#isMoving ? SCALES[this.#level] : null;
      const start = performance.now();
      await this.#draw(draft);
      if (draft !== null) this.#adapt(performance.now() - start);
    }
    this.#isDrawing = false;
  }

  #adapt(milliseconds: number): void {
    const finer = Math.max(this.#level - 1, 0);
    const finerMilliseconds = milliseconds * (SCALES[finer] / SCALES[this.#level]) ** 2;
    if (milliseconds > SLOWEST_DRAFT_MS) this.#level = Math.min(this.#level + 1, SCALES.length - 1);
    else if (finerMilliseconds < SLOWEST_DRAFT_MS) this.#level = finer;
  }
}
