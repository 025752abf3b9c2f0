// Keeps the page's own files for offline use. The worker keeps the models.
// The site's builder puts `DEPLOY` before this script.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const base = worker.registration.scope;
const codePrefix = `sayso-code ${base} `;
const codeCache = codePrefix + DEPLOY.code["index.html"];
/** Milliseconds to wait for the host's page before the saved one is used. */
const TIMEOUT_MS = 3000;

/** @param {string} hex */
const base64 = (hex) => btoa(hex.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16))));

/** A file that is not this deploy's fails the whole install, and the deploy before it stays. */
async function save() {
  const cache = await caches.open(codeCache);
  const saveOne = async (/** @type {[string, string]} */ [name, checksum]) => {
    // Some hosts add scripts of their own to a page, so it is known by the stamp that it carries.
    const isPage = name === "index.html";
    const options = isPage ? {} : { integrity: `sha256-${base64(checksum)}` };
    const response = await fetch(base + name, { cache: "no-cache", ...options });
    const body = await response.blob();
    if (!response.ok || (isPage && !(await body.text()).includes(DEPLOY.stamp))) {
      throw new Error(`${name} is not this deploy's`);
    }
    // A fresh response, since a page may not be answered with one that was redirected.
    await cache.put(base + name, new Response(body, { headers: { "content-type": body.type } }));
  };
  await Promise.all(Object.entries(DEPLOY.code).map(saveOne));
  await worker.skipWaiting();
}

async function dropOlderFiles() {
  for (const name of await caches.keys()) {
    if (name.startsWith(codePrefix) && name !== codeCache) await caches.delete(name);
  }
  const models = await caches.open(`sayso-models ${base}`);
  for (const request of await models.keys()) {
    if (!DEPLOY.modelFiles.some((checksum) => request.url.endsWith(checksum))) await models.delete(request);
  }
  await worker.clients.claim();
}

/** @param {string} url */
const saved = (url) => caches.match(url, { cacheName: codeCache }).catch(() => undefined);

/**
 * The host's page if it answers, since that alone tells of a new deploy.
 * @param {Request} request
 */
async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS));
  const response = await Promise.race([fresh, late]).catch(() => undefined);
  return response && response.status < 400 ? response : ((await saved(`${base}index.html`)) ?? fresh);
}

/** Gives the deploy's stamp once all its files are saved, which the browser may since have thrown out. */
async function savedStamp() {
  const files = await Promise.all(Object.keys(DEPLOY.code).map((name) => saved(base + name)));
  if (!files.every(Boolean)) await save();
  return DEPLOY.stamp;
}

worker.addEventListener("message", (event) => {
  const answer = (/** @type {string | null} */ stamp) => event.ports[0].postMessage(stamp);
  event.waitUntil(savedStamp().then(answer, () => answer(null)));
});
worker.addEventListener("install", (event) => event.waitUntil(save()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderFiles()));
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (url === base || url === `${base}index.html`) {
    event.respondWith(page(event.request));
  } else if (url.startsWith(`${base}app/`)) {
    event.respondWith(saved(url).then((response) => response ?? fetch(event.request)));
  }
});
