// wasm-bindgen writes the module that these describe, from `../src/lib.rs`.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function allow_relaxed_simd(): void;
export function listed_files(manifest: Uint8Array): string;
export class Model {
  constructor(files: Map<string, Uint8Array>);
  generate(request: string, shouldContinue: () => Promise<boolean>): Promise<string | undefined>;
}
