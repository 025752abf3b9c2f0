import { download, serve } from "./server.js";

const receive = serve(download, (report) => postMessage(report));
addEventListener("message", ({ data }) => receive(data));
// A panic in the engine rejects no request's promise. As an error, it reaches the caller.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
