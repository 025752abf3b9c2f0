import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";

export { expect };
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const SAYSO = inRepository("target/release/sayso");
const SUB_PATH = "/class/room%202/";

/** Each test has a plain static host of its own, which serves `folder` and an empty `blank.html` under a sub-path. */
export const test = base.extend({
  host: async ({ context }, use) => {
    const host = { folder: inRepository("dist"), bytes: 0, paths: [], intercept: () => false };
    const server = createServer((request, response) => {
      host.paths.push(request.url);
      if (host.intercept(request, response)) return;
      if (request.url.endsWith("/blank.html")) return response.setHeader("content-type", "text/html").end();
      const before = request.socket.bytesWritten;
      response.on("finish", () => {
        host.bytes += request.socket.bytesWritten - before;
      });
      request.url = request.url.startsWith(SUB_PATH) ? request.url.slice(SUB_PATH.length - 1) : "/outside";
      sirv(host.folder, { dev: true })(request, response);
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    host.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
    host.stop = () => server.close().closeAllConnections();
    const elsewhere = [];
    context.on(
      "request",
      (request) =>
        /^http/.test(request.url()) && !request.url().startsWith(host.url) && elsewhere.push(request.url()),
    );
    await use(host);
    host.stop();
    expect(elsewhere).toEqual([]);
  },
});

export const parseLines = (text) =>
  String(text)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** What `sayso generate` answers. */
export function nativeResponses(model, requests, ...options) {
  const file = base.info().outputPath("requests.jsonl");
  writeFileSync(file, requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  return parseLines(
    execFileSync(SAYSO, ["generate", file, "--model", model, "--json", ...options], {
      maxBuffer: 1e8,
    }),
  );
}

export const button = (page, name) => page.getByRole("button", { name });
export const grip = (page, name) => page.getByRole("button", { name: `Move ${name}`, exact: true });
export const tab = (page, name) => page.getByRole("navigation").getByRole("button", { name }).click();
export const output = (page) => page.locator("#output");
export const settled = (page, id = "output") =>
  expect(page.locator(`#${id}`)).toHaveAttribute("aria-busy", "false");

/** `link` holds the fields of a link's fragment. */
export async function open(page, host, link) {
  await page.goto(host.url + (link ? `#${new URLSearchParams(link)}` : ""));
  await expect(page.locator("#timing")).toContainText("words");
}

export const POTTER = {
  model: "writer",
  facts: "Ada Quill | birthPlace | Łódź; Łódź | country | Poland; Ada Quill | occupation | potter",
  plan: "1 2 / 3",
};

/** Waits for the text of `plan`, and gives its sentences. */
export async function sentencesOf(page, plan) {
  await expect(page.locator("#plan")).toHaveText(plan);
  await settled(page);
  return (await output(page).innerText()).split(/(?<=\.) /);
}

export async function centre(locator) {
  const box = await locator.boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** A point at the far end of a row, after all its chips. */
export async function endOfRow(page, row) {
  const box = await page.locator(`[data-row="${row}"]`).boundingBox();
  return { x: box.x + box.width - 8, y: box.y + box.height - 8 };
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await page.mouse.up();
}

/** Has the browser tell pages that its user wants to save data. */
export async function saveData(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setDataSaverOverride", { dataSaverEnabled: true });
}

/** What the built site says of itself: its examples, lessons and models. */
export const builtSite = () =>
  JSON.parse(readFileSync(inRepository("dist/index.html"), "utf8").match(/id="site">(.*?)<\/script>/s)[1]);

export const AIRPORT = {
  model: "transformer-aligned",
  facts:
    "Moor Airport | location | Łódź; Łódź | country | Poland; Moor Airport | runwayLength | 2450; Moor Airport | operatingOrganisation | Skylark Aviation",
  plan: "1 2 / 4 3",
};

/** Runs `script` in the page's worker before the worker's own code. */
export function beforeWorker(host, script) {
  host.intercept = (request, response) => {
    if (!request.url.endsWith("worker_loader.js")) return false;
    const loader = readFileSync(inRepository("public/page/worker_loader.js"));
    return response.setHeader("content-type", "text/javascript").end(`(${script})();\n${loader}`);
  };
}
