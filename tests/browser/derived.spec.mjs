import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import {
  button,
  expect,
  inRepository,
  open,
  output,
  POTTER,
  SAYSO,
  sentencesOf,
  tab,
  test,
} from "./helpers.mjs";
import { choose, csv, download, textOf, texts } from "./table-helpers.mjs";

const BURGLARIES = inRepository("examples/burglaries.csv");

test.describe("a table", () => {
  test.beforeEach(async ({ page, host }) => {
    await open(page, host);
    await tab(page, "Your facts");
  });

  test("a column's menu adds its change, rank, share and comparison, as the program says them", async ({
    page,
  }) => {
    await choose(page, BURGLARIES);
    const ashwick = textOf(page, "Ashwick");
    await button(page, "Reword burglaries_2025").click();
    await page.getByLabel("Add its change since").selectOption("burglaries_2024");
    await expect(ashwick).toContainText("236 burglaries in 2025, up 48% from 160 in 2024");
    await button(page, "Add its rank").click();
    await expect(ashwick).toContainText("fourth-highest");
    await button(page, "Add its share").click();
    await expect(ashwick).toContainText("8.9%");
    await button(page, "Compare with the average").click();
    await expect(ashwick).toContainText("average of 241");

    await button(page, "Reword burglaries comparison").click();
    await page.getByLabel("Compared with").selectOption("their median");
    await expect(ashwick).toContainText("median of 142");
    await button(page, "Reword burglaries rank").click();
    await page.getByLabel("Among").selectOption("rows with the same county");
    await expect(ashwick).toContainText(/second-highest.* five towns listed in Dunmoor/);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await button(page, "Reword burglaries share").click();
    await button(page, "Remove this column").click();
    await expect(ashwick).not.toContainText("8.9%");

    const shown = await texts(page);
    await page.reload();
    expect(await texts(page)).toEqual(shown);
    const sheet = readFileSync(await download(page, "Download CSV"), "utf8");
    const options = ["--style", await download(page, "Save style"), "--format", "table"];
    expect(String(execFileSync(SAYSO, ["generate", BURGLARIES, ...options], { stdio: "pipe" }))).toBe(sheet);
  });

  test("a wording takes a second column, a condition and an alternative", async ({ page }) => {
    const rows = [
      "Tarn,Rook,2,0",
      "Ash,Oak,1,1",
      "Elm,Fen,0,3",
      "Yew,Holt,2,2",
      "Wick,Ley,4,4",
      "Birk,Dale,5,5",
    ];
    await choose(page, csv("matches.csv", `team,opponent,scored,conceded\n${rows.join("\n")}\n`));
    await button(page, "Reword scored").click();
    await page.getByLabel("Say", { exact: true }).fill("drew {}–{conceded} with");
    await page.getByLabel("Add a column").selectOption("opponent");
    await expect(textOf(page, "Ash")).toHaveText("Ash drew 1–1 with Oak.");

    await button(page, "Add a condition").click();
    await page.getByLabel("Where (1)").fill("scored >");
    await expect(page.getByRole("alert")).toContainText("ends where a column or a number should come");
    await page.getByLabel("Where (1)").fill("scored > conceded");
    await page.getByLabel("Then say (1)").fill("beat {opponent} {}–{conceded}");
    await expect(textOf(page, "Tarn")).toHaveText("Tarn beat Rook 2–0.");

    await button(page, "Add a wording").click();
    await page.getByLabel("Or say (2)").fill("tied {}–{conceded} with {opponent}");
    await page.getByLabel("Vary the wordings").check();
    await expect(textOf(page, " tied ").first()).toBeVisible();
    await expect(textOf(page, " drew ").first()).toBeVisible();
  });

  test("a style's further text is shown and downloaded", async ({ page }) => {
    await choose(page, BURGLARIES);
    await page.getByLabel("Open a style").setInputFiles(inRepository("examples/burglaries.toml"));
    const summary = "Ashwick recorded 236 burglaries in 2025, up 48% from 160 in 2024.";
    await expect(page.locator(".further", { hasText: "Ashwick" })).toHaveText(`summary ${summary}`);
    await texts(page);
    expect(readFileSync(await download(page, "Download CSV"), "utf8")).toContain(`among them.","${summary}"`);
  });
});

test("one click leads with a fact, and limits split and shorten the text", async ({ page, host }) => {
  await open(page, host, POTTER);
  await button(page, "Lead with occupation").click();
  await expect(page.locator("#plan")).toHaveText(/^3/);
  await button(page, "Undo").click();
  await sentencesOf(page, POTTER.plan);

  await open(page, host, { ...POTTER, plan: "3 1 2" });
  await page.getByLabel("Words a sentence").fill("7");
  await expect(page.locator("#verdict")).toContainText("in shorter sentences");
  await page.getByLabel("Words a sentence").fill("");

  await page.getByLabel("Characters").fill("37");
  await expect(page.getByRole("alert")).toContainText("37 characters");
  await button(page, "Move country").click();
  await page.getByLabel("May go").check();
  await expect(page.locator("#verdict")).toContainText("leaves out country to fit");
  await page.reload();
  await expect(output(page)).toHaveText("Ada Quill is a potter born in Łódź.");
});
