import { readFileSync } from "node:fs";
import { beforeWorker, button, expect, inRepository, open, output, test } from "./helpers.mjs";

const WEIGHTS = "models/lstm-position/weights-0.safetensors";
const weights = readFileSync(inRepository(`public/${WEIGHTS}`));

const forWeights = (answer) => (request, response) => {
  if (request.url.endsWith(WEIGHTS)) answer(response);
  return request.url.endsWith(WEIGHTS);
};

test("a fact without a value is named, survives a reload, and can be mended", async ({ page, host }) => {
  await open(page, host);
  await page.getByLabel("name value").fill("");
  await page.reload();
  await expect(page.getByRole("alert")).toHaveText('"name" has no value.');
  await expect(output(page)).toBeEmpty();
  await page.getByLabel("name value").fill("Ember");
  await expect(output(page)).toContainText("Ember");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

for (const [fault, answer, message] of [
  ["HTML in place of a model", (response) => response.end("<!doctype html>"), "sent a web page in its place"],
  [
    "a changed byte",
    (response) => response.end(Buffer.from(weights).fill(7, 9000, 9001)),
    "does not match its checksum",
  ],
  [
    "a cut download",
    (response) =>
      response
        .writeHead(200, { "content-length": weights.length })
        .write(weights.subarray(0, 9000), () => setTimeout(() => response.destroy(), 200)),
    /connection/,
  ],
]) {
  test(`${fault} is named, is not cached, and can be tried again`, async ({ page, host }) => {
    host.intercept = forWeights(answer);
    await page.goto(host.url);
    await expect(page.getByRole("alert")).toContainText(message);
    const cached = await page.evaluate(
      async (url) => (await (await caches.open(`sayso-models ${url}`)).keys()).length,
      host.url,
    );
    expect(cached).toBe(2);
    expect(host.paths.filter((path) => path.endsWith(WEIGHTS))).toHaveLength(1);
    host.intercept = () => false;
    await button(page, "Try again").click();
    await expect(output(page)).toContainText("The Kiln");
  });
}

test("a download shows its progress", async ({ page, host }) => {
  host.intercept = forWeights((response) => response.write(weights.subarray(0, 600_000)));
  await page.goto(host.url);
  await expect
    .poll(() => page.locator(".download progress").evaluate((bar) => bar.position))
    .toBeGreaterThan(0.5);
});

test("nothing of the last model stays while the next stalls, and the stall is reported", async ({
  page,
  host,
}) => {
  host.intercept = (request, response) =>
    request.url.endsWith("lstm-plain/weights-0.safetensors") && (response.write(Buffer.alloc(900)) || true);
  await open(page, host, {
    facts: "name[Ember], eatType[pub]",
    model: "lstm-position",
    view: "compare",
    other_model: "lstm-sentence",
  });
  const side = page.getByRole("group", { name: "First side" });
  await expect(page.locator(".ranked li").first()).toBeVisible();
  await side.getByLabel("Model").selectOption("LSTM, no plan");
  await expect(side.locator(".download")).toContainText("LSTM, no plan");
  for (const stale of [
    output(page),
    side.locator("#verdict"),
    side.locator(".measures"),
    page.locator(".ranked"),
  ])
    await expect(stale).toBeEmpty();
  await expect(side.getByRole("alert")).toContainText("the connection broke off", { timeout: 100_000 });
  host.intercept = () => false;
  await button(page, "Try again").click();
  await expect(output(page)).toContainText("Ember");
});

test("with storage refused it still writes, and says that it cannot save", async ({ page, host }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get: refuse });
    navigator.serviceWorker.register = async () => refuse();
  });
  beforeWorker(host, () => {
    Cache.prototype.put = () => Promise.reject(new DOMException("full", "QuotaExceededError"));
  });
  await open(page, host);
  await button(page, "Save all models").click();
  await expect(page.locator("#saving")).toContainText("will not store the models");
});

test("a crashed worker is reported, and a new one takes over", async ({ page, host }) => {
  await open(page, host);
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await page.getByLabel("name value").fill("Ember");
  await expect(page.getByRole("alert")).toContainText("worker stopped");
  await button(page, "Try again").click();
  await expect(output(page)).toContainText("Ember");
});

test("a worker that cannot start is reported", async ({ page, host }) => {
  host.intercept = (request, response) =>
    request.url.endsWith("worker_loader.js") && response.writeHead(404).end();
  await page.goto(host.url);
  await expect(page.getByRole("alert")).toContainText("could not start");
});
