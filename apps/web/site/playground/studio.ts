// The playground's state, and the drawing of it. It knows nothing of the page.
import { settings } from "virtual:catalogue";
import { type Explanation, type Flag, mergeSettings, type Picture, TesseraError } from "../../module/index.js";
import { messageOf } from "../dom.js";
import { numbersOf, type Point } from "../picture/vectors.js";
import type { Description, SceneReference } from "../workers/calls.js";
import { type Draft, draftFlags, draftSize, isRefined, type Motion, Pacer } from "../workers/pacer.js";
import { Pool, Stopped } from "../workers/pool.js";
import type { Address } from "./address.js";
import { environmentAmong, mainFileOf, type UserFiles } from "./files.js";

const FIRST: Address = { scene: "builtin:showcase", flags: [["size", "960x540"]] };
/** Each worker decodes a model for itself, so a model of more bytes than this gets only two. */
const LARGE_MODEL = 20e6;
/** These mean something in one scene only. */
const OF_ONE_SCENE = settings
  .filter(({ name, group }) => group === "Camera" || ["variant", "animation", "time", "model-up"].includes(name))
  .map(({ name }) => name);
const PATHS = settings.filter(({ kind }) => kind === "path").map(({ name }) => name);

export interface State extends Address {
  files: UserFiles;
}

/** A final picture, and all that goes with it. */
export interface Result {
  state: State;
  description: Description;
  picture: Picture;
  hash: string;
  command: string;
}

export interface Audience {
  /** The state has changed, so the last result no longer belongs to it. */
  began(): void;
  drafted(picture: Picture): void;
  finished(result: Result): void;
  explained(story: Explanation, picture: Picture): void;
  /** An empty text takes the message away. */
  tell(message: string): void;
}

export class Studio {
  state: State = { ...FIRST, files: new Map() };
  /** The last that was drawn. After an error, the state goes back to it. */
  result: Result | undefined;
  /** A state that cannot be drawn until a missing file is dropped. */
  awaited: State | undefined;
  picked: Point | null = null;
  readonly #audience: Audience;
  readonly #pool = new Pool();
  readonly #pacer = new Pacer((draft) => this.#draw(draft));
  readonly #fileSets = new WeakMap<UserFiles, number>();
  #fileSetsSeen = 0;
  /** A state whose flags come from a link, and have not been checked. */
  #linked: State | undefined;

  constructor(audience: Audience) {
    this.#audience = audience;
  }

  follow({ scene, flags }: Address): void {
    const address = scene || flags.length > 0 ? { scene: scene || FIRST.scene, flags } : FIRST;
    this.#linked = { ...address, files: this.state.files };
    if (this.state !== this.result?.state) this.#pool.stop();
    this.picked = null;
    this.#become(this.#linked, "done");
  }

  change(flags: Flag[], motion: Motion): void {
    this.#become({ ...this.state, flags: mergeSettings(this.state.flags, flags) }, motion);
  }

  /** Takes back the settings of these names. */
  forget(isForgotten: (name: string) => boolean): void {
    this.#become({ ...this.state, flags: this.state.flags.filter(([name]) => !isForgotten(name)) }, "done");
  }

  open(scene: string, files = this.state.files): void {
    const flags = this.state.flags.filter(([name]) => !OF_ONE_SCENE.includes(name));
    this.picked = null;
    this.#become({ scene, files, flags }, "done");
  }

  /** A model takes the last one's place. Other files join it, as its textures or its environment. */
  receive(dropped: UserFiles): void {
    const { awaited, state } = this;
    const main = mainFileOf(dropped);
    const isInUse = (path: string): boolean =>
      state.flags.some(([name, value]) => PATHS.includes(name) && value === path);
    const kept = [...(awaited ?? state).files].filter(([path]) => main === undefined || isInUse(path));
    const files = new Map([...kept, ...dropped]);
    if (awaited && (main === undefined || dropped.has(awaited.scene))) {
      this.#linked = { ...awaited, files };
      return this.#become(this.#linked, "done");
    }
    if (main !== undefined) return this.open(main, files);
    const env = environmentAmong(dropped);
    this.#become({ ...state, files, flags: mergeSettings(state.flags, env ? { env } : {}) }, "done");
  }

  pick(pixel: Point | null): void {
    this.picked = pixel;
    // A legend can shrink the picture to make room, and the pixels would then not be where the story says.
    const values = this.result?.description.values;
    if (pixel && values && values["view"] !== "shaded" && values["legend"] === "on")
      this.change([["legend", "off"]], "done");
    else this.#pacer.request();
  }

  /** Gives up the picture in hand. */
  stop(): void {
    this.#pool.stop();
  }

  png({ state, picture }: Result): Promise<Uint8Array<ArrayBuffer>> {
    return this.#pool.painters[0].call("png", this.#reference(state), state.flags, { ...picture, linear: null });
  }

  #become(state: State, motion: Motion): void {
    this.awaited = undefined;
    this.state = state;
    this.#audience.tell("");
    this.#audience.began();
    this.#pacer.request(motion);
  }

  #reference({ scene, files }: State): SceneReference {
    if (!this.#fileSets.has(files)) this.#fileSets.set(files, ++this.#fileSetsSeen);
    return { name: scene, files, key: `${this.#fileSets.get(files)} ${scene}`, alone: true };
  }

  #render(state: State, { values }: Description, draft: Draft): Promise<Picture> {
    const [width, height] = numbersOf(values["size"]);
    const scale = values["region"] === "auto" ? draft : null;
    const flags = draftFlags(state.flags, [width, height], scale);
    // A view fits its scale and its legend to the whole picture.
    const isWhole = values["view"] !== "shaded" || values["region"] !== "auto";
    const bytes = [...state.files.values()].reduce((sum, file) => sum + file.size, 0);
    const workers = isWhole ? 1 : bytes > LARGE_MODEL ? 2 : Infinity;
    return this.#pool.render(this.#reference(state), flags, draftSize([width, height], scale), workers, draft === null);
  }

  async #sift(state: State): Promise<State> {
    const { taken, reasons } = await this.#pool.painters[0].call("sift", this.#reference(state), state.flags);
    if (reasons.length === 0 || this.state !== state) return state;
    this.#audience.tell(`Part of this link was left out. ${reasons.map(messageOf).join(" ")}`);
    return (this.state = { ...state, flags: taken });
  }

  async #finish(state: State): Promise<Result | undefined> {
    const [worker] = this.#pool.painters;
    const scene = this.#reference(state);
    const description = await worker.call("describe", scene, state.flags);
    for (let rays = 1; isRefined(state.flags) && rays < Number(description.values["rays"]); rays *= 4) {
      const noisy = { ...state, flags: mergeSettings(state.flags, { rays }) };
      this.#audience.drafted(await this.#render(noisy, description, null));
      if (this.state !== state) return undefined;
    }
    const picture = await this.#render(state, description, null);
    if (this.state !== state && this.result) return void this.#audience.drafted(picture);
    const hash = await worker.call("hash", picture);
    const command = await worker.call("command", scene, state.flags);
    return { state, description, picture: { ...picture, linear: null }, hash, command };
  }

  async #explain({ state, picture }: Result): Promise<void> {
    if (!this.picked) return;
    const [x, y] = this.picked;
    const story = await this.#pool.painters[0].call("explain", this.#reference(state), state.flags, x, y);
    if (this.picked) this.#audience.explained(story, picture);
  }

  async #draw(draft: Draft): Promise<void> {
    let { state } = this;
    try {
      if (state === this.#linked) state = await this.#sift(state);
      const last = this.result;
      if (draft !== null && last?.state.scene === state.scene && last.state.files === state.files) {
        return this.#audience.drafted(await this.#render(state, last.description, draft));
      }
      const result = state === last?.state ? last : await this.#finish(state);
      if (!result) return;
      this.result ??= result;
      if (this.state !== state) return;
      this.result = result;
      const { x, y, width, height } = result.picture;
      const isInside = ([column, row]: Point): boolean =>
        column >= x && row >= y && column < x + width && row < y + height;
      if (this.picked && !isInside(this.picked)) this.picked = null;
      this.#audience.finished(result);
      await this.#explain(result);
    } catch (error) {
      if (this.state === state) this.#recover(state, error);
    }
  }

  /** Says what went wrong, and goes back to a state that can be drawn. */
  #recover(failed: State, error: unknown): void {
    const kind = error instanceof TesseraError ? error.kind : error instanceof RangeError ? "memory" : null;
    let message = error instanceof Stopped ? "Stopped." : messageOf(error);
    if (kind === "memory") {
      this.#pool.stop();
      message = "There is too little memory for this picture. Try a smaller size or a smaller model.";
    } else if (kind === "file") {
      this.awaited = failed;
      message +=
        failed === this.#linked ? " A link holds no files: drop it on this page." : " Drop it on this page too.";
    }
    this.#audience.tell(message);
    this.picked = null;
    const isFirst = failed.scene === FIRST.scene && failed.flags === FIRST.flags;
    if (!this.result && (isFirst || kind === "engine")) return;
    this.state = this.result?.state ?? { ...FIRST, files: new Map() };
    this.#pacer.request();
  }
}
