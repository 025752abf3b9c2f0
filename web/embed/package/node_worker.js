import { createReadStream } from "node:fs";
import { parentPort } from "node:worker_threads";
import { download, serve } from "./server.js";

/** @type {import("./server.js").Open} */
const open = (address) =>
  address.startsWith("file:") ? createReadStream(new URL(address)) : download(address);

parentPort?.on(
  "message",
  serve(open, (report) => parentPort?.postMessage(report)),
);
