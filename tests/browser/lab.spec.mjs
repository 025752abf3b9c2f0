import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { builtSite, button, expect, open, output, settled, tab, test } from "./helpers.mjs";
import { column, openLab } from "./lab-helpers.mjs";

for (const [title, measure, direction] of [
  ["Mehta et al.: identifiers", "Slot error rate", -1],
  ["Leng et al.: entity order", "Entity order", 1],
  ["Leng et al.: length", "Squared length error", -1],
  ["Leng et al.: sentences and length", "Words a text", 1],
  ["The writer's mask", "Texts without a violation", 1],
]) {
  test(`the experiment “${title}” shows its finding`, async ({ page, host }, info) => {
    await openLab(page, host, "Experiment");
    await button(page, title).click();
    const sides = await column(page, measure);
    await page.screenshot({ path: info.outputPath("page.png"), fullPage: true });
    await expect(page.locator("#progress")).toHaveText("All 40 inputs are done.");
    for (const [index, { score, low, high }] of sides.entries()) {
      expect(low <= score && score <= high).toBe(true);
      if (index > 0) expect(Math.sign(score - sides[index - 1].score)).toBe(direction);
    }
    await expect(page.locator(".findings .whisker")).toHaveCount(sides.length);
  });
}

test("an experiment can be cancelled, and a figure opens the texts behind it", async ({ page, host }) => {
  await openLab(page, host, "Experiment");
  await button(page, "The writer's mask").click();
  await button(page, "Cancel").click();
  await expect(page.locator("#progress")).toContainText("Stopped after");
  await button(page, "Mehta et al.").click();
  const [{ score }] = await column(page, "Texts without a violation");
  await page.locator(".figures tbody button").first().click();
  await expect(page.locator("#behind-title")).toBeFocused();
  const scores = await page.locator(".behind li > b").allInnerTexts();
  expect(
    Math.abs((100 * scores.filter((one) => one === "100%").length) / scores.length - score),
  ).toBeLessThan(1e-9);
  const worst = await page.locator(".said").first().innerText();
  await page.locator(".behind button").first().click();
  await expect(output(page)).toHaveText(worst);
  await page.goBack();
  await expect(page.locator("#progress")).toContainText("All 40");

  // The report opens one of three sides after one of two has run, and no input of theirs counts as the visitor's board.
  await button(page, "Add to my report").click();
  await button(page, "Leng et al.: entity order").click();
  await column(page, "Entity order");
  await button(page, "My report (1)").click();
  await page.getByRole("link", { name: "Open it again" }).click();
  expect(await column(page, "Slot error rate")).toHaveLength(3);
  await tab(page, "Play");
  await button(page, "An airport").click();
  await expect(button(page, "Yours")).toHaveCount(0);
});

test("at one length, more sentences get the same words, and a text opens as it was asked for", async ({
  page,
  host,
}) => {
  await openLab(page, host, "Experiment");
  await button(page, "sentences and length").click();
  const free = await column(page, "Words a text");
  await page.getByLabel("Sentences", { exact: true }).selectOption("1, 2 and 3, at the first side's length");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  const held = await column(page, "Words a text");
  expect(held[0]).toEqual(free[0]);
  expect(held[2].score - held[0].score).toBeLessThan((free[2].score - free[0].score) / 2);
  await page.locator(".figures tbody tr").last().getByRole("button").first().click();
  const text = await page.locator(".said").last().innerText();
  await page.locator(".behind button").last().click();
  await expect(output(page)).toHaveText(text);
  await expect(output(page)).toBeInViewport();
  await expect(page.locator("#plan")).toHaveText(/^[^/]+\/[^/]+\/[^/]+$/);
});

test("a text behind a figure opens with the count that its model was asked for", async ({ page, host }) => {
  await openLab(page, host, "Experiment");
  await button(page, "Leng et al.: length").click();
  await column(page, "Squared length error");
  await page.locator(".figures tbody tr").first().getByRole("button").last().click();
  const error = Number(await page.locator(".behind li > b").first().innerText());
  await page.locator(".behind button").first().click();
  await settled(page);
  const written = (await output(page).innerText()).split(" ").length;
  const asked = Number.parseInt(await page.locator(".reading b").first().innerText(), 10);
  expect(error).toBeGreaterThan(0);
  expect((asked - written) ** 2).toBe(error);
});

test("an experiment takes a file, and counts only what every side can write", async ({
  page,
  host,
}, info) => {
  await openLab(page, host, "Experiment");
  const file = info.outputPath("pubs.csv");
  writeFileSync(file, "Name;eatType;area\nEmber;pub;riverside\nCinder;spaceport;riverside\nAsh;pub;\n");
  await page.getByLabel("Choose a file").setInputFiles(file);
  await expect(page.getByLabel("Inputs", { exact: true })).toContainText("3 rows of pubs.csv");
  await page.getByLabel("Third").selectOption("Writer");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.locator("#progress")).toContainText(/All 3 inputs are done. 1 could not.*spaceport/);
  await expect(page.locator(".figures tbody th")).toHaveText([
    "Mehta et al.'s LSTM, no plan",
    "Mehta et al.'s LSTM, sentences only",
    "Writer",
  ]);
  await button(page, "Mehta et al.").click();
  await page.reload();
  await expect(page.locator("#progress")).toHaveText("All 40 inputs are done.");
});

test("snapshots load on demand, and take the visitor's board from noise to its plan", async ({
  page,
  host,
}) => {
  const snapshots = builtSite().models.filter(({ name }) => name.startsWith("snapshots/"));
  const files = snapshots.flatMap(({ manifest }) => manifest.files);
  expect(files.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(6e6);

  const facts = "name[Ember], eatType[pub], area[riverside], food[French], customer rating[high]";
  await open(page, host, { facts, plan: "3 2 1 / 5 / 4", model: "lstm-position" });
  await tab(page, "Lessons");
  expect(host.paths.join()).not.toContain("snapshots");
  await button(page, "Watch it learn").click();
  await settled(page);
  await expect(output(page)).not.toContainText(/Ember.*pub/);
  await expect(page.locator("#departures")).toBeVisible();
  expect(new Set(host.paths.join().match(/step-\d+/g))).toEqual(new Set(["step-0"]));
  const slider = page.getByLabel("Training steps");
  await slider.fill("4");
  await expect(output(page)).toContainText(/Ember is a/);
  await expect(page.locator("#departures")).toBeVisible();
  await slider.press("End");
  await page.reload();
  await expect(page.locator("#verdict")).toContainText("has your values in order");
  await expect(output(page)).toContainText(/river.*pub.*Ember/);
});

test("answers, notes and results stay, and download as one file whose links restore them", async ({
  page,
  host,
}, info) => {
  const typed = '<img src=x onerror="document.title=1"> & </blockquote>\nsecond line';
  await openLab(page, host, "Why end-to-end");
  for (const _ of [1, 2]) await button(page, "Next").click();
  await settled(page, "other-output");
  const compared = await page.locator("#other-output").innerText();
  await page.getByPlaceholder("Your answer").fill(typed);
  for (const _ of [1, 2]) await button(page, "Next").click();
  await button(page, "With the name").click();
  await button(page, "Reveal").click();
  await expect(button(page, "With the river")).toBeDisabled();
  await button(page, "All lessons").click();
  await button(page, "Experiment").click();
  await button(page, "Mehta et al.").click();
  const figures = await column(page, "Slot error rate");
  await button(page, "Add to my report").click();
  await button(page, "My report (3)").click();
  await page.getByLabel("Your note").fill("Fewer errors.");
  await page.getByLabel("Your name").fill("<b>A student</b>");
  await page.goto(`${host.url}blank.html`);
  await openLab(page, host, "My report (3)");
  await expect(page.locator(".kept textarea").first()).toHaveValue(typed);
  await page.screenshot({ path: info.outputPath("view.png"), fullPage: true });

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download my report").click(),
  ]);
  const file = info.outputPath(download.suggestedFilename());
  await download.saveAs(file);
  expect(readFileSync(file, "utf8")).not.toMatch(/<(img|script|link|b)\b/);
  await page.goto(pathToFileURL(file).href);
  await page.screenshot({ path: info.outputPath("report.png"), fullPage: true });
  expect(await page.locator("blockquote").allTextContents()).toEqual([
    typed,
    "With the name",
    "Fewer errors.",
  ]);
  await expect(page.locator("main")).toContainText("<b>A student</b>");
  await expect(page.locator("main")).toContainText(compared);
  await page.getByRole("link").first().click();
  await expect(page.locator("#other-output")).toHaveText(compared);
  await expect(page.getByPlaceholder("Your answer")).toHaveValue(typed);
  await page.goto(pathToFileURL(file).href);
  await page.getByRole("link").last().click();
  expect(await column(page, "Slot error rate")).toEqual(figures);

  await button(page, "My report (3)").click();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Erase it").click();
  await expect(page.locator(".kept")).toHaveCount(0);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("student");
});
