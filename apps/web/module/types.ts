/** One setting, with its value as the command line writes it: `["size", "640x480"]`. */
export type Flag = readonly [name: string, value: string];

/** A list of numbers is joined by commas, or for `size` by an x. A boolean is `on` or `off`. */
export type SettingValue = string | number | boolean | readonly number[];

/** They apply in order, on top of the scene's own. Each `sun`, `point` or `spot` in a list adds a light. */
export type Settings = readonly Flag[] | Readonly<Record<string, SettingValue>>;

export type Size = readonly [width: number, height: number];
export type Region = readonly [x: number, y: number, width: number, height: number];
export type Vector3 = readonly [x: number, y: number, z: number];

/** The contents of files by their relative names, in which a slash parts folders. */
export type Files = Readonly<Record<string, Uint8Array>>;

export type SceneSource =
  /** A built-in scene such as `builtin:torus`, or a lesson's such as `scenes/road.toml`. */
  | string
  | {
      /** The model, the files that it names, and any that a setting such as `env` names. */
      files: Files;
      /** One of `files`, or a built-in scene. It may be left out if only one file is a scene. */
      name?: string;
      /** Which of a glTF file's scenes, by name or number. */
      scene?: string;
    };

export interface SettingInfo {
  name: string;
  /** The title of its part of the pipeline, such as "Camera". */
  group: string;
  kind: "toggle" | "choice" | "integer" | "number" | "color" | "numbers" | "text" | "path" | "lights";
  /** What stands for a value in help, such as "X,Y,Z". */
  syntax: string;
  /** The words that it takes. A colour or a path may have some too. */
  choices: string[];
  /** The range of each of its numbers, ends included. */
  min: number;
  max: number;
  default: string;
  help: string;
  /** What it takes, in words: "a number from 0 to 1". */
  takes: string;
  /** It also takes "auto", which leaves the choice to the scene. */
  optional: boolean;
  everyday: boolean;
  /** Off its default, it can show a classic mistake. */
  mistake: boolean;
}

/** A value of the setting `view`. */
export interface View {
  name: string;
  help: string;
}

/** sRGB bytes with straight alpha, row by row from the top, as `ImageData` takes them. */
export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8ClampedArray<ArrayBuffer>;
}

/** Plain data, so a worker can post it and transfer its buffers. */
export interface Picture extends Pixels {
  /** Where these pixels lie in the full picture. */
  x: number;
  y: number;
  /** Four floats a pixel: the light before exposure and tone map, or a view's raw values. */
  linear: Float32Array<ArrayBuffer> | null;
  warnings: string[];
  /** From the camera to the final bytes. */
  milliseconds: number;
  trianglesDrawn: number;
}

export interface RenderOptions {
  /** Draws only this part. Parts join into exactly the full picture. */
  region?: Region;
  /** `false` leaves out `Picture.linear`, which is faster, but the picture then has no hash. */
  linear?: boolean;
}

/** A camera with every choice made. As settings, with `orbit` at 0,0, it gives the same view. */
export interface Camera {
  eye: Vector3;
  target: Vector3;
  up: Vector3;
  fov: number;
  projection: "perspective" | "orthographic";
}

/** Numbers by their names in docs/explain.md. One that is not finite is null. */
export type Values = Record<string, number | null | (number | null)[]>;

/** A triangle whose bounding box holds the pixel. */
export interface Candidate {
  object: number;
  node: string;
  mesh: string;
  material: string;
  material_index: number;
  triangle: number;
  /** One per sample, such as "visible", "behind" or "outside edge 1". */
  fates: string[];
  values: Values;
}

/** What `tessera explain --json` prints, with `samples` and `text` besides. */
export interface Explanation {
  pixel: [x: number, y: number];
  rgba: [number, number, number, number];
  /** Where each sample lies, in pixels from the pixel's top left corner. */
  samples: [x: number, y: number][];
  candidates: Candidate[];
  stages: { name: string; subject: string; values: Values }[];
  /** In OpenGL's conventions. The matrices are lists of rows. */
  camera: { view: number[][]; projection: number[][]; near: number; far: number | null };
  /** The story as `tessera explain` prints it. */
  text: string;
}

/** One way to draw a lesson's subject: `engine.open(scene).render(settings)`. */
export interface Variant {
  label: string;
  scene: string;
  /** The lesson's settings and its own. */
  settings: Flag[];
}

export type PlotKind = "lobe" | "distribution" | "fresnel" | "masking" | "energy" | "tone" | "profile";

export interface Panel extends Variant {
  /** Those of `settings` that set it apart from the lesson's other panels. */
  ownSettings: Flag[];
  /** It is meant to be shown with its darkest byte as black and its brightest as white. */
  stretch: boolean;
  /** Null for a picture. */
  plot: PlotKind | null;
  /** Of a lobe plot, in degrees from the normal. */
  lightAngle: number;
  curves: Variant[];
  /** The labels of the numbers that `Engine.measure` gives for it. */
  measures: string[];
}

export interface Lesson {
  number: number;
  name: string;
  title: string;
  text: string;
  /** The source file and the function to read next. */
  file: string;
  function: string;
  scene: string;
  settings: Flag[];
  /** The size of a panel. A smaller picture is meant to be enlarged to it. */
  size: Size;
  /** The names of the settings that are worth turning. */
  knobs: string[];
  columns: number;
  panels: Panel[];
}

export interface Measure {
  label: string;
  /** Rounded as the lesson asks. */
  value: string;
}

export interface Axis {
  label: string;
  min: number;
  max: number;
  logarithmic: boolean;
}

/** In a lobe plot, x is the degrees from the normal, with the light at minus `lightAngle`, and y is a radius. */
export interface Plot {
  x: Axis;
  y: Axis;
  curves: { label: string; points: [x: number, y: number][] }[];
}

export type ValueType = "boolean" | "number" | "vec2" | "vec3" | "vec4" | "mat3" | "mat4";

/** One step of the textbook renderer, for a learner to write. */
export interface Exercise {
  name: string;
  title: string;
  task: string;
  formula: string;
  lesson: string;
  function: string;
  parameters: { name: string; type: ValueType; help: string }[];
  result: { type: ValueType; help: string };
  /** Otherwise it runs before there are pixels: for each object, vertex or triangle. */
  perPixel: boolean;
}

/** One call of a step. As numbers, a boolean is 0 or 1, and a matrix is its columns one after another. */
export interface Difference {
  /** Where it was called. For a step that runs before there are pixels, the first pixel that comes out wrong. */
  pixel: [x: number, y: number] | null;
  /** One list for each parameter. */
  inputs: number[][];
  /** Null if the call gave no result. */
  yours: number[] | null;
  expected: number[];
}

export interface Grade {
  passed: boolean;
  firstDifference: Difference | null;
  /** The mistake or the error, in words. Null if the cause is not known. */
  diagnosis: string | null;
  /** As the learner's step draws it. Null if it could not. */
  yours: Pixels | null;
  expected: Pixels;
  /** What the step gave to `console.log` in the call of the first difference. */
  printed: string[];
}
