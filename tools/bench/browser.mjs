// `cargo xtask bench browser`: Sayso's worker and ONNX Runtime Web take turns in one Chromium, one thread each.

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { workerIn, writing } from "./client.mjs";

const [folder, ...options] = process.argv.slice(2);
const ROUNDS = 2;
const inputs = readFileSync("tests/fixtures/other-fields.txt", "utf8")
  .trim()
  .split("\n")
  .filter((_, index) => index % 3 === 0);

const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1];

let transferred = 0;
/** @type {Record<string, ReturnType<typeof sirv>>} */
const mounts = { site: sirv("dist"), peer: sirv(folder), bench: sirv("tools/bench") };
const server = createServer((request, response) => {
  const [, mount, ...rest] = (request.url ?? "").split("/");
  const before = request.socket.bytesWritten;
  response.on("finish", () => {
    transferred += request.socket.bytesWritten - before;
  });
  request.url = `/${rest.join("/")}`;
  if (mount in mounts) mounts[mount](request, response);
  else response.setHeader("content-type", "text/html").end();
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const devTools = await browser.newBrowserCDPSession();

/**
 * Linux alone reports it so.
 * @param {number} process
 * @param {"VmRSS" | "VmHWM"} measure
 */
const megabytes = (process, measure) =>
  Number.parseInt(readFileSync(`/proc/${process}/status`, "utf8").split(`${measure}:`)[1], 10) * 1024e-6;

/**
 * Loads an engine in a page and process of its own.
 * @template T
 * @param {(page: import("@playwright/test").Page) => Promise<T>} start
 */
async function load(start) {
  const page = await browser.newPage();
  await page.goto(`${origin}/blank`);
  const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
  const renderers = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => ({ id, idle: megabytes(id, "VmRSS") }));
  const [bytesBefore, started] = [transferred, performance.now()];
  const run = await start(page);
  const figures = { load_ms: performance.now() - started, transferred_mb: (transferred - bytesBefore) / 1e6 };
  const [own] = renderers.toSorted(
    (a, b) => megabytes(b.id, "VmRSS") - b.idle - (megabytes(a.id, "VmRSS") - a.idle),
  );
  return { run, figures: () => ({ ...figures, peak_mb: megabytes(own.id, "VmHWM") - own.idle }) };
}

const sayso = await load(async (page) => {
  const ask = await workerIn(page, `${origin}/site/`);
  await ask({ model: "writer", backend: "cpu", task: { plans: { facts: inputs[0], seed: 0, count: 1 } } });
  return ask;
});
const peer = await load(async (page) => {
  const worker = await page.evaluateHandle(() => new Worker("/bench/peer.mjs", { type: "module" }));
  /** @type {(job: unknown) => Promise<{ milliseconds: number, firstToken: number, tokens: number[][] }>} */
  const ask = (job) =>
    worker.evaluate(
      (worker, job) =>
        new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
          worker.postMessage(job);
        }),
      job,
    );
  await ask({ batches: [] });
  return ask;
});

/**
 * The peer reads the tokens that Sayso read, and takes as many steps as Sayso's final sentences have.
 * It runs them batched and one by one, and the faster way counts.
 * @param {string} search
 * @param {number} beam
 */
async function race(search, beam) {
  const turns = [];
  let [sameEnds, sentenceCount] = [0, 0];
  for (const facts of inputs) {
    const { response, passes } = (await sayso.run(writing("writer", { facts, beam }, { inspects: true })))
      .reply.written.text;
    /** @type {{ input: { id: number }[], steps: unknown[] }[]} */
    const written = passes.filter((/** @type {{ input: unknown[] }} */ pass) => pass.input.length > 0);
    const sentences = written.map(({ input, steps }) => ({
      source: input.map(({ id }) => id),
      steps: steps.length,
    }));
    for (let round = 0; round < ROUNDS && sentences.length > 0; round++) {
      const ours = await sayso.run(writing("writer", { facts, beam, plan: response.plan }));
      const batched = await peer.run({ batches: [sentences], beam });
      const apart = await peer.run({ batches: sentences.map((sentence) => [sentence]), beam });
      turns.push({ ours, theirs: batched.milliseconds < apart.milliseconds ? batched : apart });
      // That the peer ends where Sayso does shows that it runs the same model.
      sameEnds += apart.tokens.filter((tokens) => tokens.at(-1) === 1).length;
      sentenceCount += sentences.length;
    }
  }
  const [ours, theirs] = [turns.map(({ ours }) => ours), turns.map(({ theirs }) => theirs)];
  const [ourTime, theirTime] = [ours, theirs].map((all) =>
    median(all.map(({ milliseconds }) => milliseconds)),
  );
  return {
    [`${search}_sayso_first_token_ms`]: median(
      ours.map(({ firstDraft, milliseconds }) => firstDraft ?? milliseconds),
    ),
    [`${search}_peer_first_token_ms`]: median(theirs.map(({ firstToken }) => firstToken)),
    [`${search}_sayso_text_ms`]: ourTime,
    [`${search}_peer_text_ms`]: theirTime,
    [`${search}_speedup`]: theirTime / ourTime,
    [`${search}_peer_ends_alike_percent`]: (100 * sameEnds) / sentenceCount,
  };
}

/** Seven facts about each of `count` airports, planning included. */
async function timeAirports(/** @type {number} */ count) {
  const facts = Array.from({ length: count }, (_, number) => [
    [`Airport ${number}A`, "location", `Town ${number}B`],
    [`Town ${number}B`, "country", `Land ${number}C`],
    [`Land ${number}C`, "capital", `City ${number}D`],
    [`Airport ${number}A`, "runwayLength", `2${number}00`],
    [`Airport ${number}A`, "runwayName", `1${number}L`],
    [`Airport ${number}A`, "operatingOrganisation", `Firm ${number}E`],
    [`Firm ${number}E`, "foundingYear", `199${number}`],
  ]).flat();
  const times = [];
  for (let round = 0; round < 3; round++)
    times.push((await sayso.run(writing("writer", { facts }))).milliseconds);
  return median(times);
}

const races = { ...(await race("greedy", 1)), ...(await race("beam", 4)) };
const [seven, seventy] = [await timeAirports(1), await timeAirports(10)];
const code = readdirSync("target/page").map(
  (name) => gzipSync(readFileSync(`target/page/${name}`), { level: 9 }).length,
);
const named = (/** @type {string} */ engine, /** @type {Record<string, number>} */ figures) =>
  Object.entries(figures).map(([name, value]) => /** @type {const} */ ([`${engine}_${name}`, value]));
const figures = [
  ...Object.entries({
    ...races,
    seven_facts_ms: seven,
    seventy_facts_ms: seventy,
    seventy_over_seven: seventy / seven,
  }),
  ...named("sayso", { ...sayso.figures(), code_gzip_mb: code.reduce((a, b) => a + b) / 1e6 }),
  ...named("peer", peer.figures()),
];
const { version } = JSON.parse(readFileSync(`${folder}/node_modules/onnxruntime-web/package.json`, "utf8"));
const report = {
  browser: `Chromium ${browser.version()}`,
  peer: `ONNX Runtime Web ${version}`,
  backend: (await sayso.run(writing("writer", { facts: inputs[0] }))).reply.written.backend,
  ...Object.fromEntries(figures.map(([name, value]) => [name, Number(value.toFixed(3))])),
};
const lines = Object.entries(report).map(
  ([name, value]) => `${name.replaceAll("_", " ").padEnd(34)}${value}`,
);
console.log(options.includes("--json") ? JSON.stringify(report) : lines.join("\n"));
await browser.close();
server.close();
