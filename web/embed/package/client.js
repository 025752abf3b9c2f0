// The caller's side of the worker, for browsers and Node alike.

import { ENGINE, WRITER } from "./assets.js";

/**
 * @typedef {object} Thread
 * @property {(message: import("./server.js").Order) => void} post
 * @property {(isBusy: boolean) => void} [setBusy]
 * @property {() => void} end
 */

/**
 * @param {(receive: (message: import("./server.js").Report) => void, fail: (cause: Error) => void) => Thread} spawn
 * @param {string | undefined} folder The address of a bundle, unless it is the package's own.
 * @param {import("./index.js").LoadOptions} options
 * @returns {Promise<import("./index.js").Writer>}
 */
export async function connect(spawn, folder, { onProgress, signal }) {
  signal?.throwIfAborted();
  /** @type {Map<number, { resolve: (result: string) => void, reject: (cause: unknown) => void }>} */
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
    if ("progress" in report) waiting && onProgress?.(report.progress);
    else if ("error" in report) waiting?.reject(new Error(report.error));
    else waiting?.resolve(report.result);
  }, end);

  /**
   * @param {{ load: import("./server.js").Sources } | { request: string }} task
   * @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  async function ask(task, signal) {
    if (ending) throw ending;
    signal?.throwIfAborted();
    const id = ++lastId;
    const cancel = () => {
      thread.post({ id, cancel: true });
      open.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    thread.setBusy?.(true);
    try {
      return await new Promise((resolve, reject) => {
        open.set(id, { resolve, reject });
        thread.post({ id, ...task });
      });
    } finally {
      open.delete(id);
      signal?.removeEventListener("abort", cancel);
      thread.setBusy?.(open.size > 0);
    }
  }

  const close = () => end(new Error("the writer has been closed"));
  try {
    await ask({ load: { engine: ENGINE, model: folder?.replace(/\/?$/, "/") ?? WRITER } }, signal);
  } catch (cause) {
    close();
    throw cause;
  }
  return {
    generate: async (request, { signal } = {}) =>
      JSON.parse(await ask({ request: JSON.stringify(request) }, signal)),
    close,
  };
}
