// The worker's side: loads the engine and a model, and serves requests in turn.

import { ENGINE, WRITER } from "./assets.js";
import start, { allow_relaxed_simd, listed_files, Model } from "./engine.js";
import { PATCHES } from "./patches.js";
import { compileWith, hasRelaxedSimd } from "./relaxed_simd.js";

/** @typedef {{ name: string, bytes: Uint8Array, options: string }} TableTask */
/** @typedef {{ load: { folder?: string } } | { request: string } | { table: TableTask }} Task */
/** @typedef {{ id: number } & (Task | { cancel: true })} Order */
/** @typedef {import("./index.js").Progress | string} Progress A model's bytes so far, or a table's next rows as JSON. */
/** @typedef {string | Omit<import("./index.js").TableResult, "rows">} Result */
/** @typedef {{ id: number } & ({ progress: Progress } | { result: Result } | { error: string })} Report */
/** @typedef {(address: string) => AsyncIterable<Uint8Array>} Open */

const MANIFEST = "manifest.json";
const MAX_MANIFEST_BYTES = 2 ** 20;
/** Milliseconds of work between two looks for a cancellation. */
const TIME_SLICE_MS = 10;

/** Unlike a timer, a message is never delayed. */
function letMessagesIn() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/**
 * Stops once there are more bytes than `limit`, which then fail their checksum.
 * @param {Open} open
 * @param {string} address
 * @param {(bytes: number) => void} [onChunk]
 */
async function read(open, address, limit = Number.POSITIVE_INFINITY, onChunk = () => {}) {
  /** @type {BlobPart[]} */
  const chunks = [];
  let size = 0;
  try {
    for await (const chunk of open(address)) {
      chunks.push(/** @type {BlobPart} */ (chunk));
      size += chunk.length;
      if (size > limit) break;
      onChunk(chunk.length);
    }
  } catch (cause) {
    throw new Error(`cannot read ${address}: ${cause instanceof Error ? cause.message : cause}`);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @type {Open} */
export async function* download(address) {
  // Bundlers inline small files, and a page's policy may forbid fetching those.
  const inlined = address.match(/^data:[^,]*;base64,(.*)/)?.[1];
  if (inlined !== undefined) return yield Uint8Array.from(atob(inlined), (byte) => byte.charCodeAt(0));
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  const reader = response.body.getReader();
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) yield part.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/**
 * @param {Open} open
 * @param {string | undefined} folder
 * @param {(progress: import("./index.js").Progress) => void} onProgress
 */
async function loadModel(open, folder, onProgress) {
  const addressOf = (/** @type {string} */ name) => (folder ? folder + name : WRITER[name]);
  const [module, manifest] = await Promise.all([
    read(open, ENGINE),
    read(open, addressOf(MANIFEST), MAX_MANIFEST_BYTES),
  ]);
  await start({ module_or_path: await compileWith(module, PATCHES) });
  if (hasRelaxedSimd) allow_relaxed_simd();
  /** @type {{ name: string, bytes: number }[]} */
  const listed = JSON.parse(listed_files(manifest));
  const progress = { loaded: 0, total: listed.reduce((sum, { bytes }) => sum + bytes, 0) };
  const onChunk = (/** @type {number} */ bytes) => {
    progress.loaded += bytes;
    onProgress(progress);
  };
  const files = new Map([[MANIFEST, manifest]]);
  for (const { name, bytes } of listed) files.set(name, await read(open, addressOf(name), bytes, onChunk));
  return new Model(files);
}

/**
 * Gives the listener for the caller's orders.
 * @param {Open} open
 * @param {(report: Report) => void} post
 */
export function serve(open, post) {
  /** @type {Model} */
  let model;
  /** @type {Set<number>} */
  const wanted = new Set();
  let [turn, sliceStarted] = [Promise.resolve(), 0];

  /** @param {Exclude<Order, { cancel: true }>} order */
  async function perform(order) {
    const { id } = order;
    const shouldContinue = async () => {
      if (performance.now() - sliceStarted >= TIME_SLICE_MS) {
        await letMessagesIn();
        sliceStarted = performance.now();
      }
      return wanted.has(id);
    };
    /** @type {import("./engine.js").Table | undefined} */
    let table;
    try {
      if ("load" in order) {
        model = await loadModel(open, order.load.folder, (progress) => post({ id, progress }));
        post({ id, result: "" });
      } else if ("table" in order) {
        const { name, bytes, options } = order.table;
        while (await shouldContinue()) {
          table ??= model.table(name, bytes, options);
          const rows = model.next_rows(table);
          if (rows === undefined) {
            const [notes, file] = [JSON.parse(table.notes()), table.finish()];
            post({ id, result: file ? { notes, file } : { notes } });
            break;
          }
          post({ id, progress: rows });
        }
      } else if (await shouldContinue()) {
        const result = await model.generate(order.request, shouldContinue);
        if (result) post({ id, result });
      }
    } catch (cause) {
      // An engine that has panicked is unsound, so the worker ends.
      if (cause instanceof WebAssembly.RuntimeError) throw cause;
      post({ id, error: cause instanceof Error ? cause.message : String(cause) });
    }
    table?.free();
    wanted.delete(id);
  }

  return (/** @type {Order} */ order) => {
    if ("cancel" in order) {
      wanted.delete(order.id);
    } else {
      wanted.add(order.id);
      turn = turn.then(() => perform(order));
    }
  };
}
