import { Binding, type LoadOptions } from "./binding.js";
import { TesseraError } from "./error.js";
import { expectedPicture, gradeCode } from "./exercises/grading.js";
import { Scene } from "./scene.js";
import { mergeSettings } from "./settings.js";
import type {
  View,
  Exercise,
  Grade,
  Lesson,
  Pixels,
  Measure,
  Picture,
  Plot,
  SceneSource,
  SettingInfo,
  Settings,
} from "./types.js";

interface Catalogue {
  version: string;
  pixelRevision: number;
  settings: SettingInfo[];
  views: View[];
  builtinScenes: string[];
}

/** One copy of the renderer, with its own memory. Each call runs to its end on the calling thread. */
export class Engine {
  readonly version: string;
  readonly pixelRevision: number;
  /** Every setting, group by group. */
  readonly settings: readonly SettingInfo[];
  readonly views: readonly View[];
  /** As `open` takes them: "builtin:torus". */
  readonly builtinScenes: readonly string[];

  readonly #binding: Binding;

  /** @internal */
  constructor(binding: Binding) {
    this.#binding = binding;
    const catalogue = binding.call("catalogue") as Catalogue;
    this.version = catalogue.version;
    this.pixelRevision = catalogue.pixelRevision;
    this.settings = catalogue.settings;
    this.views = catalogue.views;
    this.builtinScenes = catalogue.builtinScenes;
  }

  open(source: SceneSource): Scene {
    return new Scene(this.#binding, source);
  }

  /** What `tessera render --hash` prints for the same picture. */
  hash({ width, height, rgba, linear }: Picture): string {
    if (!linear) throw new TesseraError("usage", "a picture that was drawn with `linear: false` has no hash");
    return this.#binding.call("hash", { width, height }, [rgba, linear]) as string;
  }

  /** In the order of their numbers. */
  lessons(): Lesson[] {
    return this.#binding.call("lessons") as Lesson[];
  }

  /** By its name, its number or a word of its title. */
  lesson(name: string): Lesson {
    return this.#binding.call("lesson", { lesson: name }) as Lesson;
  }

  /** The numbers of the panel at this index. `changes` go on top of the settings of every panel. */
  measure(lesson: string, panel: number, changes: Settings = {}): Measure[] {
    return this.#binding.call("measure", { lesson, panel, settings: mergeSettings(changes) }) as Measure[];
  }

  /** The curves of a panel that is a plot. `changes` go on top of the settings of every curve. */
  plot(lesson: string, panel: number, changes: Settings = {}): Plot {
    return this.#binding.call("plot", { lesson, panel, settings: mergeSettings(changes) }) as Plot;
  }

  /** In the order of the pipeline. */
  exercises(): Exercise[] {
    return this.#binding.call("exercises") as Exercise[];
  }

  exercise(name: string): Exercise {
    return this.#binding.call("exercise", { exercise: name }) as Exercise;
  }

  /** The picture that a right answer draws. */
  expectedPicture(exercise: string): Pixels {
    return expectedPicture(this.#binding, exercise);
  }

  /**
   * Runs JavaScript that defines the exercise's function, as `starterCode` does, and judges it. The code has all the
   * rights of its caller, and may never end. `onProgress` is called every so often while the code's calls do return.
   */
  grade(exercise: string, code: string, onProgress?: () => void): Grade {
    return gradeCode(this.#binding, this.exercise(exercise), code, onProgress);
  }
}

export async function loadEngine(options: LoadOptions = {}): Promise<Engine> {
  return new Engine(await Binding.load(options));
}
