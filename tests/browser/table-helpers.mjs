import { button, expect, test } from "./helpers.mjs";

export const choose = (page, file) => page.getByLabel("Choose a file").setInputFiles(file);
export const csv = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text, "latin1") });
export const textOf = (page, name) => page.locator(".written p", { hasText: name });

export async function texts(page) {
  await expect(page.locator(".written").first()).toBeVisible();
  await expect(page.locator(".written[aria-busy=true]")).toHaveCount(0);
  return page.locator(".written p").allInnerTexts();
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export async function reword(page, column, wording) {
  await button(page, `Reword ${column}`).click();
  await page.getByLabel("Say", { exact: true }).fill(wording);
  await button(page, "Done").click();
}
