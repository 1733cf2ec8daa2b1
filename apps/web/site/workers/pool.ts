import type { Flag, Picture, Size } from "../../module/index.js";
import { compileEngine, joinPictures, splitRegions, TesseraError } from "../../module/index.js";
import type { Calls, SceneReference } from "./calls.js";
import type { Reply, Request } from "./worker.js";

/** Each holds its own copy of the scene, so more would cost more memory than they gain in speed. */
const MOST_WORKERS = 4;

/** What a call gives when `stop` cuts it short. */
export class Stopped extends Error {}

/** One worker, which takes its calls in order. It starts when it is needed, and again after it has failed. */
export class EngineWorker {
  readonly #compiled: () => Promise<WebAssembly.Module>;
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #stops = 0;
  #abandon: ((reason: Error) => void) | undefined;

  constructor(compiled: () => Promise<WebAssembly.Module>) {
    this.#compiled = compiled;
  }

  call<Name extends keyof Calls>(name: Name, ...inputs: Parameters<Calls[Name]>) {
    const stops = this.#stops;
    const result = this.#last.then(async () => {
      // The worker's script loads while the engine compiles.
      this.#worker ??= this.#start();
      const compiled = await this.#compiled();
      if (stops !== this.#stops) throw new Stopped();
      return this.#ask({ compiled, name, inputs });
    });
    this.#last = result.catch(() => undefined);
    return result as Promise<Awaited<ReturnType<Calls[Name]>>>;
  }

  /** Gives up every call so far. */
  stop(): void {
    this.#stops++;
    this.#end(new Stopped());
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.#end(new TesseraError("engine", "a worker could not be started"));
    return worker;
  }

  #end(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#abandon?.(reason);
  }

  #ask(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const worker = (this.#worker ??= this.#start());
      this.#abandon = reject;
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("result" in data) return resolve(data.result);
        const error = new TesseraError(data.kind, data.message);
        // An engine's memory never shrinks, so only its end gives that back.
        if (data.kind === "engine" || data.kind === "memory") this.#end(error);
        else reject(error);
      };
      worker.postMessage(request);
    });
  }
}

export class Pool {
  readonly painters: EngineWorker[];
  /** For plots and measurements, which can be slow, and must not hold up a picture that is being dragged. */
  readonly clerk: EngineWorker;

  constructor() {
    let compiling: Promise<WebAssembly.Module> | undefined;
    const compiled = (): Promise<WebAssembly.Module> =>
      (compiling ??= compileEngine().catch((error: unknown) => {
        compiling = undefined;
        throw error;
      }));
    const length = Math.min(navigator.hardwareConcurrency, MOST_WORKERS);
    this.painters = Array.from({ length }, () => new EngineWorker(compiled));
    this.clerk = new EngineWorker(compiled);
  }

  /** Shares a picture of this size out among at most `count` workers. */
  async render(scene: SceneReference, flags: Flag[], size: Size, count: number, linear: boolean): Promise<Picture> {
    const regions = splitRegions(size, Math.min(count, this.painters.length));
    if (regions.length === 1) return this.painters[0].call("render", scene, flags, { linear });
    const parts = regions.map((region, i) => this.painters[i].call("render", scene, flags, { region, linear }));
    return joinPictures(await Promise.all(parts));
  }

  stop(): void {
    for (const painter of this.painters) painter.stop();
  }
}
