// The packed file, installed into a fresh project outside the checkout.

import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, inRepository, nativeResponses, test } from "./helpers.mjs";

const VITE = "vite@8.4.6";
const REQUEST = {
  facts: { name: "Żuraw", length: 0.126, berths: [2, 4], insured: true },
  style: { columns: { length: { say: "is {} longer than its class", number: "0%" } } },
  plan: "1 2 / 5",
};

/** Runs in each host. */
async function exercise(load, request) {
  const cause = (promise) => promise.then(String, (error) => `${error.name}: ${error.message}`);
  const [progress, loading, writing] = [[], new AbortController(), new AbortController()];
  const unloaded = await cause(load({ signal: loading.signal, onProgress: () => loading.abort() }));
  const writer = await load({ onProgress: (now) => progress.push(now.loaded / now.total) });
  const long = (mark) =>
    Array.from({ length: 150 }, (_, n) => [`Mill ${mark}${n}`, `part ${mark}${n}`, "oak"]);
  const cancelled = cause(writer.generate({ facts: long("a") }, { signal: writing.signal }));
  setTimeout(() => writing.abort(), 20);
  const response = await writer.generate(request);
  const refused = await cause(writer.generate({ ...request, words: 2 }));
  const unknown = await cause(writer.generate({ ...request, plna: "1" }));
  const open = cause(writer.generate({ facts: long("b") }));
  writer.close();
  const closed = [await open, await cause(writer.generate(request))];
  const missing = await cause(load({ model: "no-such-model" }));
  return { unloaded, progress, cancelled: await cancelled, response, refused, unknown, closed, missing };
}

function expectSound(found) {
  expect(found.response).toEqual(nativeResponses("writer", [REQUEST])[0]);
  expect(found.response.text).toContain("13% longer than its class");
  expect(found.progress.length).toBeGreaterThan(4);
  expect(found.progress).toEqual(found.progress.toSorted((a, b) => a - b));
  expect(found.progress.at(-1)).toBe(1);
  expect([found.unloaded, found.cancelled].join("\n")).toMatch(/^AbortError.*\nAbortError/);
  expect(found.refused).toMatch(/^Error: .*\d+ to \d+/);
  expect(found.unknown).toContain("unknown field `plna`");
  expect(found.closed).toEqual(Array(2).fill("Error: the writer has been closed"));
  expect(found.missing).toMatch(/manifest\.json/);
}

test.describe.configure({ mode: "default" });
let project;
const run = (program, ...options) => execFileSync(program, options, { cwd: project, encoding: "utf8" });
const PROGRAM = `import { load } from "sayso";
  globalThis.found = (${exercise})(load, ${JSON.stringify(REQUEST)});`;
const foundIn = async (page, url) => {
  await page.goto(url);
  await page.waitForFunction(() => globalThis.found);
  return page.evaluate(() => globalThis.found);
};

test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "sayso-project-"));
  const packed = readdirSync(inRepository("target/dist")).find((name) => name.endsWith(".tgz"));
  writeFileSync(`${project}/package.json`, '{ "type": "module" }');
  run("npm", "install", "--no-audit", "--no-fund", inRepository(`target/dist/${packed}`), VITE);
  writeFileSync(`${project}/main.js`, PROGRAM);
  writeFileSync(`${project}/index.html`, '<script type="module" src="./main.js"></script>');
});
test.afterAll(() => rmSync(project, { recursive: true }));

test("the package works in Node, which ends by itself", () => {
  writeFileSync(`${project}/run.js`, `${PROGRAM} console.log(JSON.stringify(await found));`);
  expectSound(JSON.parse(run("node", "run.js")));
});

test("the docs' example runs, with another bundle too, and its types hold", () => {
  const [, example] = readFileSync(inRepository("docs/embedding.md"), "utf8").match(/```js\n(.*?)```/s);
  writeFileSync(`${project}/example.js`, example);
  expect(run("node", "example.js")).toContain("Ada Quill");

  cpSync(inRepository("public/models/lstm-position"), `${project}/my model`, { recursive: true });
  const own = `import { load } from "sayso";
    const { text } = await (await load({ model: "my model" })).generate({ facts: "name[Ember], eatType[pub]" });
    console.log(text);`;
  expect(run("node", "--input-type=module", "--eval", own)).toMatch(/Ember.*pub/);

  writeFileSync(`${project}/typed.ts`, `${example}// @ts-expect-error\nwriter.generate({ facts: 3 });\n`);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  run(inRepository("node_modules/.bin/tsc"), ...options);
});

test("the package works in a plain page", async ({ page, host }) => {
  const imports = '<script type="importmap">{"imports":{"sayso":"./node_modules/sayso/browser.js"}}</script>';
  writeFileSync(`${project}/plain.html`, `${imports}<script type="module" src="./main.js"></script>`);
  host.folder = project;
  expectSound(await foundIn(page, `${host.url}plain.html`));
  await expect.poll(() => page.workers()).toHaveLength(0);
});

test("the package works in Vite's build", async ({ page, host }) => {
  run("npx", "vite", "build", "--base", "./");
  host.folder = `${project}/dist`;
  expectSound(await foundIn(page, host.url));
});

test("the package works under Vite's dev server", async ({ page }) => {
  const options = { cwd: project, env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: "0" } };
  const vite = spawn("node", ["node_modules/vite/bin/vite.js", "--host", "127.0.0.1"], options);
  let printed = "";
  vite.stdout.on("data", (chunk) => {
    printed += chunk;
  });
  try {
    await expect.poll(() => printed).toMatch(/http:\S+/);
    expectSound(await foundIn(page, printed.match(/http:\S+/)[0]));
  } finally {
    vite.kill();
  }
});
