import type { Binding, Span } from "./binding.js";
import { TesseraError } from "./error.js";
import { mergeSettings } from "./settings.js";
import type { Camera, Explanation, Files, Flag, Picture, RenderOptions, SceneSource, Settings } from "./types.js";

interface Opened {
  name: string;
  warnings: string[];
  settings: Flag[];
  cameras: string[];
  animations: string[];
  text: string | null;
}

type Drawn = Omit<Picture, "rgba" | "linear"> & { rgba: Span; linear: Span };

let scenesOpened = 0;

function writeFiles(binding: Binding, folder: string, files: Files): void {
  for (const [name, bytes] of Object.entries(files)) {
    if (name.split("/").includes("..")) throw new TesseraError("file", `${name}: a name must not hold '..'`);
    try {
      binding.writeFile(`${folder}/${name}`, bytes);
    } catch (cause) {
      if (cause instanceof RangeError) throw new TesseraError("memory", `${name}: out of memory`, { cause });
      throw new TesseraError("file", `${name}: this cannot be the name of a file`, { cause });
    }
  }
}

/** An open scene. It keeps what it prepared, so a later frame redoes only what its settings change. */
export class Scene {
  /** What a command line calls it. */
  readonly name: string;
  /** What loading repaired or left out. */
  readonly warnings: readonly string[];
  /** Those that a scene file brings along. They apply by themselves. */
  readonly settings: readonly Flag[];
  /** The names of what the settings `camera` and `animation` can choose. A name may be empty. */
  readonly cameras: readonly string[];
  readonly animations: readonly string[];
  /** The file of a lesson's scene, which `command` needs under `name`. Otherwise null. */
  readonly text: string | null;

  readonly #binding: Binding;
  /** It holds the scene's files, and names the scene to the engine. */
  readonly #folder = `/scenes/${String(++scenesOpened)}`;

  /** @internal */
  constructor(binding: Binding, source: SceneSource) {
    this.#binding = binding;
    const { files, name = "", scene = "" } = typeof source === "string" ? { files: {}, name: source } : source;
    let opened: Opened;
    try {
      writeFiles(binding, this.#folder, files);
      opened = binding.call("open", { folder: this.#folder, name, scene }) as Opened;
    } catch (error) {
      this.close();
      throw error;
    }
    this.name = opened.name;
    this.warnings = opened.warnings;
    this.settings = opened.settings;
    this.cameras = opened.cameras;
    this.animations = opened.animations;
    this.text = opened.text;
  }

  render(settings: Settings = {}, { region, linear = true }: RenderOptions = {}): Picture {
    const drawn = this.#call("render", mergeSettings(settings, region ? { region } : {}), { linear }) as Drawn;
    return {
      ...drawn,
      rgba: new Uint8ClampedArray(this.#binding.copy(drawn.rgba)),
      linear: linear ? new Float32Array(this.#binding.copy(drawn.linear)) : null,
    };
  }

  /** The story of one pixel of the full picture. */
  explain(settings: Settings, x: number, y: number): Explanation {
    return this.#call("explain", settings, { x: Math.floor(x), y: Math.floor(y) }) as Explanation;
  }

  camera(settings: Settings = {}): Camera {
    return this.#call("camera", settings) as Camera;
  }

  /** The text of every setting, once the scene's own, a preset and these have been applied. It checks them too. */
  resolveSettings(settings: Settings = {}): Record<string, string> {
    return this.#call("resolve", settings) as Record<string, string>;
  }

  /** The `tessera render` command that draws the same picture, quoted for a POSIX shell. */
  command(settings: Settings = {}): string {
    return this.#call("command", settings) as string;
  }

  /** The file that `command` writes, with its notes on how it was drawn. `picture` must come from `settings`. */
  png(picture: Picture, settings: Settings = {}): Uint8Array<ArrayBuffer> {
    const { width, height, rgba } = picture;
    return new Uint8Array(this.#binding.copy(this.#call("png", settings, { width, height }, [rgba]) as Span));
  }

  /** Frees its memory, which JavaScript's garbage collector cannot. */
  close(): void {
    this.#binding.call("close", { folder: this.#folder });
  }

  #call(name: string, settings: Settings, more: object = {}, inputs: ArrayBufferView[] = []): unknown {
    return this.#binding.call(name, { folder: this.#folder, settings: mergeSettings(settings), ...more }, inputs);
  }
}
