// The calls into the compiled engine. apps/web/binding/tessera_web.hpp is the other side.
import instantiate, { type Compiled } from "./compiled/tessera.js";
import { type ErrorKind, TesseraError } from "./error.js";

const PAGES_PER_MIB = 16;
// These two are the linker's, in apps/web/binding/CMakeLists.txt.
const FIRST_MIB = 32;
const MOST_MIB = 2048;

export interface LoadOptions {
  /** What `compileEngine` gave. A page can compile once, and post the result to each worker. */
  compiled?: WebAssembly.Module;
  /** The most memory that the engine may take, in MiB, from 32 to 2048. */
  memoryLimit?: number;
}

/** Bytes in the engine's memory, which last until its next call. */
export interface Span {
  address: number;
  size: number;
}

/** An exercise's step. It reads floats at one place of `memory`, writes its result at another, and says if it did. */
export type RawStep = (memory: Float32Array, inputs: number, result: number) => boolean;

interface NodeFiles {
  readFile(url: URL): Promise<BufferSource>;
}

function cannotLoad(cause: unknown): TesseraError {
  return new TesseraError("engine", `the engine could not be loaded: ${String(cause)}`, { cause });
}

/** Fetches and compiles the WebAssembly file, which lies beside the module. */
export async function compileEngine(): Promise<WebAssembly.Module> {
  const url = new URL("./compiled/tessera.wasm", import.meta.url);
  try {
    if (url.protocol === "file:") {
      // A name that is not a literal keeps bundlers from looking for it.
      const name = "node:fs/promises";
      const files = (await import(/* @vite-ignore */ name)) as NodeFiles;
      return await WebAssembly.compile(await files.readFile(url));
    }
    // Unlike compileStreaming, this asks the host for no particular content type.
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url.href} gave status ${String(response.status)}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw cannotLoad(cause);
  }
}

export class Binding {
  readonly #compiled: Compiled;
  readonly #memory: WebAssembly.Memory;
  readonly #stepPointer: number;
  #floats = new Float32Array();
  #step: RawStep | undefined;
  #stopped: TesseraError | undefined;

  private constructor(compiled: Compiled, memory: WebAssembly.Memory) {
    this.#compiled = compiled;
    this.#memory = memory;
    this.#stepPointer = compiled.addFunction((inputs, result) => {
      // Growing the memory empties every view of it.
      if (this.#floats.length === 0) this.#floats = new Float32Array(memory.buffer);
      return Number(this.#step?.(this.#floats, inputs / 4, result / 4));
    }, "iii");
  }

  static async load({ compiled, memoryLimit = MOST_MIB }: LoadOptions): Promise<Binding> {
    const module = compiled ?? (await compileEngine());
    try {
      const maximum = Math.floor(Math.min(memoryLimit, MOST_MIB) * PAGES_PER_MIB);
      const wasmMemory = new WebAssembly.Memory({ initial: FIRST_MIB * PAGES_PER_MIB, maximum });
      const instance = await new Promise<Compiled>((resolve, reject) => {
        instantiate({
          wasmMemory,
          instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done).catch(reject),
        }).then(resolve, reject);
      });
      return new Binding(instance, wasmMemory);
    } catch (cause) {
      throw cannotLoad(cause);
    }
  }

  /** `inputs` are the call's bulky arguments. `step` must not throw. */
  call(name: string, request: object = {}, inputs: ArrayBufferView[] = [], step?: RawStep): unknown {
    if (this.#stopped) throw this.#stopped;
    // JSON would escape half a surrogate pair, which the engine's parser refuses. The encoder replaces it.
    const encoder = new TextEncoder();
    const mend = (_: string, value: unknown): unknown =>
      typeof value === "string" ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(encoder.encode(value)) : value;
    const text = encoder.encode(JSON.stringify({ call: name, ...request }, mend) + "\0");
    const [address = 0] = [text, ...inputs].map((bytes, slot) => this.#put(slot, bytes));

    let start: number;
    this.#step = step;
    try {
      start = this.#compiled._tessera_call(address, this.#stepPointer);
    } catch (cause) {
      // A trap skips the destructors, so nothing in the engine can be trusted after it.
      throw (this.#stopped = new TesseraError("engine", `the engine has stopped: ${String(cause)}`, { cause }));
    } finally {
      this.#step = undefined;
    }
    const bytes = new Uint8Array(this.#memory.buffer, start);
    const reply = JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)))) as {
      result?: unknown;
      error?: { kind: ErrorKind; message: string };
    };
    if (reply.error) throw new TesseraError(reply.error.kind, reply.error.message);
    return reply.result;
  }

  copy({ address, size }: Span): ArrayBuffer {
    return this.#memory.buffer.slice(address, address + size);
  }

  /** Into the engine's own file system, which exists only in memory. */
  writeFile(path: string, bytes: Uint8Array): void {
    this.#compiled.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#compiled.FS.writeFile(path, bytes);
  }

  #put(slot: number, view: ArrayBufferView): number {
    const address = this.#compiled._tessera_buffer(slot, view.byteLength);
    if (address === 0) throw new TesseraError("memory", "out of memory");
    new Uint8Array(this.#memory.buffer).set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), address);
    return address;
  }
}
