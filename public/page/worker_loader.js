// Starts the worker. Its first message is the compiled module, so that nothing is downloaded twice.

const crash = () => postMessage(JSON.stringify("crashed"));
addEventListener("unhandledrejection", crash);

/** @param {MessageEvent<WebAssembly.Module>} first */
async function start({ data }) {
  const { beside, hasRelaxedSimd } = await import("./compile.js");
  const sayso = await import(beside("sayso-web.js"));
  await sayso.default({ module_or_path: data });
  sayso.serve(hasRelaxedSimd);
}

addEventListener("message", start, { once: true });
