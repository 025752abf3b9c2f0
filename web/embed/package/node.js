import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { connect } from "./client.js";

/** @type {import("./index.js").load} */
export async function load(options = {}) {
  const { model } = options;
  const folder = typeof model === "string" && !/^(https?|file):/.test(model) ? pathToFileURL(model) : model;
  return connect(
    (receive, fail) => {
      // The caller's own flags, such as --input-type, may not suit a worker.
      const worker = new Worker(new URL("./node_worker.js", import.meta.url), { execArgv: [] });
      worker.on("message", receive).on("error", fail);
      return {
        post: (order) => worker.postMessage(order),
        // An idle writer does not keep the program running.
        setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
        end: () => worker.terminate(),
      };
    },
    folder?.toString(),
    options,
  );
}
