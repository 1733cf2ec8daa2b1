// What a worker can be asked. Each has an engine of its own.
import type { Camera, Engine, Flag, Picture, RenderOptions, Scene } from "../../module/index.js";
import { mergeSettings, TesseraError } from "../../module/index.js";

/** Enough for the figures on a screen. */
const MOST_OPEN_SCENES = 10;

export interface SceneReference {
  name: string;
  /** References with one key share an open scene, and what it has prepared. */
  key: string;
  /** By their relative names. Posting a file copies none of its bytes. */
  files?: Map<string, Blob>;
  /** Closes every other scene, to leave this one the memory. */
  alone?: boolean;
}

export interface Description {
  /** The text of every setting. */
  values: Record<string, string>;
  camera: Camera;
  /** The camera before `orbit` swings it. */
  restingCamera: Camera;
  warnings: readonly string[];
  /** What the settings of these names can choose in this scene. */
  names: Record<string, readonly string[]>;
  /** The file of a lesson's scene. */
  text: string | null;
}

async function readFiles(files: Map<string, Blob>): Promise<Record<string, Uint8Array>> {
  const read = async ([name, file]: [string, Blob]): Promise<[string, Uint8Array]> => {
    try {
      return [name, new Uint8Array(await file.arrayBuffer())];
    } catch (cause) {
      throw new TesseraError("file", `${name}: the browser could not read it. Open it again`, { cause });
    }
  };
  return Object.fromEntries(await Promise.all([...files].map(read)));
}

export function makeCalls(engine: Engine) {
  /** In the order of their last use. */
  const scenes = new Map<string, Scene>();

  async function open({ name, key, files, alone }: SceneReference): Promise<Scene> {
    const known = scenes.get(key);
    scenes.delete(key);
    for (const [oldKey, old] of scenes) {
      if (!alone && scenes.size < MOST_OPEN_SCENES) break;
      old.close();
      scenes.delete(oldKey);
    }
    const scene = known ?? engine.open(files?.size ? { name, files: await readFiles(files) } : name);
    scenes.set(key, scene);
    return scene;
  }

  return {
    render: async (scene: SceneReference, flags: Flag[], options: RenderOptions) =>
      (await open(scene)).render(flags, options),
    explain: async (scene: SceneReference, flags: Flag[], x: number, y: number) =>
      (await open(scene)).explain(flags, x, y),
    command: async (scene: SceneReference, flags: Flag[]) => (await open(scene)).command(flags),
    png: async (scene: SceneReference, flags: Flag[], picture: Picture) => (await open(scene)).png(picture, flags),
    hash: (picture: Picture) => engine.hash(picture),
    measure: (lesson: string, panel: number) => engine.measure(lesson, panel),
    plot: (lesson: string, panel: number, changes: Flag[]) => engine.plot(lesson, panel, changes),

    async describe(reference: SceneReference, flags: Flag[]): Promise<Description> {
      const scene = await open(reference);
      const named = (names: readonly string[]): string[] => names.map((name, i) => name || String(i));
      return {
        values: scene.resolveSettings(flags),
        camera: scene.camera(flags),
        restingCamera: scene.camera(mergeSettings(flags, { orbit: [0, 0] })),
        warnings: scene.warnings,
        names: { camera: ["auto", ...named(scene.cameras)], animation: named(scene.animations) },
        text: scene.text,
      };
    },

    /** Parts the flags that the engine takes from those that it refuses, and gives its reasons. */
    async sift(reference: SceneReference, flags: Flag[]): Promise<{ taken: Flag[]; reasons: string[] }> {
      const scene = await open(reference);
      const refusal = (some: Flag[]): string | null => {
        try {
          scene.resolveSettings(some);
          return null;
        } catch (error) {
          if (error instanceof TesseraError && error.kind === "setting") return error.message;
          throw error;
        }
      };
      if (refusal(flags) === null) return { taken: flags, reasons: [] };
      const taken: Flag[] = [];
      const reasons: string[] = [];
      for (const flag of flags) {
        const reason = refusal([...taken, flag]);
        if (reason === null) taken.push(flag);
        else reasons.push(reason);
      }
      return { taken, reasons };
    },
  };
}

export type Calls = ReturnType<typeof makeCalls>;
