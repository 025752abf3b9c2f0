import { expect, test } from "@playwright/test";
import { centre, drag, endOfRow, grip, open, sentencesOf } from "./helpers.mjs";

test.beforeEach(({ page }) => open(page));

test("dragging riverside into the second sentence moves it in the text", async ({ page }) => {
  expect((await sentencesOf(page, "1 2 3 4 / 5 6"))[0]).toMatch(/river/);
  await drag(page, await centre(grip(page, "area")), await centre(grip(page, "family friendly")));
  const [first, second] = await sentencesOf(page, "1 2 3 / 4 5 6");
  expect(first).not.toMatch(/river/);
  expect(second).toMatch(/river.*friendly/);
});

test("a fact in the tray is not said", async ({ page }) => {
  await drag(page, await centre(grip(page, "food")), await endOfRow(page, "unsaid"));
  expect((await sentencesOf(page, "1 3 4 / 5 6")).join(" ")).not.toMatch(/Indian/);
});

test("arrow keys move a fact, and it keeps the focus", async ({ page }) => {
  await grip(page, "area").focus();
  for (const [key, plan] of [
    ["ArrowLeft", "1 2 4 3 / 5 6"],
    ["ArrowDown", "1 2 3 / 5 6 4"],
    ["ArrowDown", "1 2 3 / 5 6 / 4"],
  ]) {
    await page.keyboard.press(key);
    await expect(page.locator("#plan")).toHaveText(plan);
    await expect(grip(page, "area")).toBeFocused();
  }
  expect((await sentencesOf(page, "1 2 3 / 5 6 / 4"))[2]).toMatch(/river/);
  await expect(page.getByRole("status")).toHaveText("area: sentence 3, place 1");
});

test("edits reach the text, and markup stays text", async ({ page }) => {
  await page.getByLabel("name value").fill("<b>Łódź</b> & Co");
  await page.getByLabel("food value").selectOption("French");
  await page.getByRole("button", { name: "Remove area" }).click();
  await page.getByRole("button", { name: "+ near" }).click();
  await expect(page.locator("#output")).toContainText(/^<b>Łódź<\/b> & Co .*French.*The Old Mill/);
  await expect(page.locator("#output")).not.toContainText("river");
  await expect(page.locator("#output b")).toHaveCount(0);
});

test("each fact shares its own colour with its words", async ({ page }) => {
  const colour = (selector) =>
    page.locator(selector).evaluate((node) => getComputedStyle(node).backgroundColor);
  const colours = new Set();
  for (let id = 0; id < 6; id++) {
    const own = await colour(`.chip[data-chip="${id}"]`);
    expect(await colour(`mark[data-chip="${id}"]`)).toBe(own);
    colours.add(own);
  }
  expect(colours.size).toBe(6);
});

test("the planner puts every fact back in the plan", async ({ page }) => {
  await drag(page, await centre(grip(page, "food")), await endOfRow(page, "unsaid"));
  await expect(page.locator("#output")).not.toContainText("Indian");
  await page.getByRole("button", { name: "Plan for me" }).click();
  await expect(page.locator("#output")).toContainText("Indian");
  await expect(page.locator('[data-row="unsaid"] .chip')).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a finger moves a fact, and nothing overflows", async ({ page }) => {
    await page.locator('[data-row="1"]').scrollIntoViewIfNeeded();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await centre(grip(page, "area")));
    await touch("touchMove", await endOfRow(page, 1));
    await touch("touchEnd");
    expect((await sentencesOf(page, "1 2 3 / 5 6 4"))[1]).toMatch(/river/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
