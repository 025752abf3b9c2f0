// Starts the worker. Its first message is the compiled module, so that nothing is downloaded twice.

const crash = () => postMessage(JSON.stringify("crashed"));
addEventListener("unhandledrejection", crash);

// wgpu asks for every limit that it knows, and a browser refuses a request that names a limit newer than
// itself. Sayso raises only these two, which every WebGPU has.
const adapter = Reflect.get(self, "GPUAdapter")?.prototype;
if (adapter) {
  const { requestDevice } = adapter;
  /** @param {{ requiredLimits: Record<string, number> }} descriptor */
  adapter.requestDevice = function (descriptor) {
    const { maxBufferSize, maxStorageBufferBindingSize } = descriptor.requiredLimits;
    const requiredLimits = { maxBufferSize, maxStorageBufferBindingSize };
    return requestDevice.call(this, { ...descriptor, requiredLimits });
  };
}

/**
 * Calls the reader of files, which is fetched at its first use.
 * @param {string} name
 * @param {unknown[]} parameters
 */
async function callReader(name, parameters) {
  const reader = await import(new URL("reader/sayso-reader.js", import.meta.url).href);
  await reader.default();
  return reader[name](...parameters);
}
Object.assign(self, { callReader });

/** @param {MessageEvent<WebAssembly.Module>} first */
async function start({ data }) {
  const { hasRelaxedSimd } = await import("./relaxed_simd.js");
  const sayso = await import(new URL("sayso-web.js", import.meta.url).href);
  await sayso.default({ module_or_path: data });
  sayso.serve(hasRelaxedSimd);
}

addEventListener("message", start, { once: true });
