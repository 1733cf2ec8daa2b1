/**
 * - `file`: a file is missing.
 * - `data`: a file is damaged, or needs something that Tessera does not support.
 * - `limit`: the input is past one of Tessera's limits.
 * - `setting`: a setting is unknown, or its value is not allowed.
 * - `usage`: there is no such lesson, panel or exercise, or the scene is closed.
 * - `memory`: there was too little. The engine goes on working.
 * - `engine`: the engine could not be loaded, or has stopped for good. Load another.
 */
export type ErrorKind = "file" | "data" | "limit" | "setting" | "usage" | "memory" | "engine";

/** The message is one line that names the cause. It may quote a file, so show it as text. */
export class TesseraError extends Error {
  override readonly name = "TesseraError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}
