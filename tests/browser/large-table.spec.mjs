import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { button, expect, open, SAYSO, tab, test } from "./helpers.mjs";
import { choose, csv, download, textOf, texts } from "./table-helpers.mjs";

const STYLE = `subject = "name"
noun = "town"
plan = [["population", "place"]]
[columns]
population.say = "has {} residents"
place.rank = "population"
`;

/** Each is larger than the one before, and one near the end has no name. */
const towns = (count) =>
  `name,population\n${Array.from({ length: count }, (_, row) => `${row === count - 2 ? "" : `Velm ${row}`},${row + 3000}\n`).join("")}`;

test.beforeEach(async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Your facts");
});

test("a table past the preview's rows is ranked whole, and its download is the program's", async ({
  page,
}) => {
  const [table, style] = ["towns.csv", "towns.toml"].map((name) => test.info().outputPath(name));
  writeFileSync(table, towns(25_000));
  writeFileSync(style, STYLE);
  await choose(page, table);
  await texts(page);
  await choose(page, style);
  await expect(page.getByText("towns.csv: 25000 rows")).toBeVisible();
  await expect(page.getByText("first 20,000 rows")).toBeVisible();
  await expect(textOf(page, "Velm 0 ")).toContainText("the smallest among the 25,000 towns");

  await button(page, "Download CSV").click();
  await button(page, "Stop").click();
  await expect(button(page, "Download CSV")).toBeEnabled();
  const sheet = readFileSync(await download(page, "Download CSV"), "utf8");
  await expect(page.getByText("1 of 25000 rows have no text. The first is in line 25000")).toBeVisible();
  const generate = ["generate", table, "--style", style, "--format", "table"];
  let own = "";
  try {
    execFileSync(SAYSO, generate, { stdio: "pipe", maxBuffer: 1 << 26 });
  } catch (failed) {
    own = String(failed.stdout);
  }
  expect(own.length).toBeGreaterThan(2e6);
  expect(sheet === own).toBe(true);
});

test("a table past the limit is refused with it", async ({ page }) => {
  await choose(page, csv("many.csv", `name,n\n${"a,1\n".repeat(500_001)}`));
  await expect(page.getByRole("alert")).toContainText("500000 rows at most");
});
