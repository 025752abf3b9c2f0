// The caller's side of the worker, for browsers and Node alike.

/**
 * @typedef {object} Thread
 * @property {(message: import("./server.js").Order) => void} post
 * @property {(isBusy: boolean) => void} [setBusy]
 * @property {() => void} end
 */

/** @typedef {(receive: (message: import("./server.js").Report) => void, fail: (cause: Error) => void) => Thread} Spawn */

export const asFolder = (/** @type {string} */ address) => address.replace(/\/?$/, "/");

/** @param {import("./index.js").TableFile} file */
async function bytesOf(file) {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (typeof file?.arrayBuffer === "function") return new Uint8Array(await file.arrayBuffer());
  throw new TypeError("a table must be a Blob, a Uint8Array, an ArrayBuffer or the text of a file");
}

/**
 * @param {Spawn} spawn
 * @param {string | undefined} folder The address of a bundle, unless it is the package's own.
 * @param {import("./index.js").LoadOptions} options
 * @returns {Promise<import("./index.js").Writer>}
 */
export async function connect(spawn, folder, { onProgress, signal }) {
  signal?.throwIfAborted();
  /** @type {Map<number, { resolve: (result: any) => void, reject: (cause: unknown) => void, advance: (progress: any) => void }>} */
  const open = new Map();
  let lastId = 0;
  /** @type {Error | undefined} */
  let ending;
  const end = (/** @type {Error} */ cause) => {
    ending ??= cause;
    thread.end();
    for (const { reject } of open.values()) reject(ending);
  };
  const thread = spawn((report) => {
    const waiting = open.get(report.id);
    if ("progress" in report) waiting?.advance(report.progress);
    else if ("error" in report) waiting?.reject(new Error(report.error));
    else waiting?.resolve(report.result);
  }, end);

  /**
   * @param {import("./server.js").Task} task
   * @param {AbortSignal} [signal]
   * @param {(progress: any) => void} [onProgress]
   */
  async function ask(task, signal, onProgress) {
    if (ending) throw ending;
    signal?.throwIfAborted();
    const id = ++lastId;
    const cancel = (/** @type {unknown} */ cause) => {
      thread.post({ id, cancel: true });
      open.get(id)?.reject(cause);
    };
    const abort = () => cancel(signal?.reason);
    const advance = (/** @type {unknown} */ progress) => {
      try {
        onProgress?.(progress);
      } catch (cause) {
        cancel(cause);
      }
    };
    signal?.addEventListener("abort", abort);
    thread.setBusy?.(true);
    try {
      return await new Promise((resolve, reject) => {
        open.set(id, { resolve, reject, advance });
        thread.post({ id, ...task });
      });
    } finally {
      open.delete(id);
      signal?.removeEventListener("abort", abort);
      thread.setBusy?.(open.size > 0);
    }
  }

  const close = () => end(new Error("the writer has been closed"));
  try {
    await ask({ load: { folder } }, signal, onProgress);
  } catch (cause) {
    close();
    throw cause;
  }
  return {
    generate: async (request, { signal } = {}) =>
      JSON.parse(await ask({ request: JSON.stringify(request) }, signal)),
    async table(file, { name, onProgress, signal, ...options } = {}) {
      const bytes = await bytesOf(file);
      name ||= /** @type {File} */ (file).name || "table.csv";
      /** @type {import("./index.js").Row[]} */
      const rows = [];
      const onBatch = (/** @type {string} */ batch) => {
        rows.push(...JSON.parse(batch));
        onProgress?.({ rows: rows.length });
      };
      const table = { name, bytes, options: JSON.stringify(options) };
      return { rows, ...(await ask({ table }, signal, onBatch)) };
    },
    close,
  };
}
