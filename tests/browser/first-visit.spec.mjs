import { centre, drag, expect, grip, open, output, sentencesOf, test } from "./helpers.mjs";

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 390, height: 664 },
]) {
  test(`one screen of ${viewport.width} by ${viewport.height} shows what to drag and what changed`, async ({
    page,
    host,
  }, info) => {
    await page.setViewportSize(viewport);
    await open(page, host);
    const [invitation, from, to] = [page.locator(".invitation"), grip(page, "food"), grip(page, "area")];
    await expect(invitation).toContainText("Drag a fact by its dots");
    await page.screenshot({ path: info.outputPath("before.png") });
    for (const part of [output(page), invitation, from, to]) await expect(part).toBeInViewport({ ratio: 1 });

    await drag(page, await centre(from), await centre(to));
    await sentencesOf(page, "1 3 2 4 / 5 6");
    await expect(output(page).locator(".changed").first()).toBeVisible();
    await expect(output(page).locator(".changed", { hasText: "family" })).toHaveCount(0);
    await expect(invitation).toHaveText("The underlined words are what changed.");
    await expect(page.locator("#beside")).toContainText("The Kiln");
    await page.screenshot({ path: info.outputPath("after.png") });
    for (const part of [output(page), invitation, from]) await expect(part).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });
}
