// The worker's side: loads the engine and a model, and serves requests in turn.

import start, { allow_relaxed_simd, listed_files, Model } from "./engine.js";
import { PATCHES } from "./patches.js";
import { compileWith, hasRelaxedSimd } from "./relaxed_simd.js";

/** @typedef {{ engine: string, model: string | Record<string, string> }} Sources A folder, or each file's address. */
/** @typedef {{ id: number } & ({ load: Sources } | { request: string } | { cancel: true })} Order */
/** @typedef {{ id: number } & ({ progress: import("./index.js").Progress } | { result: string } | { error: string })} Report */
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
 * @param {Sources} sources
 * @param {(progress: import("./index.js").Progress) => void} onProgress
 */
async function loadModel(open, { engine, model }, onProgress) {
  const addressOf = (/** @type {string} */ name) => (typeof model === "string" ? model + name : model[name]);
  const [module, manifest] = await Promise.all([
    read(open, engine),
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
    try {
      if ("load" in order) {
        model = await loadModel(open, order.load, (progress) => post({ id, progress }));
        post({ id, result: "" });
      } else if (await shouldContinue()) {
        const result = await model.generate(order.request, shouldContinue);
        if (result) post({ id, result });
      }
    } catch (cause) {
      post({ id, error: cause instanceof Error ? cause.message : String(cause) });
    }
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
