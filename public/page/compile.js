// Compiles the one wasm module that the page and its worker both run.

import { compileWith } from "./relaxed_simd.js";

/** @param {string} name */
export const beside = (name) => new URL(name, import.meta.url).href;

export async function compile() {
  const [module, patches] = await Promise.all([
    fetch(beside("sayso-web_bg.wasm")).then((response) => response.arrayBuffer()),
    fetch(beside("relaxed_simd.json")).then((response) => response.json()),
  ]);
  return compileWith(new Uint8Array(module), patches);
}
