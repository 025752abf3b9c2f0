import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { button, expect, grip, inRepository, open, SAYSO, tab, test } from "./helpers.mjs";
import { choose, csv, download, textOf, texts } from "./table-helpers.mjs";

const COUNCIL = inRepository("tests/fixtures/styles/council.csv");

test.beforeEach(async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Your facts");
});

test("a phrase is reworded in every row, and the download is the preview and the program's", async ({
  page,
}) => {
  await choose(page, COUNCIL);
  await expect(page.getByLabel("Each row is about")).toHaveValue("member");
  await button(page, "1/21/97 is January 21, 1997").click();
  await textOf(page, "Ida Brenn").locator(".phrase", { hasText: "January 21" }).click();
  await page.getByLabel("Say", { exact: true }).fill("took office");
  await expect(page.getByRole("alert")).toContainText("must hold {} once");
  await page.getByLabel("Say", { exact: true }).fill("took <b>office</b> on {}");
  await expect(textOf(page, "Bo Lind")).toContainText("took <b>office</b> on December 3, 2004");

  await button(page, "Reword salary").click();
  await button(page, "Leave unsaid").click();
  await button(page, "Reword turnout").click();
  await page.getByLabel("Call it").fill("attendance");
  await page.getByLabel("Number").fill("0%");
  await button(page, "Done").click();
  await page.getByLabel("Words, about").fill("20");
  await grip(page, "party").press("ArrowUp");
  await expect(textOf(page, "Ida Brenn")).toContainText(/attendance.* 91%/);
  const shown = await texts(page);
  expect(shown.join()).not.toContain("000");

  await page.reload();
  expect(await texts(page)).toEqual(shown);
  const sheet = readFileSync(await download(page, "Download CSV"), "utf8");
  for (const text of shown) expect(sheet).toContain(`000","${text}"`);
  const options = ["--style", await download(page, "Save style"), "--format", "table"];
  expect(String(execFileSync(SAYSO, ["generate", COUNCIL, ...options], { stdio: "pipe" }))).toBe(sheet);
});

test("another sense can be chosen, and undone", async ({ page }) => {
  await choose(page, csv("a.csv", "name,length\nAsh,245\n"));
  const [before] = await texts(page);
  await button(page, "Reword length").click();
  await button(page, "lasts 245").click();
  await expect(textOf(page, "Ash")).toHaveText("Ash lasts 245.");
  await button(page, "Undo").click();
  await expect(textOf(page, "Ash")).toHaveText(before);
});

test("a style opens from a file and travels in a link, and a bad one names its line", async ({
  page,
  context,
}) => {
  await choose(page, COUNCIL);
  await page.getByLabel("Open a style").setInputFiles(csv("bad.toml", '\nplan = [["rol"]]'));
  await expect(page.getByRole("alert")).toContainText('line 2: there is no column called "rol"');
  await page.getByLabel("Open a style").setInputFiles(inRepository("tests/fixtures/styles/1.toml"));
  await expect(textOf(page, "Kit Lorn")).toContainText("under Mayor Quill");
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator(".drop")).toContainText("Your style is ready");
  await choose(other, COUNCIL);
  expect(await texts(other)).toEqual(await texts(page));
});

test("a site's style words its examples and the tables that suit it", async ({ page, host }, info) => {
  host.folder = info.outputPath("site");
  const style = ["--style", inRepository("tests/fixtures/styles/1.toml"), "--examples", COUNCIL];
  execFileSync(SAYSO, ["site", host.folder, "--page", inRepository("target/page"), ...style], {
    stdio: "pipe",
  });
  await page.goto(`${host.url}blank.html`);
  await open(page, host);
  await expect(page.locator("#output")).toContainText("She took office on January 21, 1997");
  await tab(page, "Your facts");
  await choose(page, COUNCIL);
  await expect(textOf(page, "Bo Lind")).toContainText("under Mayor Quill");
});

test("a row that no column names is given a subject, which can be changed", async ({ page }) => {
  await choose(page, csv("a.csv", "species,site,mass_g\nowl,Ash,300\nowl,Ash,320\nowl,Oak,310\n"));
  await expect(page.getByLabel("What is each row about?")).toBeVisible();
  await expect(textOf(page, "310")).toContainText(/an entry/i);
  await page.getByLabel("Each row is about").selectOption("site");
  await expect(textOf(page, "310")).toContainText(/^(The species of )?Oak/);
  await expect(page.getByLabel("Each row is about")).toHaveValue("site");
  await page.getByLabel("Each row is about").selectOption("words of my own…");
  await page.getByLabel("Call it").fill("Bird {row}");
  await expect(textOf(page, "320")).toContainText(/Bird 2.*Ash/);
});

test("a dropped restaurant sheet goes to the writer, with its faults, odd values and gaps first", async ({
  page,
}) => {
  const rows = Array.from({ length: 30 }, (_, number) => `Pub ${number};pub;${10 + number}`);
  const table = `Our pubs\r\nname;eatType;seats\r\n${rows.join("\r\n")}\r\nCafé Noël;bistro;\r\n=SUM(1);inn;many\r\n;pub;4\r\n`;
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], "pubs.csv"));
      return data;
    },
    [...Buffer.from(table, "latin1")],
  );
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  await texts(page);
  await expect(page.locator(".written")).toContainText([
    '"name" is empty',
    "seats[many] is unlike",
    "Café Noël is a bistro",
    "Pub 0",
  ]);
  const lines = readFileSync(await download(page, "Download CSV"), "utf8")
    .trim()
    .split("\r\n");
  expect([lines.length, lines[32].slice(0, 11), lines[33]]).toEqual([34, `"'=SUM(1)";`, '"";"pub";"4";""']);
});

test("a workbook opens by its sheets and comes back as one", async ({ page }) => {
  await choose(page, inRepository("tests/fixtures/workbooks/boats.xlsx"));
  await expect(textOf(page, "Heron")).toContainText("March 7, 1998");
  const workbook = await download(page, "Download .xlsx");
  const style = test.info().outputPath("texts.toml");
  writeFileSync(style, 'plan = [["text"]]\n[columns.text]\nsay = "reads {}"');
  expect(String(execFileSync(SAYSO, ["generate", workbook, "--style", style], { stdio: "pipe" }))).toContain(
    `reads ${(await texts(page)).find((text) => text.includes("Heron"))}`,
  );
  await page.getByLabel("Sheet", { exact: true }).selectOption("Crew");
  await expect(textOf(page, "Ida")).toContainText("40");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 390],
]) {
  test(`the table neither overflows nor has a serious axe finding: ${colorScheme}, at ${width} pixels`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 844 });
    await choose(page, COUNCIL);
    await button(page, "Reword party").press("Enter");
    await expect(page.getByLabel("Say", { exact: true })).toBeFocused();
    await texts(page);
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await page.keyboard.press("Escape");
    await expect(button(page, "Reword party")).toBeFocused();
  });
}

/** Each sheet of a workbook as LibreOffice shows it, or with its formulas. */
function shownByLibreOffice(path, withFormulas) {
  const folder = mkdtempSync(test.info().outputPath("sheets-"));
  const filter = `csv:Text - txt - csv (StarCalc):9,34,76,1,,0,false,true,true,${withFormulas},false,-1`;
  const profile = `-env:UserInstallation=${pathToFileURL(test.info().outputPath("profile"))}`;
  const options = [profile, "--headless", "--convert-to", filter, "--outdir", folder, path];
  execFileSync(process.env.SOFFICE ?? "soffice", options, { stdio: "pipe" });
  const lines = (name) => readFileSync(`${folder}/${name}`, "utf8").split("\n");
  return Object.fromEntries(readdirSync(folder).map((name) => [name.match(/(\w+)\.csv/)[1], lines(name)]));
}

test("a workbook comes back whole, with a text beside each row, and LibreOffice opens it", async ({
  page,
}) => {
  test.slow();
  const shop = inRepository("tests/fixtures/workbooks/shop.xlsx");
  await choose(page, shop);
  await expect(page.locator(".notes")).toContainText("Line 9 is a total");
  await expect(textOf(page, "Reef Knife")).toContainText(/Tern Works.*5,310/);
  await expect(textOf(page, "Gull Lamp")).toContainText("€1,250.00");
  const shown = await texts(page);
  expect(shown.join()).not.toMatch(/Flare|Total|700/);

  const back = await download(page, "Download .xlsx");
  for (const withFormulas of [false, true]) {
    const [before, after] = [shop, back].map((path) => shownByLibreOffice(path, withFormulas));
    const cells = after.Stock.map((line) => line.split("\t"));
    const others = cells.map((row) => row.slice(0, 12).join("\t"));
    expect({ ...after, Stock: others }).toEqual(before);
    expect(before.Stock.join()).toContain(withFormulas ? "=SUM(F5:F8)" : "€42,663.00");
    const beside = cells.filter((row) => row[12] && row[12] !== "text");
    expect(beside.map((row) => row[12]).sort()).toEqual(shown.toSorted());
    for (const row of beside) expect(row[12]).toContain(row[0].replace("1", ""));
  }
  const options = ["--style", await download(page, "Save style"), "--format", "xlsx"];
  expect(execFileSync(SAYSO, ["generate", shop, ...options], { stdio: "pipe" })).toEqual(readFileSync(back));

  await button(page, "Close").click();
  await choose(page, inRepository("tests/fixtures/workbooks/shop.ods"));
  await texts(page);
  const converted = shownByLibreOffice(await download(page, "Download .xlsx"), false);
  await expect(page.locator("body")).toContainText("formulas become their results");
  expect(converted).toEqual(shownByLibreOffice(back, false));
});
