import { expect, test } from "@playwright/test";
import { open, sentencesOf } from "./helpers.mjs";

test.beforeEach(async ({ page }) => {
  await open(page);
  await page.getByRole("button", { name: "A potter" }).click();
  await expect(page.locator("#output")).toContainText("April 9, 1961");
});

test("triples can be edited, flipped and added", async ({ page }) => {
  await page.getByLabel("occupation value").fill("陶芸家");
  await page.getByRole("button", { name: "Say the occupation first" }).click();
  expect((await sentencesOf(page, "3 1 2 / <4"))[1]).toMatch(/陶芸家.*Ada Quill/);
  await page.getByRole("button", { name: "+ fact" }).click();
  await expect(page.getByRole("alert")).toHaveText("Fact 5 has no predicate.");
  await page.getByLabel("value relation").fill("teacher");
  await page.getByLabel("teacher value").fill("Jan Moss");
  await expect(page.locator("#output")).toContainText("Jan Moss");
  await expect(page.locator("#verdict")).toContainText("Follows your plan");
});

test("the text has the words asked for, or the range is named", async ({ page }) => {
  const count = async () => (await page.locator("#output").innerText()).split(" ").length;
  const wanted = (await count()) + 2;
  await page.getByLabel("Words").fill(String(wanted));
  await page.keyboard.press("Enter");
  await expect.poll(count).toBe(wanted);
  await page.getByLabel("Words").fill("3");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText(/it can in \d+ to \d+/);
});

test("the LSTM says that it cannot read triples", async ({ page }) => {
  await page.getByLabel("Model").selectOption("lstm-position");
  await expect(page.getByRole("alert")).toContainText("cannot read triples");
});
