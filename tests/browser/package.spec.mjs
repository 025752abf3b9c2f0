// The packed file, installed into a fresh project outside the checkout.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, inRepository, nativeResponses, parseLines, SAYSO, test } from "./helpers.mjs";

const BUNDLERS = ["vite7@npm:vite@7.3.8", "vite8@npm:vite@8.4.6", "esbuild@0.28.2"];
const NEXT = ["next@16.5.3", "react@19.3.1", "react-dom@19.3.1"];
const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const ENV = { ...process.env, NO_COLOR: "1", FORCE_COLOR: "0", NEXT_TELEMETRY_DISABLED: "1" };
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

/** Runs in each host. */
async function exerciseTables(load, { burglaries, style, matches }) {
  const cause = (promise) => promise.then(String, (error) => `${error.name}: ${error.message}`);
  const writer = await load();
  const { file, ...styled } = await writer.table(burglaries, {
    name: "burglaries.csv",
    style,
    format: "csv",
  });
  const plain = await writer.table(new File([matches], "matches.csv"));
  const padded = new TextEncoder().encode(`###${matches}`);
  const forms = [];
  for (const form of [padded.subarray(3), padded.slice(3).buffer, new Blob([matches])]) {
    forms.push(await writer.table(form, { name: "matches.csv" }));
  }
  const workbook = (await writer.table(matches, { format: "xlsx" })).file;
  const reread = await writer.table(new File([workbook], "matches.xlsx"));

  const mills = `name,kilns\n${Array.from({ length: 1200 }, (_, n) => `Mill ${n},${n + 2}\n`).join("")}`;
  const options = { style: { columns: { kilns: { say: "fires {} kilns" } } } };
  const [progress, untilCancelled, stopping] = [[], [], new AbortController()];
  const stop = ({ rows }) => {
    untilCancelled.push(rows);
    stopping.abort();
  };
  const refusals = await Promise.all(
    [
      writer.table(mills, { ...options, signal: stopping.signal, onProgress: stop }),
      writer.table(mills, { ...options, onProgress: () => JSON.parse("") }),
      writer.table(matches, { style: 'noun = "match"\n\nplna = 3' }),
      writer.table(matches, { fromat: "csv" }),
      writer.table("PK", { name: "matches.xlsx" }),
      writer.table([{ name: "Ada Quill" }]),
    ].map(cause),
  );
  const { rows } = await writer.table(mills, { ...options, onProgress: ({ rows }) => progress.push(rows) });
  writer.close();
  const long = { progress, untilCancelled, lines: rows.map(({ line }) => line), last: rows.at(-1) };
  return { styled, file: [...file], plain, forms, reread, refusals, long, keptBytes: padded.length };
}

const sample = (name) => readFileSync(inRepository(`examples/${name}`), "utf8");
const TABLES = {
  burglaries: sample("burglaries.csv"),
  style: sample("burglaries.toml"),
  matches: sample("matches.csv"),
};

function expectSoundTables({ styled, file, plain, forms, reread, refusals, long, keptBytes }) {
  const native = (...options) =>
    execFileSync(SAYSO, ["generate", ...options], { cwd: inRepository("examples"), stdio: "pipe" });
  const textsOf = (rows) => rows.map(({ text, texts }) => ({ text, texts }));
  // The program keeps a blank line for a row of totals, which the package leaves out.
  const nativeTexts = (...options) =>
    textsOf(parseLines(native(...options, "--json"))).filter(({ text }) => text);
  const burglaries = ["burglaries.csv", "--style", "burglaries.toml"];
  expect(textsOf(styled.rows)).toEqual(nativeTexts(...burglaries));
  expect(styled.rows[0]).toMatchObject({ line: 2, cells: { town: "Ashwick" }, error: null });
  expect(Buffer.from(file)).toEqual(native(...burglaries, "--format", "table"));
  expect(textsOf(plain.rows)).toEqual(nativeTexts("matches.csv"));
  expect(plain).toEqual({ rows: expect.any(Array), notes: expect.any(Array) });
  expect(forms).toEqual(Array(3).fill(plain));
  expect(keptBytes).toBeGreaterThan(0);
  expect(reread.rows.map(({ cells }) => cells.home_team)).toEqual(
    plain.rows.map(({ cells }) => cells.home_team),
  );

  const causes = [
    /^AbortError/,
    /^SyntaxError/,
    /^Error: .*line 3/s,
    /`fromat`/,
    /^Error: /,
    /^TypeError: a table/,
  ];
  expect(refusals).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect(long.untilCancelled).toHaveLength(1);
  expect(long.progress.length).toBeGreaterThan(1);
  expect(long.progress.at(-1)).toBe(1200);
  expect(long.lines).toEqual(Array.from({ length: 1200 }, (_, n) => n + 2));
  expect(long.last.text).toContain("fires 1,201 kilns");
}

test.describe.configure({ mode: "default" });
let project;
let elsewhere;
const run = (program, ...options) =>
  execFileSync(program, options, { cwd: project, encoding: "utf8", env: ENV, stdio: "pipe" });
const install = (...packages) => run("npm", "install", "--no-audit", "--no-fund", ...packages);
const TABLE_PROGRAM = `import { load } from "sayso";
  globalThis.found = (${exerciseTables})(load, ${JSON.stringify(TABLES)});`;
const PRINT = "found.then((found) => console.log(JSON.stringify(found)));";
const PROGRAM = `import { load } from "sayso";
  globalThis.found = (${exercise})(load, ${JSON.stringify(REQUEST)});`;
const IMPORTS = '<script type="importmap">{"imports":{"sayso":"./node_modules/sayso/browser.js"}}</script>';
const docsExamples = () =>
  [...readFileSync(inRepository("docs/embedding.md"), "utf8").matchAll(/```js\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
const foundIn = async (page, url) => {
  await page.goto(url);
  await page.waitForFunction(() => globalThis.found);
  return page.evaluate(() => globalThis.found);
};

/** Runs a server under Node, and hands `use` the address that it prints. */
async function withServer(options, use, env = {}) {
  const server = spawn("node", options, { cwd: project, env: { ...ENV, ...env } });
  const exit = once(server, "exit");
  let printed = "";
  for (const stream of [server.stdout, server.stderr]) {
    stream.on("data", (chunk) => {
      printed += chunk;
    });
  }
  try {
    await expect.poll(() => printed).toMatch(/http:\S+\s/);
    await use(printed.match(/http:\S+/)[0]);
  } finally {
    server.kill("SIGKILL");
    await exit;
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

test.beforeAll(() => {
  elsewhere = mkdtempSync(join(tmpdir(), "sayso-deployed-"));
  project = mkdtempSync(join(tmpdir(), "sayso-project-"));
  const packed = readdirSync(inRepository("target/dist")).find((name) => name.endsWith(".tgz"));
  writeFileSync(`${project}/package.json`, '{ "type": "module", "workspaces": ["site"] }');
  install(inRepository(`target/dist/${packed}`), ...BUNDLERS);
  writeFileSync(`${project}/main.js`, PROGRAM);
  writeFileSync(`${project}/run.js`, PROGRAM + PRINT);
  writeFileSync(`${project}/index.html`, '<script type="module" src="./main.js"></script>');
});
test.afterAll(() => {
  for (const folder of [project, elsewhere]) rmSync(folder, { recursive: true });
});

test("the package works in Node, which ends by itself", () => {
  expectSound(JSON.parse(run("node", "run.js")));
});

test("the docs' example runs, with another bundle too, and its types hold", () => {
  const [example] = docsExamples();
  writeFileSync(`${project}/example.js`, example);
  expect(run("node", "example.js")).toContain("Ada Quill");

  cpSync(inRepository("public/models/lstm-position"), `${project}/my model`, { recursive: true });
  const own = `import { load } from "sayso";
    const { text } = await (await load({ model: "my model" })).generate({ facts: "name[Ember], eatType[pub]" });
    console.log(text);`;
  expect(run("node", "--input-type=module", "--eval", own)).toMatch(/Ember.*pub/);

  const typed = `${example}
    const style = { columns: { place: { rank: "kilns", within: "town" }, usual: { versus: "kilns", to: "median" } } };
    const { file } = await writer.table(new Blob([]), { style, format: "xlsx" });
    if (file) new Blob([file]);
    // @ts-expect-error
    writer.generate({ facts: 3 });`;
  writeFileSync(`${project}/typed.ts`, typed);
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  run(inRepository("node_modules/.bin/tsc"), ...options);
});

test("the package works in a plain page", async ({ page, host }) => {
  writeFileSync(`${project}/plain.html`, `${IMPORTS}<script type="module" src="./main.js"></script>`);
  host.folder = project;
  expectSound(await foundIn(page, `${host.url}plain.html`));
  await expect.poll(() => page.workers()).toHaveLength(0);
});

test("a table's texts in Node are the command line's", () => {
  writeFileSync(`${project}/run-tables.js`, TABLE_PROGRAM + PRINT);
  expectSoundTables(JSON.parse(run("node", "run-tables.js")));
});

test("a table's texts in a page are the command line's", async ({ page, host }) => {
  writeFileSync(`${project}/tables.js`, TABLE_PROGRAM);
  writeFileSync(`${project}/tables.html`, `${IMPORTS}<script type="module" src="./tables.js"></script>`);
  host.folder = project;
  expectSoundTables(await foundIn(page, `${host.url}tables.html`));
});

test("the docs' example of a table runs", () => {
  for (const name of ["burglaries.csv", "burglaries.toml"]) writeFileSync(`${project}/${name}`, sample(name));
  writeFileSync(`${project}/example.js`, docsExamples()[1]);
  expect(run("node", "example.js")).toContain("236 burglaries");
});

for (const version of [7, 8]) {
  const vite = `node_modules/vite${version}/bin/vite.js`;

  test(`the package works in Vite ${version}'s build, under a strict policy`, async ({ page, host }) => {
    run("node", vite, "build", "--base", "./");
    host.folder = `${project}/dist`;
    // A worker takes its policy from its own response, so every response has it.
    host.intercept = (_, response) => {
      response.setHeader("content-security-policy", STRICT_POLICY);
      return false;
    };
    expectSound(await foundIn(page, host.url));
  });

  test(`the package works under Vite ${version}'s dev server`, async ({ page }) => {
    const options = [vite, "--host", "127.0.0.1", "--force"];
    await withServer(options, async (url) => expectSound(await foundIn(page, url)));
  });
}

test("in a workspace, Vite 8's dev server works, and Vite 7's names the setting", async ({ page }) => {
  const site = `${project}/site`;
  for (const name of ["index.html", "main.js"]) cpSync(`${project}/${name}`, `${site}/${name}`);
  writeFileSync(`${site}/package.json`, '{ "type": "module" }');
  const serve = (version, use) =>
    withServer(
      [`node_modules/vite${version}/bin/vite.js`, site, "--host", "127.0.0.1", "--force"],
      async (url) => {
        await use(foundIn(page, url));
        // A page left open would reload itself when the next server starts.
        await page.goto("about:blank");
      },
    );
  await serve(8, async (found) => expectSound(await found));
  const setting = 'optimizeDeps: { exclude: ["sayso"] }';
  await serve(7, (found) => expect(found).rejects.toThrow(setting));
  writeFileSync(`${site}/vite.config.js`, `export default { ${setting} };`);
  await serve(7, async (found) => expectSound(await found));
});

for (const [format, extension] of [
  ["esm", "mjs"],
  ["cjs", "cjs"],
]) {
  test(`the package works in esbuild's ${format} bundle for Node, or names the setting`, () => {
    const bundle = `bundle.${extension}`;
    run(
      "npx",
      "esbuild",
      "run.js",
      "--bundle",
      "--platform=node",
      `--format=${format}`,
      `--outfile=out/${bundle}`,
    );
    expectSound(JSON.parse(run("node", `out/${bundle}`)));
    cpSync(`${project}/out/${bundle}`, `${elsewhere}/${bundle}`);
    expect(() => run("node", `${elsewhere}/${bundle}`)).toThrow(/Error: Sayso's worker .*load\(\{ base/);
  });
}

test("in Node, base names a copy of the package", () => {
  cpSync(`${project}/node_modules/sayso`, `${elsewhere}/my copy`, { recursive: true });
  const program = `import { load } from "sayso";
    load({ base: process.argv[2] }).then(async (writer) => console.log(await writer.generate({ facts: { name: "Ada", kilns: 3 } })));`;
  writeFileSync(`${project}/based.js`, program);
  run("npx", "esbuild", "based.js", "--bundle", "--platform=node", `--outfile=${elsewhere}/based.cjs`);
  expect(run("node", `${elsewhere}/based.cjs`, `${elsewhere}/my copy`)).toContain("Ada");
  expect(() => run("node", `${elsewhere}/based.cjs`, "nowhere")).toThrow(/Error: .*base must be .* nowhere/);
});

for (const format of ["esm", "iife"]) {
  test(`esbuild's ${format} bundle for a page asks for base, and works with it`, async ({ page, host }) => {
    const program = `import { load } from "sayso";
      const causes = [{}, { base: "nowhere" }].map((options) => load(options).catch((error) => error.message));
      const based = (options) => load({ ...options, base: "node_modules/sayso" });
      globalThis.found = Promise.all([...causes, (${exercise})(based, ${JSON.stringify(REQUEST)})]);`;
    writeFileSync(`${project}/based.js`, program);
    run("npx", "esbuild", "based.js", "--bundle", `--format=${format}`, "--outfile=out/page.js");
    writeFileSync(`${project}/esbuild.html`, '<script type="module" src="./out/page.js"></script>');
    host.folder = project;
    const [unset, wrong, found] = await foundIn(page, `${host.url}esbuild.html`);
    expect(unset).toContain('load({ base: "/sayso/" })');
    expect(wrong).toMatch(/base must be .* nowhere/);
    expectSound(found);
  });
}

test.describe("in Next.js server code", () => {
  const next = "node_modules/next/dist/bin/next";
  const build = (bundler, settings) => {
    // A build would otherwise look online for upgrades.
    const config = { ...settings, experimental: { agentUpgrade: false } };
    writeFileSync(`${project}/next.config.js`, `export default ${JSON.stringify(config)};`);
    run("node", next, "build", bundler);
  };
  const expectSoundRoute = async (url) => expectSound(await (await fetch(url)).json());

  test.beforeAll(() => {
    test.setTimeout(240_000);
    install(...NEXT);
    const route = `import { load } from "sayso";
      export const dynamic = "force-dynamic";
      export const GET = async () => Response.json(await (${exercise})(load, ${JSON.stringify(REQUEST)}));`;
    mkdirSync(`${project}/app`);
    writeFileSync(`${project}/app/route.js`, route);
  });

  test("the package works with webpack", async () => {
    build("--webpack");
    await withServer(
      [next, "start", "--hostname", "127.0.0.1", "--port", await freePort()],
      expectSoundRoute,
    );
  });

  test("the package works in Turbopack's standalone output, away from node_modules", async () => {
    build("--turbopack", { output: "standalone" });
    renameSync(`${project}/.next/standalone`, `${elsewhere}/next`);
    const env = { HOSTNAME: "127.0.0.1", PORT: await freePort() };
    await withServer([`${elsewhere}/next/server.js`], expectSoundRoute, env);
  });
});
