import { expect, test } from "@playwright/test";
import { open } from "./helpers.mjs";

const settled = (page) => expect(page.locator("#output")).toHaveAttribute("aria-busy", "false");
const planOf = (page) => page.locator("#plan").textContent();

test.beforeEach(({ page }) => open(page));

test("each planner rearranges the board, and random does so anew each time", async ({ page }) => {
  const actions = [
    () => page.getByLabel("Planner").selectOption("random"),
    () => page.getByRole("button", { name: "Plan for me" }).click(),
    () => page.getByLabel("Planner").selectOption("seq2seq"),
    () => page.getByLabel("Planner").selectOption("depth first"),
    () => page.getByLabel("Planner").selectOption("top frequent"),
  ];
  for (const act of actions) {
    const before = await planOf(page);
    await act();
    await expect.poll(() => planOf(page)).not.toBe(before);
    await settled(page);
    expect((await planOf(page)).match(/\d/g)).toHaveLength(6);
  }
});

test("a model that is told no plan is seen to stray from it", async ({ page }) => {
  await page.getByLabel("Model").selectOption("lstm-plain");
  await page.getByLabel("Planner").selectOption("random");
  await expect(page.locator("#departures")).toContainText("sentence");
});

test("a restaurant planner says that it cannot plan triples, and the text stays", async ({ page }) => {
  await page.getByRole("button", { name: "A potter" }).click();
  await page.getByLabel("Planner").selectOption("seq2seq");
  await expect(page.getByRole("alert")).toHaveText("The seq2seq planner plans only restaurant records.");
  await expect(page.locator("#output")).toContainText("Ada Quill");
});
