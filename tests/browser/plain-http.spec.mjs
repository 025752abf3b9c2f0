// As in a classroom, where one computer serves the others under its name.

import { button, expect, output, tab, test } from "./helpers.mjs";

test.use({
  launchOptions: {
    executablePath: process.env.CHROMIUM,
    args: ["--host-resolver-rules=MAP classroom.test 127.0.0.1", "--no-proxy-server"],
  },
});

test("under plain HTTP it writes and keeps answers, and claims neither a saved copy nor a copied link", async ({
  page,
  host,
}) => {
  host.url = host.url.replace("127.0.0.1", "classroom.test");
  await page.goto(host.url);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expect(output(page)).toContainText("The Kiln");
  await button(page, "A potter").click();
  await expect(output(page)).toContainText("Ada Quill");
  expect(host.paths.filter((path) => path.endsWith("writer/weights-0.safetensors"))).toHaveLength(1);
  await button(page, "Copy link").click();
  await expect(page.locator("#notice")).toContainText("Copy this link: http://classroom.test");
  await button(page, "Save all models").click();
  await expect(page.locator("#saving")).toContainText("without HTTPS");

  await tab(page, "Compare");
  await button(page, "Add to my report").click();
  await tab(page, "Lessons");
  await button(page, "My report (1)").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download my report").click(),
  ]);
  expect(download.suggestedFilename()).toBe("lab-report.html");
});
