import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { button, expect, grip, inRepository, open, SAYSO, tab, test } from "./helpers.mjs";
import { choose, csv, download, textOf, texts } from "./table-helpers.mjs";

async function expectTheProgramsDownload(page, file) {
  await texts(page);
  const sheet = readFileSync(await download(page, "Download CSV"), "utf8");
  const options = ["--style", await download(page, "Save style"), "--format", "table"];
  const written = execFileSync(SAYSO, ["generate", inRepository(file), ...options], { stdio: "pipe" });
  expect(String(written)).toBe(sheet);
}

test.beforeEach(async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Your facts");
});

test("a table of a known kind reads as one, gives way to a move, and can be refused", async ({ page }) => {
  await button(page, "matches.csv").click();
  const text = textOf(page, "3,120");
  await expect(text).toContainText("beat Hollin Rovers 2–0");
  await expectTheProgramsDownload(page, "examples/matches.csv");

  await grip(page, "away score").press("ArrowDown");
  await expect(text).not.toContainText("2–0");
  await expectTheProgramsDownload(page, "examples/matches.csv");
  await button(page, "Undo").click();
  await expect(text).toContainText("2–0");

  await page.getByLabel("Word each row as").uncheck();
  await expect(text).not.toContainText("beat");
  await expectTheProgramsDownload(page, "examples/matches.csv");
});

test("each question is answered in a click or a word", async ({ page }) => {
  await button(page, "allotments.csv").click();
  const questions = page.getByRole("list", { name: "Questions" }).getByRole("listitem");
  await expect(questions).toHaveCount(3);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await questions.filter({ hasText: '"area"' }).getByRole("button", { name: "m²", exact: true }).click();
  await expect(textOf(page, "Bo Lind")).toContainText("125 m²");
  await page.getByLabel('"wtr"').fill("water tap");
  await page.keyboard.press("Enter");
  await expect(textOf(page, "Bo Lind")).toContainText("water tap");
  await expect(page.getByLabel('"wtr"')).toHaveCount(0);
  const shown = await texts(page);
  await page.reload();
  expect(await texts(page)).toEqual(shown);
  await expectTheProgramsDownload(page, "examples/allotments.csv");
});

test("a noun can show the table's kind", async ({ page }) => {
  await choose(page, csv("a.csv", "name,style\nNight Ferry,Baltic Porter\nTides,Saison\n"));
  await page.getByLabel("What is each row about?").fill("beer");
  await page.keyboard.press("Enter");
  await expect(textOf(page, "Night Ferry")).toHaveText("Night Ferry is a Baltic Porter.");
  await expect(page.getByLabel("Word each row as a beer")).toBeChecked();
});

test("a chat model's answer is checked and shown before it is used", async ({ page }) => {
  await button(page, "allotments.csv").click();
  const before = await texts(page);
  await button(page, "Ask your chat model").click();
  const request = page.getByLabel("Give it this request");
  await expect(request).toHaveValue(/Ada Quill/);
  await page.getByLabel("With sample rows").uncheck();
  await expect(request).toHaveValue(/"tenant": words\n[^Q]*$/);

  const answer = (column) =>
    `Here you go:\n\`\`\`toml\nsubject = "tenant"\nplan = [["${column}"]]\ncolumns.rent = { say = "pays {} <i>yearly</i>", unit = "£" }\n\`\`\`\nEnjoy!`;
  await page.getByLabel("Paste its whole answer").fill(answer("rnt"));
  await expect(page.getByRole("alert")).toContainText('(in `plan = [["rnt"]]`)');
  await page.getByLabel("Paste its whole answer").fill(answer("rent"));
  await expect(page.getByRole("list", { name: "What the style adds" })).toContainText('"yearly", the unit £');
  expect(await texts(page)).toEqual(before);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await button(page, "Use this style").click();
  await expect(textOf(page, "Bo Lind")).toHaveText("Bo Lind pays £24 <i>yearly</i>.");
});
