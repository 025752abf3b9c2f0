import { readdirSync } from "node:fs";
import { button, expect, inRepository, open, output, sentencesOf, tab, test } from "./helpers.mjs";

test.beforeEach(async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Your facts");
});

test("typed facts go on the board, and bad ones are named and kept", async ({ page }) => {
  const field = page.getByLabel("Type or paste facts");
  await field.fill("Ada | birthPlace");
  await button(page, "Use these facts").click();
  await expect(page.getByRole("alert")).toContainText("is not a triple");
  await page.reload();
  await expect(field).toHaveValue("Ada | birthPlace");
  await field.fill("Ada Quill | birthPlace | <i>Leeds</i>\nAda Quill | occupation | potter");
  await button(page, "Use these facts").click();
  await expect(output(page)).toContainText("<i>Leeds</i>");
  await expect(page.getByLabel("Model", { exact: true })).toHaveValue("Writer");
});

test("a pasted text puts its plan on the board", async ({ page }) => {
  await page.getByLabel("Paste a text").fill("By the river is a pub called The Kiln. It serves Indian food.");
  await button(page, "Find its plan").click();
  await sentencesOf(page, "4 3 1 / 2");
});

test("pairs, bullets and JSON with a number go on the board, and a sheet's cells open as a table", async ({
  page,
}) => {
  const use = async (text) => {
    await page.getByLabel("Type or paste facts").fill(text);
    await button(page, "Use these facts").click();
  };
  await use("- Name: Maria Lund\n- Email: maria_lund@example.com");
  await expect(output(page)).toContainText("maria_lund@example.com");
  await use('{"name": "Swift 3", "price": 1.50, "colours": ["red", "teal"]}');
  await expect(output(page)).toContainText("red and teal");
  await expect(output(page)).toContainText("1.50");
  await use("name\tage\nIda\t40\nBo\t9");
  await expect(page.locator(".written").nth(1)).toContainText("Bo is aged 9");
});

test("Turtle is read, and an unreadable file is named", async ({ page }) => {
  const choose = (name, text) =>
    page
      .getByLabel("Choose a file")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await choose("a.json", "[\n{]");
  await expect(page.getByRole("alert")).toContainText("Cannot read a.json: line 2");
  await choose("a.ttl", '<Ada_Quill> <address> [ <city> "Leeds" ] .');
  await expect(page.locator(".written")).toContainText("Leeds");
});

test("a bundle opens from the disk, unless a file is missing", async ({ page }) => {
  const folder = inRepository("public/models/lstm-plain");
  const files = readdirSync(folder).map((name) => `${folder}/${name}`);
  await page.getByLabel("Open a model's files").setInputFiles(files.slice(0, -1));
  await expect(page.getByRole("alert")).toContainText("not among the chosen files");
  const before = await output(page).innerText();
  await page.getByLabel("Open a model's files").setInputFiles(files);
  await expect(page.getByLabel("Model", { exact: true })).toHaveValue(/lstm-plain \(yours/);
  await expect(output(page)).not.toHaveText(before);
  await expect(output(page)).toContainText("The Kiln");
});
