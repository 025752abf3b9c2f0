import { expect, test } from "@playwright/test";
import { centre, drag, endOfRow, grip, open, sentencesOf } from "./helpers.mjs";

test("a fact without a value is named, and the text comes back with it", async ({ page }) => {
  await open(page);
  await page.getByLabel("name value").fill("");
  await expect(page.getByRole("alert")).toHaveText('"name" has no value.');
  await expect(page.locator("#output")).toBeEmpty();
  await page.getByLabel("name value").fill("Ember");
  await expect(page.locator("#output")).toContainText("Ember");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a departure from the plan is shown", async ({ page }) => {
  await open(page);
  // No one in the corpus wrote a sentence in this order, and the LSTM decodes freely.
  for (const name of ["name", "area", "food", "customer rating", "eat type", "family friendly"]) {
    await drag(page, await centre(grip(page, name)), await endOfRow(page, 0));
    await expect(page.locator("#output")).toHaveAttribute("aria-busy", "false");
  }
  await sentencesOf(page, "1 4 2 6 3 5");
  await expect(page.locator("#departures li").first()).toBeVisible();
  await expect(page.locator(".chip.astray").first()).toBeVisible();
  await expect(page.locator("#verdict")).not.toContainText("Follows");
});

test("a damaged model is named, and is fetched again on the next edit", async ({ page, context }) => {
  await context.route("**/weights-0.safetensors", (route) => route.fulfill({ body: "<html>" }), { times: 1 });
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("weights-0.safetensors is damaged");
  await page.getByLabel("name value").fill("Ember");
  await expect(page.locator("#output")).toContainText("Ember");
});

test("a worker that cannot start is reported", async ({ page, context }) => {
  await context.route("**/worker_loader.js", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("worker stopped or could not start");
});
