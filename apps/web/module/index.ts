// Tessera as an ES module, for a page, a worker or Node. docs/javascript.md is its manual.
export { compileEngine, type LoadOptions } from "./binding.js";
export { type Engine, loadEngine } from "./engine.js";
export { type ErrorKind, TesseraError } from "./error.js";
export { starterCode } from "./exercises/learner_code.js";
export { joinPictures, splitRegions } from "./regions.js";
export type { Scene } from "./scene.js";
export { mergeSettings } from "./settings.js";
export type * from "./types.js";
