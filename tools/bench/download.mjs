// `cargo xtask bench download`: the seconds from choosing a table in the page to its preview, a rewording and its download.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename } from "node:path";
import { chromium } from "@playwright/test";
import sirv from "sirv";

const [site, table, style] = process.argv.slice(2);
const server = createServer(sirv(site));
await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage();
page.setDefaultTimeout(0);

/** @param {() => Promise<unknown>} work */
async function seconds(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** @param {string} words */
async function preview(words) {
  await page.locator(".written p", { hasText: words }).first().waitFor();
  await page.locator(".written[aria-busy=true]").first().waitFor({ state: "detached" });
}

await page.goto(`http://127.0.0.1:${port}/`);
await page.getByRole("button", { name: "Your facts" }).click();
const chooser = page.getByLabel("Choose a file");
const [text, keys] = [table, style].map((file) => readFileSync(file, "utf8"));
// A few rows first, so that the code and the model are there.
const few = Buffer.from(text.split("\n", 4).join("\n"));
await chooser.setInputFiles({ name: basename(table), mimeType: "text/csv", buffer: few });
await preview(".");
await chooser.setInputFiles(style);
await preview(keys.match(/say = "(\w+ \w+)/)?.[1] ?? ".");

const rows = text.trim().split("\n").length - 1;
const opening = await seconds(async () => {
  await chooser.setInputFiles(table);
  await page.getByText(`: ${rows} rows`).waitFor();
  await preview(".");
});
const download = await seconds(() =>
  Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download CSV" }).click()]),
);
await page.locator(".phrase").first().click();
const rewording = await seconds(async () => {
  await page.getByLabel("Say", { exact: true }).fill("is listed with {}");
  await preview("is listed with");
});
console.log(
  `${rows} rows: opening ${opening.toFixed(1)} s, a rewording ${rewording.toFixed(2)} s,`,
  `the download ${download.toFixed(1)} s (${Math.round(rows / download)} rows a second)`,
);
await browser.close();
server.close();
