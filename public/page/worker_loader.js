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

// A model's bytes pass through one small buffer on their way in and out. Copies would stay as garbage until
// long after it is loaded, and add a third to the worker's peak memory.
const CHUNK_BYTES = 1 << 18;

/**
 * Each chunk is good only until the next is read.
 * @param {ReadableStream<Uint8Array>} body
 */
function chunkReader(body) {
  try {
    const reader = body.getReader({ mode: "byob" });
    let buffer = new ArrayBuffer(CHUNK_BYTES);
    const read = async () => {
      const chunk = await reader.read(new Uint8Array(buffer));
      buffer = chunk.value?.buffer ?? buffer;
      return chunk;
    };
    return { read, cancel: () => reader.cancel() };
  } catch {
    // Safari's bodies take no buffer.
    return body.getReader();
  }
}

/**
 * A response of some bytes of wasm's memory, which must stay there until it has been read.
 * @param {WebAssembly.Memory} memory
 * @param {number} start
 * @param {number} length
 */
function responseOf(memory, start, length) {
  const buffer = new Uint8Array(CHUNK_BYTES);
  let done = 0;
  const pull = (/** @type {ReadableStreamDefaultController} */ stream) => {
    const count = Math.min(CHUNK_BYTES, length - done);
    if (count === 0) return stream.close();
    buffer.set(new Uint8Array(memory.buffer, start + done, count));
    stream.enqueue(buffer.subarray(0, count));
    done += count;
  };
  return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }));
}

Object.assign(self, { callReader, chunkReader, responseOf });

/** @param {MessageEvent<WebAssembly.Module>} first */
async function start({ data }) {
  const { hasRelaxedSimd } = await import("./relaxed_simd.js");
  const { offerDeferred } = await import("./deferred.js");
  const sayso = await import(new URL("sayso-web.js", import.meta.url).href);
  offerDeferred(await sayso.default({ module_or_path: data }));
  sayso.serve(hasRelaxedSimd);
}

addEventListener("message", start, { once: true });
