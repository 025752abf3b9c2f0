import nodeModule from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import threads, { Worker } from "node:worker_threads";
import { asFolder, connect } from "./client.js";

const ADVICE =
  'the package is not installed beside this bundle. In Next.js, set serverExternalPackages: ["sayso"]. ' +
  "Elsewhere, install it there, or give the path of a copy, as in load({ base })";
// The caller's own flags, such as --input-type, may not suit a worker.
const OPTIONS = { execArgv: [] };
// Bundlers rewrite the calls of these that they can see.
const unseen = Object.assign({}, nodeModule, threads);

/** @param {string | URL} place A path or an address. */
const folderAt = (place) =>
  asFolder(
    String(typeof place === "string" && !/^(https?|file):/.test(place) ? pathToFileURL(place) : place),
  );

/** Few bundlers carry a worker along, so the installed one is preferred. */
function installedWorker() {
  // A CommonJS bundle has no import.meta, and webpack's is a path on the machine that built it.
  for (const from of [import.meta.url, process.argv[1]]) {
    try {
      return unseen.createRequire(from).resolve("sayso/node_worker.js");
    } catch {}
  }
}

/** @param {string | URL | undefined} base */
function startWorker(base) {
  const file = base === undefined ? installedWorker() : fileURLToPath(`${folderAt(base)}node_worker.js`);
  if (file) return new unseen.Worker(file, OPTIONS);
  // A bundler finds the worker only by this exact form.
  return new Worker(new URL("./node_worker.js", import.meta.url), OPTIONS);
}

/** @type {import("./index.js").load} */
export async function load(options = {}) {
  const { base, model } = options;
  const advice = base === undefined ? ADVICE : `base must be a copy of the package, and is ${base}`;
  const unfound = (/** @type {unknown} */ cause) =>
    new Error(`Sayso's worker could not start: ${advice}`, { cause });
  return connect(
    (receive, fail) => {
      let worker;
      try {
        worker = startWorker(base);
      } catch (cause) {
        throw unfound(cause);
      }
      worker.on("message", receive);
      worker.on("error", (/** @type {NodeJS.ErrnoException} */ cause) =>
        fail(cause.code?.endsWith("MODULE_NOT_FOUND") ? unfound(cause) : cause),
      );
      return {
        post: (order) => worker.postMessage(order),
        // An idle writer does not keep the program running.
        setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
        end: () => worker.terminate(),
      };
    },
    model === undefined ? undefined : folderAt(model),
    options,
  );
}
