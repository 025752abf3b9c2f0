// Compiles the one wasm module that the page and its worker both run.

/** A module that holds one `i32x4.relaxed_dot_i8x16_i7x16_add_s`. */
const PROBE = "AGFzbQEAAAABCAFgA3t7ewF7AwIBAAoNAQsAIAAgASAC/ZMCCw==";
/** `unreachable nop nop`, which is as long as a relaxed instruction and valid in its place. */
const BLANK = [0, 1, 1];

export const hasRelaxedSimd = WebAssembly.validate(
  Uint8Array.from(atob(PROBE), (byte) => byte.charCodeAt(0)),
);

/** @param {string} name */
export const beside = (name) => new URL(name, import.meta.url).href;

export async function compile() {
  const bytes = new Uint8Array(await (await fetch(beside("sayso_bg.wasm"))).arrayBuffer());
  if (!hasRelaxedSimd) {
    /** @type {number[]} */
    const offsets = await (await fetch(beside("relaxed_simd.json"))).json();
    for (const offset of offsets) bytes.set(BLANK, offset);
  }
  return WebAssembly.compile(bytes);
}
