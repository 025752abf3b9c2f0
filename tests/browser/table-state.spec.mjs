// What carries over between tables, sheets and views, and what must not.

import { readdirSync, readFileSync } from "node:fs";
import { button, expect, grip, inRepository, open, output, tab, test } from "./helpers.mjs";
import { choose, csv, download, reword, textOf, texts } from "./table-helpers.mjs";

const BOATS = csv("boats.csv", "name,berths,masts\nHeron,4,1\nTern,6,2\n");
const WIDER = csv("wider.csv", "name,berths,masts,colour\nHeron,4,1,teal\nTern,6,2,red\n");

test.beforeEach(async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Your facts");
});

test("only the visitor's own choices go on to a wider table", async ({ page }) => {
  await choose(page, BOATS);
  await reword(page, "berths", "sleeps {}");
  await button(page, "Close").click();
  await choose(page, WIDER);
  await expect(textOf(page, "Heron")).toContainText("teal");
  await expect(textOf(page, "Heron")).toContainText("sleeps 4");
});

test("a plan of the visitor's names the columns that it lacks", async ({ page }) => {
  await choose(page, BOATS);
  await grip(page, "masts").press("ArrowDown");
  await choose(page, WIDER);
  await expect(page.locator("#notice")).toContainText("made for a table without colour");
  await expect(page.locator('[data-row="unsaid"]')).toContainText("colour");
});

test("“Find its plan” is only for a board in sight, and doubts a text about other facts", async ({
  page,
}) => {
  await page.getByLabel("Paste a text").fill("The Anchor is a pub that serves Indian food.");
  await button(page, "Find its plan").click();
  await expect(page.locator("#notice")).toContainText(/does not name The Kiln.*Not found in it: .*area/);
  await choose(page, BOATS);
  await texts(page);
  await expect(button(page, "Find its plan")).toHaveCount(0);
  await page.getByLabel("Type or paste facts").fill("Name: Ada Quill\nOccupation: potter");
  await button(page, "Use these facts").click();
  await expect(output(page)).toContainText("Ada Quill");
});

test("Back takes back no wording, and a wording with a mistake stays in its field", async ({ page }) => {
  await choose(page, BOATS);
  await reword(page, "berths", "sleeps {}");
  for (const name of ["Play", "Your facts"]) await tab(page, name);
  await reword(page, "masts", "carries {} masts");
  await page.goBack();
  await expect(output(page)).toBeVisible();
  await page.goBack();
  await expect(textOf(page, "Tern")).toContainText("sleeps 6");
  await expect(textOf(page, "Tern")).toContainText("carries 2 masts");

  await button(page, "Reword berths").click();
  const field = page.getByLabel("Say", { exact: true });
  await field.fill("has room for");
  await field.press("Enter");
  await button(page, "Done").click();
  await expect(field).toBeFocused();
  await expect(field).toHaveValue("has room for");
  await expect(page.getByRole("alert")).toContainText("must hold {} once");
});

test("each sheet keeps its wordings, and Undo on one leaves the other alone", async ({ page }) => {
  await choose(page, inRepository("tests/fixtures/workbooks/boats.xlsx"));
  await reword(page, "launched", "first sailed on {}");
  const sheet = page.getByLabel("Sheet", { exact: true });
  await sheet.selectOption("Crew");
  await expect(textOf(page, "Ida")).toContainText("40");
  await expect(button(page, "Undo")).toBeDisabled();
  await page.keyboard.press("Control+Z");
  await sheet.selectOption("the first with rows");
  await expect(textOf(page, "Heron")).toContainText("first sailed on March 7, 1998");
});

test("a saved style has the order of dates, for a file that cannot show it", async ({
  page,
  context,
  host,
}) => {
  await choose(page, csv("a.csv", "name,opened\nAsh,25/03/2001\nElm,04/05/2002\n"));
  await texts(page);
  const style = await download(page, "Save style");
  const other = await context.newPage();
  await open(other, host);
  await tab(other, "Your facts");
  await choose(other, csv("b.csv", "name,opened\nOak,02/03/2004\nYew,06/07/2005\n"));
  await other.getByLabel("Open a style").setInputFiles(style);
  await expect(textOf(other, "Oak")).toContainText("March 2, 2004");
});

test("a writer that a reload has taken away is named", async ({ page }) => {
  await choose(page, BOATS);
  await texts(page);
  const folder = inRepository("tests/fixtures/released-85085e6/bundles/writer");
  await page
    .getByLabel("Open a model's files")
    .setInputFiles(readdirSync(folder).map((name) => `${folder}/${name}`));
  await expect(page.getByLabel("Model", { exact: true })).toHaveValue(/yours/);
  await page.reload();
  await expect(page.locator(".notes")).toContainText("does not outlast a reload");
});

test("a bad paste under a long table has its error in sight", async ({ page }) => {
  await button(page, "burglaries.csv").click();
  await texts(page);
  for (const text of ["Ada | birthPlace", '[{"name": "Ada"},\n{]']) {
    await page.getByLabel("Type or paste facts").fill(text);
    await button(page, "Use these facts").click();
    await expect(page.getByRole("alert")).toBeInViewport();
  }
});

test("a double click downloads one file", async ({ page }) => {
  await choose(page, BOATS);
  const [shown, names] = [await texts(page), []];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download CSV").dblclick({ delay: 150 }),
  ]);
  expect(readFileSync(await file.path(), "utf8")).toContain(shown[0]);
  await download(page, "Save style");
  expect(names).toEqual(["boats-texts.csv", "boats-style.toml"]);
});

test("on a phone, the editor offers sound wordings under whole labels, below the text", async ({
  page,
}, info) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await choose(
    page,
    csv("a.csv", "title,worldwide_gross,distributor\nTides,146083,Gramercy\nAsh,9000,Strand\n"),
  );
  await textOf(page, "Tides").locator(".phrase", { hasText: "146,083" }).click();
  const offered = await page
    .getByRole("group", { name: "Other wordings" })
    .getByRole("button")
    .allInnerTexts();
  expect(offered.length).toBeGreaterThan(1);
  expect(offered.join("\n")).not.toMatch(/\d worldwide gross/);
  const [editor, text] = [page.locator(".editor"), textOf(page, "Tides")];
  await expect(text).toBeInViewport({ ratio: 1 });
  await page.screenshot({ path: info.outputPath("editor.png") });
  const [above, below] = [await text.boundingBox(), await editor.boundingBox()];
  expect(above.y + above.height).toBeLessThanOrEqual(below.y);

  await button(page, "Done").click();
  await button(page, "Reword distributor").click();
  const label = editor.locator(".field > span", { hasText: "Gramercy" });
  const linesOfLastWord = ({ firstChild }) => {
    const range = new Range();
    range.selectNodeContents(firstChild);
    range.setStart(firstChild, firstChild.data.lastIndexOf(" ") + 1);
    return range.getClientRects().length;
  };
  expect(await label.evaluate(linesOfLastWord)).toBe(1);
});
