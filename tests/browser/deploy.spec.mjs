import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import {
  button,
  expect,
  grip,
  inRepository,
  open,
  output,
  POTTER,
  SAYSO,
  saveData,
  sentencesOf,
  tab,
  test,
} from "./helpers.mjs";

const isControlled = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test.describe("without a service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("the first text takes at most 4 MB, uncompressed", async ({ page, host }) => {
    // These are asked for once the text is written, and are held back so that they do not count.
    host.intercept = (request) => /models\/(writer|seq2seq-planner)/.test(request.url);
    await open(page, host);
    const isModel = (path) => path.includes("/models/");
    expect(host.paths.filter(isModel).slice(0, 3).join()).toMatch(/(lstm-position.*){3}/);
    console.log(`the first text takes ${host.bytes} bytes`);
    expect(host.bytes).toBeGreaterThan(1e6);
    expect(host.bytes).toBeLessThan(4e6);
    expect(host.paths.filter((path) => path.includes("/reader/"))).toEqual([]);
  });

  test("the writer needs no deferred code, and a view that lacks it says so", async ({ page, host }) => {
    host.intercept = (request, response) =>
      request.url.includes("/deferred/") && response.writeHead(503).end();
    await open(page, host, POTTER);
    await button(page, "Lead with occupation").click();
    await expect(output(page)).toContainText(/^Ada Quill is a potter/);
    await tab(page, "Your facts");
    await expect(page.locator("#notice")).toContainText("could not be loaded");
    host.intercept = () => false;
    await tab(page, "Play");
    await tab(page, "Your facts");
    await expect(page.getByLabel("Choose a file")).toBeAttached();
  });
});

// The reader of files and the deferred module have folders of their own, and are loaded on demand.
test("the code that every visit loads takes at most 1 MB, gzipped", () => {
  const gzipped = (name) => gzipSync(readFileSync(inRepository(`target/page/${name}`)), { level: 9 }).length;
  const bytes = readdirSync(inRepository("target/page"))
    .filter((name) => !["reader", "deferred"].includes(name))
    .reduce((sum, name) => sum + gzipped(name), 0);
  console.log(`the code takes ${bytes} bytes, and the deferred module ${gzipped("deferred/sayso-web.wasm")}`);
  expect(bytes).toBeLessThanOrEqual(1e6);
  expect(gzipped("deferred/sayso-web.wasm")).toBeLessThanOrEqual(2e5);
});

test("a link restores facts, plan and settings, and no server sees them", async ({ page, host, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, host);
  await page.getByLabel("name value").fill("Secret & Söns #1");
  await grip(page, "food").press("ArrowDown");
  await button(page, "Another wording").click();
  const sentences = await sentencesOf(page, "1 3 4 / 5 6 2");
  await button(page, "Copy link").click();
  await expect(page.locator("#notice")).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.reload();
  expect(await sentencesOf(page, "1 3 4 / 5 6 2")).toEqual(sentences);
  const other = await context.newPage();
  await other.goto(link);
  expect(await sentencesOf(other, "1 3 4 / 5 6 2")).toEqual(sentences);
  await other.goto(link.slice(0, -20));
  await expect(other.locator("#notice")).toContainText("cut short");
  expect(host.paths.join()).not.toContain("Secret");
});

test("after one visit it works offline, and one button saves every model", async ({ page, host }) => {
  await saveData(page);
  await open(page, host);
  await isControlled(page);
  host.intercept = (request) => request.socket.destroy();
  await page.reload();
  await expect(output(page)).toContainText("The Kiln");
  await button(page, "A potter").click();
  await expect(page.getByRole("alert")).toContainText("there is no connection");

  host.intercept = () => false;
  await button(page, "Save all models").click();
  await expect(page.locator("#saving")).toContainText("Saved");
  host.stop();
  await page.reload();
  await expect(output(page)).toContainText("Ada Quill");
  await button(page, "An airport").click();
  await expect(output(page)).toContainText("Moor Airport");
});

test("the site can be installed", async ({ host, playwright, launchOptions }, info) => {
  // A private window installs nothing.
  const context = await playwright.chromium.launchPersistentContext(
    info.outputPath("profile"),
    launchOptions,
  );
  const page = await context.newPage();
  await open(page, host);
  const session = await context.newCDPSession(page);
  const { errors, manifest } = await session.send("Page.getAppManifest");
  expect([errors, manifest.startUrl, manifest.name]).toEqual([[], host.url, "Sayso"]);
  expect(await session.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  await context.close();
});

for (const [isGranted, promise] of [
  [true, "has agreed to keep it"],
  [false, "Safari does after seven days"],
]) {
  test(`with lasting storage ${isGranted ? "granted" : "refused"}, it promises no more than it has`, async ({
    page,
    host,
  }) => {
    await page.addInitScript((isGranted) => {
      navigator.storage.persist = async () => {
        window.wasAsked = true;
        return isGranted;
      };
    }, isGranted);
    await open(page, host);
    await button(page, "Save all models").click();
    await page.waitForFunction(() => window.wasAsked);
    await expect(page.locator("#saving")).toContainText(promise);
  });
}

test("“Saved” waits for the page's own files", async ({ page, host }) => {
  host.intercept = (request, response) =>
    request.url.endsWith("reader_bg.wasm") && response.writeHead(503).end();
  await open(page, host);
  await button(page, "Save all models").click();
  await expect(page.locator("#saving")).toContainText("the page itself is not");
  host.intercept = () => false;
  await button(page, "Save all models").click();
  await expect(page.locator("#saving")).toContainText("✓ Saved");
  host.stop();
  await page.reload();
  await expect(output(page)).toContainText("The Kiln");
});

test("a site of one's own works, and a new deploy replaces it whole or not at all", async ({
  page,
  host,
}, info) => {
  const [site, built, examples] = ["site", "page", "pubs.csv"].map((name) => info.outputPath(name));
  cpSync(inRepository("target/page"), built, { recursive: true });
  writeFileSync(examples, "name,eatType,area\nEmber,pub,riverside\n");
  const deploy = (title, model) => {
    appendFileSync(`${built}/styles.css`, `h1::after { content: "${model}"; }`);
    const options = ["--page", built, "--title", title, "--model", model, "--examples", examples];
    execFileSync(SAYSO, ["site", site, ...options, "--only-mine", "--force"], { stdio: "pipe" });
  };
  const shows = async (title, model) => {
    await page.goto(host.url);
    await expect(page.locator("h1")).toHaveText(title);
    await expect(output(page)).toContainText("Ember");
    expect(await page.locator("h1").evaluate((heading) => getComputedStyle(heading, "::after").content)).toBe(
      `"${model}"`,
    );
  };
  const cutOff = (request) => request.socket.destroy();
  const codeCaches = () =>
    page.evaluate(async () => (await caches.keys()).filter((name) => name.startsWith("sayso-code")));
  host.folder = site;
  deploy("<b>Old</b>", "lstm-plain");
  await shows("<b>Old</b>", "lstm-plain");
  await isControlled(page);
  await expect(button(page, "Lessons")).toHaveCount(0);
  const [old] = await codeCaches();

  // The host has the new page, and not yet all of its code.
  deploy("New", "lstm-position");
  host.intercept = (request, response) => request.url.endsWith("sayso-web_bg.wasm") && response.end("<html>");
  await page.goto(host.url);
  await expect(page.getByRole("alert")).toContainText("could not start");
  host.intercept = cutOff;
  await shows("<b>Old</b>", "lstm-plain");

  host.intercept = () => false;
  await shows("New", "lstm-position");
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect.poll(codeCaches).not.toContain(old);
  host.intercept = cutOff;
  await shows("New", "lstm-position");
});

test("opened as a file, the page says how to serve it", async ({ page }) => {
  await page.goto(pathToFileURL(inRepository("dist/index.html")).href);
  await expect(page.getByText("sayso serve .")).toBeVisible();
});
