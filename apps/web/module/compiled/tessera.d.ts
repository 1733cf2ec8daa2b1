// The build puts tessera.js and tessera.wasm beside this file. These are the parts of them that the module uses.

export interface Compiled {
  _tessera_call(request: number, step: number): number;
  _tessera_buffer(slot: number, size: number): number;
  addFunction(callback: (inputs: number, result: number) => number, signature: string): number;
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, data: Uint8Array): void;
  };
}

export default function instantiate(options: {
  wasmMemory: WebAssembly.Memory;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}): Promise<Compiled>;
