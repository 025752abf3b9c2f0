// Links the module of the code that only some visitors need: tables, the lab, the papers' Transformers and WebGPU.

/**
 * Gives the page's or the worker's instance a `linkDeferred`, which can be called again after it has failed.
 * @param {unknown} instance Its exports.
 */
export function offerDeferred(instance) {
  const core = /** @type {WebAssembly.ModuleImports & { table0: WebAssembly.Table }} */ (instance);
  const slots = new Proxy({}, { get: (_, slot) => core.table0.get(Number(slot)) });
  const link = async () => {
    const response = await fetch(new URL("deferred/sayso-web.wasm", import.meta.url));
    await WebAssembly.instantiate(await response.arrayBuffer(), { core, slots });
  };
  /** @type {Promise<void> | undefined} */
  let linking;
  const linkDeferred = () => {
    linking ??= link().catch((error) => {
      linking = undefined;
      throw error;
    });
    return linking;
  };
  Object.assign(globalThis, { linkDeferred });
}
