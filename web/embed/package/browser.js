import { connect } from "./client.js";

/** @type {import("./index.js").load} */
export async function load(options = {}) {
  const folder = options.model === undefined ? undefined : new URL(options.model, location.href).href;
  return connect(
    (receive, fail) => {
      const worker = new Worker(new URL("./browser_worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => receive(data);
      worker.onerror = () => fail(new Error("Sayso's worker stopped or could not start"));
      return { post: (order) => worker.postMessage(order), end: () => worker.terminate() };
    },
    folder,
    options,
  );
}
