// A classic script, since a page opened from a file can run no module.

/** @param {string} id */
function explain(id) {
  document.getElementById("loading")?.remove();
  document.getElementById(id)?.removeAttribute("hidden");
}

/** It fails wherever there are no service workers, as under plain HTTP. */
const keepOffline = () => import("./offline.js").then((offline) => offline.keepOffline()).catch(() => false);
const persistStorage = async () => navigator.storage?.persist?.().catch(() => false);
const fetchDeferredData = () =>
  import("./compile.js")
    .then(({ beside }) => fetch(beside("deferred/data.json")))
    .then((response) => (response.ok ? response.text() : undefined))
    .catch(() => undefined);
Object.assign(globalThis, { keepOffline, persistStorage, fetchDeferredData });

async function start() {
  const { beside, compile } = await import("./compile.js");
  const [sayso, { offerDeferred }, { keepSteady }, module] = await Promise.all([
    import(beside("sayso-web.js")),
    import("./deferred.js"),
    import("./steady.js"),
    compile(),
  ]);
  offerDeferred(await sayso.default({ module_or_path: module }));
  sayso.show();
  keepSteady();
}

if (location.protocol === "file:") explain("from-disk");
else start().catch(() => explain("failed"));
