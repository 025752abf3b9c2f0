// A module comes without relaxed SIMD. Where the engine has it, the kernels' dot products are put back.

/** A module that holds one `i32x4.relaxed_dot_i8x16_i7x16_add_s`. */
const PROBE = "AGFzbQEAAAABCAFgA3t7ewF7AwIBAAoNAQsAIAAgASAC/ZMCCw==";

export const hasRelaxedSimd = WebAssembly.validate(
  Uint8Array.from(atob(PROBE), (byte) => byte.charCodeAt(0)),
);

/**
 * @param {Uint8Array<ArrayBuffer>} module
 * @param {[offset: number, bytes: number[]][]} patches
 */
export function compileWith(module, patches) {
  for (const [offset, bytes] of hasRelaxedSimd ? patches : []) module.set(bytes, offset);
  return WebAssembly.compile(module);
}
