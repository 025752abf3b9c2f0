// A built site's table view in Chromium, for the benchmarks of the page.

import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";

/** @param {() => Promise<unknown>} work */
export async function seconds(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** @param {string} site */
export async function tableView(site) {
  const server = createServer(sirv(site));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(`http://127.0.0.1:${port}/`);
  await page.getByRole("button", { name: "Your facts" }).click();
  return {
    page,
    chooser: page.getByLabel("Choose a file"),
    /** @param {string} words */
    async preview(words) {
      await page.locator(".written p", { hasText: words }).first().waitFor();
      await page.locator(".written[aria-busy=true]").first().waitFor({ state: "detached" });
    },
    /** @param {string} format */
    download: (format) =>
      Promise.all([
        page.waitForEvent("download"),
        page.getByRole("button", { name: `Download ${format}` }).click(),
      ]),
    async close() {
      await browser.close();
      server.close();
    },
  };
}
