import AxeBuilder from "@axe-core/playwright";
import { button, expect, open, POTTER, tab, test } from "./helpers.mjs";

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 390],
]) {
  test.describe(`${colorScheme}, at ${width} pixels`, () => {
    test.use({ colorScheme, viewport: { width, height: 844 } });

    test("no view overflows or has a serious axe finding", async ({ page, host }, info) => {
      await open(page, host, { ...POTTER, model: "transformer-aligned", words: 30 });
      const press = (name) => () => button(page, name).first().click();
      const finish = () => expect(page.locator("#progress")).toContainText("are done");
      const steps = {
        ...Object.fromEntries(
          ["Play", "Your facts", "Compare", "Look inside", "Results", "Lessons"].map((name) => [
            name,
            [() => tab(page, name)],
          ]),
        ),
        "a question": [press("Who makes the plan?"), press("Next"), press("Next")],
        "a prediction": [
          press("All lessons"),
          press("Sentence and slot"),
          press("Next"),
          press("With the name"),
        ],
        "watching it learn": [() => tab(page, "Lessons"), press("Watch it learn")],
        "an experiment": [
          press("Experiment"),
          press("Mehta et al."),
          finish,
          () => page.locator(".figures button").first().click(),
        ],
        "the report": [press("Add to my report"), press("My report (")],
      };
      for (const [name, actions] of Object.entries(steps)) {
        for (const act of actions) await act();
        await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
        await page.screenshot({ path: info.outputPath(`${name}.png`), fullPage: true });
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
