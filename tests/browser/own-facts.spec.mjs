import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { button, expect, inRepository, open, output, SAYSO, sentencesOf, tab, test } from "./helpers.mjs";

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

test("a dropped table takes one row's plan, outlasts a reload, and downloads as the program writes it", async ({
  page,
}, info) => {
  const table =
    "Our pubs\r\nname;eatType;area\r\n=HYPERLINK(1);pub;\r\nCafé Noël;coffee shop;riverside\r\n;pub;riverside\r\n";
  const bytes = [...Buffer.from(table, "latin1")];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(bytes)], "pubs.csv"));
    return data;
  }, bytes);
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  await expect(output(page)).toContainText("Café Noël");
  await expect(page.locator(".all-rows")).toContainText('line 5: "name" is empty');
  await expect(page.locator(".ranked [aria-pressed=true]")).toBeVisible();
  await button(page, "Split before area").click();
  await sentencesOf(page, "1 2 / 3");
  await page.reload();
  await button(page, "Apply to all rows").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download the texts").click(),
  ]);
  const csv = readFileSync(await download.path(), "utf8");
  expect(csv).toContain(`"'=HYPERLINK(1) is a pub.`);

  writeFileSync(info.outputPath("pubs.csv"), Buffer.from(bytes));
  const options = ["--model", "lstm-position", "--plan", "1 2 / 3", "--format", "csv"];
  expect(() =>
    execFileSync(SAYSO, ["generate", info.outputPath("pubs.csv"), ...options], { stdio: "pipe" }),
  ).toThrow(expect.objectContaining({ stdout: Buffer.from(csv) }));
});

test("a table's plan cannot be applied before its model has made it", async ({ page, host }) => {
  host.intercept = (request) => request.url.includes("writer");
  const buffer = Buffer.from("name,weight\nSwift 3,9.4 kg\n");
  await page.getByLabel("Choose a file").setInputFiles({ name: "bikes.csv", mimeType: "text/csv", buffer });
  await expect(button(page, "Apply to all rows")).toBeDisabled();
});

test("Turtle is read, and an unreadable file is named", async ({ page }) => {
  const choose = (name, text) =>
    page
      .getByLabel("Choose a file")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await choose("a.json", "[\n{]");
  await expect(page.getByRole("alert")).toContainText("Cannot read a.json: line 2");
  await choose("a.ttl", '<Ada_Quill> <address> [ <city> "Leeds" ] .');
  await expect(page.getByLabel("address city value")).toHaveValue("Leeds");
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
