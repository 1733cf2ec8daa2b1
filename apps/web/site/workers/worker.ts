import { type ErrorKind, loadEngine, TesseraError } from "../../module/index.js";
import { type Calls, makeCalls } from "./calls.js";

export interface Request {
  compiled: WebAssembly.Module;
  name: keyof Calls;
  inputs: unknown[];
}

export type Reply = { result: unknown } | { kind: ErrorKind; message: string };

let calls: Promise<Calls> | undefined;

function buffersOf(result: unknown): Transferable[] {
  const parts: unknown[] = ArrayBuffer.isView(result) ? [result] : Object.values(result ?? {});
  return parts.flatMap((part) => (ArrayBuffer.isView(part) ? [part.buffer] : []));
}

addEventListener("message", async ({ data: { compiled, name, inputs } }: MessageEvent<Request>) => {
  try {
    calls ??= loadEngine({ compiled }).then(makeCalls);
    const result: unknown = await Reflect.apply((await calls)[name], undefined, inputs);
    postMessage({ result } satisfies Reply, { transfer: buffersOf(result) });
  } catch (error) {
    const kind = error instanceof TesseraError ? error.kind : error instanceof RangeError ? "memory" : "engine";
    postMessage({ kind, message: error instanceof Error ? error.message : String(error) } satisfies Reply);
  }
});
