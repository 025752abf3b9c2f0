import { readFileSync } from "node:fs";
import { button, expect, inRepository, open, output, POTTER, settled, tab, test } from "./helpers.mjs";

test("two models are measured side by side, with each violation marked", async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Compare");
  const [first, second] = ["First side", "Second side"].map((name) => page.getByRole("group", { name }));
  await expect(first.locator(".measures")).toContainText("Slot error rate0%");
  await expect(second.locator(".measures")).toContainText(/Slot error rate[1-9]/);
  expect(await second.locator("mark.astray, .flag").count()).toBeGreaterThanOrEqual(
    await second.locator("li").count(),
  );
  await second.getByLabel("Model").selectOption("LSTM, whole plan");
  await expect(page.locator("#other-output")).toHaveText(await output(page).innerText());
});

test("the inside shows the input, the attention, and what the mask removed", async ({ page, host }) => {
  await open(page, host, { ...POTTER, view: "inside", plan: "1" });
  await expect(page.locator("#notation")).toHaveText("Ada Quill [> birthPlace > Łódź] <SNT>");
  await expect(page.locator("#input")).toContainText(/<0> Ad.*was born in <1>/);
  const shares = await page.locator(".heat tbody tr").first().locator("td").allTextContents();
  expect(shares).toHaveLength(await page.locator("#input .token").count());
  expect(Math.abs(shares.reduce((sum, share) => sum + Number.parseInt(share, 10), 0) - 100)).toBeLessThan(6);
  await page.locator(".heat tbody button").last().focus();
  await expect(page.locator(".choices li").first()).toContainText(/END\s*✓ written/);
  await expect(page.locator(".choices li").last()).toContainText("removed by the mask");
});

for (const { title, steps } of JSON.parse(readFileSync(inRepository("public/lessons.json")))) {
  test(`the lesson “${title}” shows what it says`, async ({ page, host }) => {
    await open(page, host);
    await tab(page, "Lessons");
    await button(page, title).click();
    for (const [number, { text, lights, shows }] of steps.entries()) {
      if (number > 0) await button(page, "Next").click();
      await expect(page.locator(".guide p")).toHaveText(text);
      await expect(page.locator(`[data-part="${lights}"]`).first()).toHaveCSS("outline-style", "solid");
      for (const [side, claim] of shows.entries()) {
        await settled(page, side ? "other-output" : "output");
        await expect(page.locator(".text-card").nth(side), text).toContainText(new RegExp(claim));
      }
    }
  });
}

test("the results plot the measured tables beside the papers'", async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Results");
  const chart = page.locator(".results section", { hasText: "Leng et al., Table 3" });
  await chart.getByLabel("Measure").selectOption("BLEU");
  const { ours } = JSON.parse(readFileSync(inRepository("public/results/leng-3.json"))).rows[0];
  await expect(chart.locator("dd").first()).toHaveText(`paper51.2ours${ours.bleu.score.toFixed(1)}`);
});

test("presenting makes the type large, until Escape", async ({ page, host }) => {
  await open(page, host);
  const size = () => output(page).evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize));
  const usual = await size();
  await button(page, "Present").click();
  await expect.poll(size).toBeGreaterThan(1.3 * usual);
  await page.keyboard.press("Escape");
  await expect.poll(size).toBe(usual);
});
