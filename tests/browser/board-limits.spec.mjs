// Moves at the edge of what a board or a model can take.

import { builtSite, button, expect, grip, open, output, POTTER, settled, test } from "./helpers.mjs";

test("a yes or no cannot be flipped, and its flip waits for another value", async ({ page, host }) => {
  await open(page, host, { ...POTTER, plan: "1 2 / <3" });
  await page.getByLabel("occupation value").fill("yes");
  await expect(button(page, "Say the occupation first")).toHaveCount(0);
  await expect(page.locator("#plan")).toHaveText("1 2 / 3");
  await settled(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.getByLabel("occupation value").fill("smith");
  await expect(page.locator("#plan")).toHaveText("1 2 / <3");
});

test("with every fact unsaid, the page says what to do", async ({ page, host }) => {
  await open(page, host, { ...POTTER, plan: "3" });
  await grip(page, "occupation").click();
  await button(page, "Leave unsaid").click();
  await expect(page.getByRole("alert")).toHaveText("Every fact is left unsaid. Drag one into a sentence.");
});

test("“+ fact” adds one blank fact, however often it is pressed", async ({ page, host }) => {
  await open(page, host, POTTER);
  await button(page, "+ fact").dblclick();
  await button(page, "+ fact").click();
  await expect(page.locator(".chip")).toHaveCount(4);
  await settled(page);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a full board takes no more facts, and its link opens", async ({ page, host }) => {
  const facts = Array.from({ length: 199 }, (_, number) => `field ${number}[value ${number}]`).join(", ");
  await open(page, host, { model: "writer", facts, plan: "1 2" });
  await button(page, "+ fact").click();
  await expect(button(page, "+ fact")).toBeDisabled();
  await page.reload();
  await expect(page.locator(".chip")).toHaveCount(200);
  await expect(page.locator("#notice")).toBeEmpty();
});

test("each drag of the slider is a step to undo, and “Any length” passes the focus on", async ({
  page,
  host,
}) => {
  await open(page, host, POTTER);
  const slider = page.getByLabel("Length in words");
  await expect(page.locator(".reach")).toContainText("reachable");
  const [low, high] = (await page.locator(".reach").innerText()).match(/\d+/g);
  for (const words of [high, low]) await slider.fill(words);
  await button(page, "Undo").click();
  await expect(page.locator("#timing")).toContainText(`${high} words`);
  await button(page, "Any length").press("Enter");
  await expect(slider).toBeFocused();
});

test("on a phone, typed boards stay in sight under their own names, after a move on every example", async ({
  page,
  host,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, host);
  for (const food of ["French", "Italian"]) {
    await button(page, "A pub").click();
    await page.getByLabel("name value").fill("Ember");
    await page.getByLabel("food value").selectOption(food);
  }
  for (const { title } of builtSite().examples.slice(1)) {
    await button(page, title).click();
    await page.locator(".grip").first().press("ArrowDown");
  }
  const typed = button(page, "Yours");
  await expect(typed).toHaveText([/Ember \(2\)$/, /Ember$/]);
  await page.evaluate(() => scrollTo(0, 0));
  await expect(typed.first()).toBeInViewport({ ratio: 1 });
  await typed.last().click();
  await expect(output(page)).toContainText(/Ember.*French/);
});
