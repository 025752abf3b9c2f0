/** @typedef {{ reply: any, milliseconds: number }} Outcome */

/**
 * Runs in a page: starts a worker of the site at `base`, and gives a function that has it do a job.
 * @param {string} base
 */
export async function connect(base) {
  const html = new DOMParser().parseFromString(await (await fetch(base)).text(), "text/html");
  const { app, models } = JSON.parse(html.getElementById("site")?.textContent ?? "");
  const worker = new Worker(`${base}${app}/worker_loader.js`, { type: "module" });
  const send = (/** @type {unknown} */ order) => worker.postMessage([JSON.stringify(order)]);
  worker.postMessage(await (await import(`${base}${app}/compile.js`)).compile());
  await new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));
  send({ setup: { base, models } });
  let id = 0;
  return (/** @type {unknown} */ job) =>
    new Promise((/** @type {(outcome: Outcome) => void} */ resolve, reject) => {
      const started = performance.now();
      worker.onmessage = ({ data }) => {
        const [message, milliseconds] = [JSON.parse(data), performance.now() - started];
        if (message === "crashed") reject(new Error("the worker crashed"));
        if (message.reply?.is_last) resolve({ reply: message.reply.reply, milliseconds });
      };
      send({ start: { id: ++id, job } });
    });
}

/**
 * A worker in a page of Puppeteer or Playwright, as a function from a job to its outcome.
 * @param {import("puppeteer-core").Page} page
 * @param {string} base
 */
export async function workerIn(page, base) {
  const handle = await page.evaluateHandle(connect, base);
  return (/** @type {unknown} */ job) => handle.evaluate((ask, job) => ask(job), job);
}

/**
 * A job that writes one request, with no remembered sentence.
 * @param {string} model
 * @param {unknown} request
 */
export const writing = (model, request, { backend = "cpu", inspects = false } = {}) => ({
  model,
  backend,
  task: { write: { request, inspects, afresh: true } },
});
