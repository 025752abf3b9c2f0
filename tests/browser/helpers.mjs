import { expect } from "@playwright/test";

export const grip = (page, name) => page.getByRole("button", { name: `Move ${name}`, exact: true });

export async function open(page) {
  await page.goto("./");
  await expect(page.locator("#verdict")).toHaveText("✓ Follows your plan.");
}

/** Waits for the text of `plan`, and gives its sentences. */
export async function sentencesOf(page, plan) {
  await expect(page.locator("#plan")).toHaveText(plan);
  await expect(page.locator("#output")).toHaveAttribute("aria-busy", "false");
  return (await page.locator("#output").innerText()).split(/(?<=\.) /);
}

export async function centre(locator) {
  const box = await locator.boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** A point at the far end of a row, after all its chips. */
export async function endOfRow(page, row) {
  const box = await page.locator(`[data-row="${row}"]`).boundingBox();
  return { x: box.x + box.width - 8, y: box.y + box.height - 8 };
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await page.mouse.up();
}
