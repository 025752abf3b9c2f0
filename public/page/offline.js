// Installs the service worker, and asks it whether this deploy is saved.

/** @param {ServiceWorker} worker */
const settled = (worker) =>
  new Promise((resolve) => {
    const look = () => ["activated", "redundant"].includes(worker.state) && resolve(undefined);
    worker.addEventListener("statechange", look);
    look();
  });

export async function keepOffline() {
  const registration = await navigator.serviceWorker.register("sw.js");
  // Without a connection there is no update, and what is saved may be whole already.
  if (!registration.installing) await registration.update().catch(() => {});
  const newest = registration.installing ?? registration.waiting ?? registration.active;
  if (newest) await settled(newest);
  const { active } = registration;
  if (!active) return false;
  const { port1, port2 } = new MessageChannel();
  const stamp = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    active.postMessage("save", [port2]);
  });
  return stamp === document.querySelector("meta[name=deploy]")?.getAttribute("content");
}
