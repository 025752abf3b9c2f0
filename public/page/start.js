// A classic script, since a page opened from a file can run no module.

/** @param {string} id */
function explain(id) {
  document.getElementById("loading")?.remove();
  document.getElementById(id)?.removeAttribute("hidden");
}

/** It fails wherever there are no service workers, as under plain HTTP. */
const keepOffline = () => import("./offline.js").then((offline) => offline.keepOffline()).catch(() => false);
Object.assign(globalThis, { keepOffline });

async function start() {
  const { beside, compile } = await import("./compile.js");
  const [sayso, { offerDeferred }, module] = await Promise.all([
    import(beside("sayso-web.js")),
    import("./deferred.js"),
    compile(),
  ]);
  offerDeferred(await sayso.default({ module_or_path: module }));
  sayso.show();
}

if (location.protocol === "file:") explain("from-disk");
else start().catch(() => explain("failed"));
