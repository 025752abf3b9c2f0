import { asFolder, connect } from "./client.js";

// Vite 7's dev server moves this module into its cache, and leaves the worker where it was installed.
const VITE_MODULES = String(import.meta.url).match(/^(.*\/node_modules\/)\.vite\/deps\//)?.[1];
const ADVICE = VITE_MODULES
  ? 'set optimizeDeps: { exclude: ["sayso"] } in Vite'
  : "if your bundler leaves it out, as esbuild does, copy node_modules/sayso to your site " +
    'and give its address, as in load({ base: "/sayso/" })';

/** @param {string | URL} address */
const folderAt = (address) => asFolder(new URL(address, location.href).href);

/** @param {string} folder */
const workerIn = (folder) => new Worker(`${folder}browser_worker.js`, { type: "module" });

/** A bundler finds the worker only by this exact form. */
const ownWorker = () => new Worker(new URL("./browser_worker.js", import.meta.url), { type: "module" });

/**
 * The ways to start the worker, likeliest first.
 * @param {string | URL | undefined} base
 */
function starters(base) {
  if (base !== undefined) return [() => workerIn(folderAt(base))];
  return VITE_MODULES ? [() => workerIn(`${VITE_MODULES}sayso/`), ownWorker] : [ownWorker];
}

/** @type {import("./index.js").load} */
export async function load(options = {}) {
  const { base, model } = options;
  const folder = model === undefined ? undefined : folderAt(model);
  const advice =
    base === undefined ? ADVICE : `base must be a copy of the package on this origin, and is ${base}`;
  const unfound = new Error(`Sayso's worker could not start: ${advice}`);
  for (const start of starters(base)) {
    /** @type {import("./client.js").Spawn} */
    const spawn = (receive, fail) => {
      let worker;
      try {
        worker = start();
      } catch (cause) {
        throw Object.assign(unfound, { cause });
      }
      worker.onmessage = ({ data }) => receive(data);
      // Only a script that ran leaves a message.
      worker.onerror = ({ message }) =>
        fail(message ? new Error(`Sayso's worker stopped: ${message}`) : unfound);
      return { post: (order) => worker.postMessage(order), end: () => worker.terminate() };
    };
    try {
      return await connect(spawn, folder, options);
    } catch (cause) {
      if (cause !== unfound) throw cause;
    }
  }
  throw unfound;
}
