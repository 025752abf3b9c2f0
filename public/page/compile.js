// Compiles the one wasm module that the page and its worker both run.

/** A module that holds one `i32x4.relaxed_dot_i8x16_i7x16_add_s`. */
const PROBE = "AGFzbQEAAAABCAFgA3t7ewF7AwIBAAoNAQsAIAAgASAC/ZMCCw==";

export const hasRelaxedSimd = WebAssembly.validate(
  Uint8Array.from(atob(PROBE), (byte) => byte.charCodeAt(0)),
);

/** @param {string} name */
export const beside = (name) => new URL(name, import.meta.url).href;

/** The module comes without relaxed SIMD. Where the browser has it, the kernels' dot products are put back. */
export async function compile() {
  /** @type {[ArrayBuffer, [offset: number, bytes: number[]][]]} */
  const [module, patches] = await Promise.all([
    fetch(beside("sayso-web_bg.wasm")).then((response) => response.arrayBuffer()),
    hasRelaxedSimd ? fetch(beside("relaxed_simd.json")).then((response) => response.json()) : [],
  ]);
  for (const [offset, bytes] of patches) new Uint8Array(module).set(bytes, offset);
  return WebAssembly.compile(module);
}
