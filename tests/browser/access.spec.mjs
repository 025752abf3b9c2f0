import AxeBuilder from "@axe-core/playwright";
import { expect, open, POTTER, settled, tab, test } from "./helpers.mjs";

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 390],
]) {
  test.describe(`${colorScheme}, at ${width} pixels`, () => {
    test.use({ colorScheme, viewport: { width, height: 844 } });

    test("no view overflows or has a serious axe finding", async ({ page, host }) => {
      await open(page, host, { ...POTTER, model: "transformer-aligned", words: 30 });
      for (const name of [
        "Play",
        "Your facts",
        "Compare",
        "Look inside",
        "Results",
        "Lessons",
        "one lesson",
      ]) {
        await (name === "one lesson" ? page.locator(".lessons button").first().click() : tab(page, name));
        if (!["Results", "Lessons"].includes(name)) await settled(page);
        await expect(page.locator(".stale")).toHaveCount(0);
        const { violations } = await new AxeBuilder({ page }).analyze();
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        expect(
          serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          name,
        ).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(width);
      }
    });
  });
}

test("a chosen theme is kept", async ({ page, host }) => {
  await open(page, host);
  await page.getByLabel("Theme").selectOption("dark");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(21, 23, 28)");
});
