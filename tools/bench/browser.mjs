// `cargo xtask bench browser`: Sayso's worker and ONNX Runtime Web take turns in one Chromium, one thread each.

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import puppeteer from "puppeteer-core";
import sirv from "sirv";
import { workerIn, writing } from "./client.mjs";

const [folder, ...options] = process.argv.slice(2);
const ROUNDS = 3;
/** Another built site, whose writer is timed too. */
const other = options.includes("--against") ? options[options.indexOf("--against") + 1] : undefined;
const inputs = readFileSync("tests/fixtures/other-fields.txt", "utf8")
  .trim()
  .split("\n")
  .filter((_, index) => index % 3 === 0);

const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1];

let transferred = 0;
/** @type {Record<string, ReturnType<typeof sirv>>} */
const mounts = { site: sirv("dist"), peer: sirv(folder), bench: sirv("tools/bench") };
if (other) mounts.other = sirv(other);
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
// Playwright has the browser record every response, in the very process whose memory is measured.
const browser = await puppeteer.launch({
  executablePath: process.env.CHROMIUM ?? chromium.executablePath(),
  args: ["--no-sandbox"],
  networkEnabled: false,
});
const devTools = await browser.target().createCDPSession();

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
 * @param {(page: import("puppeteer-core").Page) => Promise<T>} start
 */
async function load(start) {
  const page = await (await browser.createBrowserContext()).newPage();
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

const loadWriter = (/** @type {string} */ mount) =>
  load(async (page) => {
    const ask = await workerIn(page, `${origin}/${mount}/`);
    await ask({ model: "writer", backend: "cpu", task: { plans: { facts: inputs[0], seed: 0, count: 1 } } });
    return ask;
  });
const sayso = await loadWriter("site");
// Replaying texts for the peer is no part of writing them, and must not count towards the memory.
const inspector = await loadWriter("site");
const rival = other && (await loadWriter("other"));
const peer = await load(async (page) => {
  const worker = await page.evaluateHandle(() => new Worker("/bench/peer.mjs", { type: "module" }));
  /** @type {(job: unknown) => Promise<{ milliseconds: number, tokens: number[][] }>} */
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
 * What Sayso's model read, could write and wrote for some facts.
 * @param {string} facts
 * @param {number} beam
 * @returns {Promise<Record<"questions" | "sentences", import("./peer.mjs").Sentence[]>>}
 */
async function searches(facts, beam) {
  /**
   * @type {{
   *   passes: { input: { id: number }[], shortlist: number[], steps: { written: { id: number } }[] }[],
   *   questions: { input: number[], shortlist: number[], written: number[] }[],
   * }}
   */
  const { passes, questions } = (await inspector.run(writing("writer", { facts, beam }, { inspects: true })))
    .reply.written.text;
  return {
    questions: questions.map(({ input, ...rest }) => ({ source: input, ...rest })),
    sentences: passes
      .filter(({ input }) => input.length > 0)
      .map(({ input, shortlist, steps }) => ({
        source: input.map(({ id }) => id),
        shortlist,
        written: steps.map(({ written }) => written.id),
      })),
  };
}

/**
 * The peer answers Sayso's questions and searches its sentences, over its shortlists and for as many steps as
 * its outputs have. It runs them batched and one by one, and the faster way counts.
 * @param {string} search
 * @param {number} beam
 */
async function race(search, beam) {
  /** @type {Record<"ours" | "theirs" | "rival" | "alike", number[]>} */
  const found = { ours: [], theirs: [], rival: [], alike: [] };
  for (const facts of inputs) {
    const { questions, sentences } = await searches(facts, beam);
    const batches = [
      { sentences: questions, beam: 1 },
      { sentences, beam },
    ].filter((batch) => batch.sentences.length > 0);
    const singles = batches.flatMap((batch) =>
      batch.sentences.map((one) => ({ ...batch, sentences: [one] })),
    );
    const job = writing("writer", { facts, beam });
    for (let round = 0; round < ROUNDS; round++) {
      found.ours.push((await sayso.run(job)).milliseconds);
      const [batched, apart] = [await peer.run({ batches }), await peer.run({ batches: singles })];
      found.theirs.push(Math.min(batched.milliseconds, apart.milliseconds));
      if (rival) found.rival.push((await rival.run(job)).milliseconds);
      const texts = apart.tokens.slice(questions.length);
      found.alike.push(...sentences.map(({ written }, at) => Number(written.join() === texts[at].join())));
    }
  }
  const [ours, theirs] = [median(found.ours), median(found.theirs)];
  return {
    [`${search}_sayso_text_ms`]: ours,
    [`${search}_peer_text_ms`]: theirs,
    [`${search}_speedup`]: theirs / ours,
    [`${search}_sentences_alike_percent`]: (100 * found.alike.reduce((a, b) => a + b)) / found.alike.length,
    ...(rival && { [`${search}_speedup_over_other_site`]: median(found.rival) / ours }),
  };
}

/** The slider's range and the refusal of an impossible count, each in texts' time, at the worst input. */
async function timeLengths() {
  const time = async (/** @type {unknown} */ job) => (await sayso.run(job)).milliseconds;
  const [ranges, refusals] = [[0], [0]];
  for (const facts of inputs) {
    const text = await time(writing("writer", { facts }));
    ranges.push((await time({ model: "writer", backend: "cpu", task: { survey: { facts } } })) / text);
    refusals.push((await time(writing("writer", { facts, words: 1 }))) / text);
  }
  return { range_in_texts: Math.max(...ranges), refusal_in_texts: Math.max(...refusals) };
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
const lengths = await timeLengths();
const [seven, seventy] = [await timeAirports(1), await timeAirports(10)];
const code = readdirSync("target/page")
  .filter((name) => name !== "reader" && name !== "deferred")
  .map((name) => gzipSync(readFileSync(`target/page/${name}`), { level: 9 }).length);
const named = (/** @type {string} */ engine, /** @type {Record<string, number>} */ figures) =>
  Object.entries(figures).map(([name, value]) => /** @type {const} */ ([`${engine}_${name}`, value]));
const figures = [
  ...Object.entries({
    ...races,
    ...lengths,
    seven_facts_ms: seven,
    seventy_facts_ms: seventy,
    seventy_over_seven: seventy / seven,
  }),
  ...named("sayso", { ...sayso.figures(), code_gzip_mb: code.reduce((a, b) => a + b) / 1e6 }),
  ...named("peer", peer.figures()),
];
const { version } = JSON.parse(readFileSync(`${folder}/node_modules/onnxruntime-web/package.json`, "utf8"));
const report = {
  browser: await browser.version(),
  peer: `ONNX Runtime Web ${version}`,
  backend: (await sayso.run(writing("writer", { facts: inputs[0] }))).reply.written.backend,
  ...Object.fromEntries(figures.map(([name, value]) => [name, Number(value.toFixed(3))])),
};
const lines = Object.entries(report).map(
  ([name, value]) => `${name.replaceAll("_", " ").padEnd(36)}${value}`,
);
console.log(options.includes("--json") ? JSON.stringify(report) : lines.join("\n"));
await browser.close();
server.close();
