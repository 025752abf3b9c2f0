import { button, expect, open, tab } from "./helpers.mjs";

export async function openLab(page, host, view) {
  await open(page, host);
  await tab(page, "Lessons");
  await button(page, view).click();
}

/** Each side's score and interval under a measure. */
export async function column(page, measure) {
  await expect(page.locator("#progress")).toContainText("inputs are done");
  const place = (await page.locator(".figures thead th").allInnerTexts()).indexOf(measure) + 2;
  const cells = await page.locator(`.figures tbody td:nth-child(${place})`).allInnerTexts();
  return cells
    .map((cell) => cell.match(/[\d.]+/g).map(Number))
    .map(([score, low, high]) => ({ score, low, high }));
}
