// wasm-bindgen writes the module that these describe, from `../src/lib.rs`.

export default function start(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function allow_relaxed_simd(): void;
export function listed_files(manifest: Uint8Array): string;
export class Model {
  constructor(files: Map<string, Uint8Array>);
  generate(request: string, shouldContinue: () => Promise<boolean>): Promise<string | undefined>;
  /** `options` is JSON, with any of `style`, `sheet` and `format`. */
  table(name: string, bytes: Uint8Array, options: string): Table;
  /** The next few rows as JSON, or nothing at the end. */
  next_rows(table: Table): string | undefined;
}
export class Table {
  private constructor();
  /** How the file was read, as JSON. */
  notes(): string;
  /** The table with its texts, if a format was asked. Call it once, after the last rows. */
  finish(): Uint8Array<ArrayBuffer> | undefined;
  free(): void;
}
