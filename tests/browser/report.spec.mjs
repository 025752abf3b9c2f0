// An entry holds what was on the screen, and its link restores that.

import { button, expect, open, output, POTTER, settled, tab, test } from "./helpers.mjs";
import { column, openLab } from "./lab-helpers.mjs";
import { choose, csv } from "./table-helpers.mjs";

const add = (page) => button(page, "Add to my report");
const entry = (page) => page.locator(".kept");
const reopen = (page) => page.getByRole("link", { name: "Open it again" }).click();

async function showReport(page) {
  await tab(page, "Lessons");
  await button(page, "My report").click();
}

/** Makes the prediction of the second lesson. */
async function predict(page, host) {
  await openLab(page, host, "Sentence and slot");
  await button(page, "Next").click();
  await button(page, "With the river").click();
}

test("a comparison is added only once its models have written, once, and with its measures", async ({
  page,
  host,
}) => {
  const held = [];
  host.intercept = (request) => request.url.includes("lstm-plain/weights") && held.push(request);
  await open(page, host);
  await tab(page, "Compare");
  await expect.poll(() => held.length).toBe(1);
  await expect(add(page)).toBeDisabled();
  host.intercept = () => false;
  await page.reload();
  await add(page).dblclick();
  const texts = await page.locator(".output").allInnerTexts();
  const rate = await page.locator(".measures dd").last().innerText();
  await showReport(page);
  await expect(entry(page)).toHaveCount(1);
  for (const text of [...texts, `Slot error rate${rate}`]) await expect(entry(page)).toContainText(text);
});

test("a look inside keeps its token and that one's attention", async ({ page, host }) => {
  await open(page, host, { ...POTTER, view: "inside" });
  await page.locator(".heat tbody tr").nth(2).click();
  const likeliest = await page.locator(".choices code").first().innerText();
  await add(page).click();
  await page.locator(".heat tbody tr").first().click();
  await showReport(page);
  await expect(entry(page)).toContainText(/Token 3.*Its attention.*\d%/);
  await expect(entry(page)).toContainText(`Likeliest tokens${likeliest}`);
  await reopen(page);
  await expect(page.locator(".step h3")).toHaveText("Likeliest tokens at step 3");
});

test("a snapshot keeps its loss", async ({ page, host }) => {
  await openLab(page, host, "Watch it learn");
  await page.getByLabel("Training steps").fill("4");
  const reading = await page.locator(".learning b").innerText();
  await add(page).click();
  await page.getByLabel("Training steps").fill("0");
  await button(page, "My report (1)").click();
  await expect(entry(page)).toContainText(`Dev loss${reading.split(" ").at(-1)}`);
  await reopen(page);
  await expect(page.locator(".learning b")).toHaveText(reading);
});

test("a cancelled run says so, and its link stops at the same input", async ({ page, host }) => {
  await openLab(page, host, "Experiment");
  await button(page, "The writer's mask").click();
  await page.evaluate(async () => {
    while (!/^[1-9]/.test(document.getElementById("progress")?.textContent)) await new Promise(setTimeout);
    document.querySelector(".setup .primary").click();
  });
  const progress = page.locator("#progress");
  await expect(progress).toContainText("Stopped after");
  const [stopped, figures] = [await progress.innerText(), await page.locator(".figures").innerText()];
  await add(page).click();
  await button(page, "My report (1)").click();
  await expect(entry(page)).toContainText(stopped);
  await page.reload();
  await reopen(page);
  await expect(progress).toHaveText(stopped);
  await expect(page.locator(".figures")).toHaveText(figures, { useInnerText: true });
});

test("one file's figures never stand under another's name", async ({ page, host }) => {
  await openLab(page, host, "Experiment");
  const run = page.getByRole("button", { name: "Run", exact: true });
  await choose(page, csv("first.csv", "name,eatType\nEmber,pub\nAsh,pub\n"));
  await run.click();
  await column(page, "Slot error rate");
  await choose(page, csv("second.csv", "name,eatType\nOak,pub\nElm,pub\nYew,pub\n"));
  await expect(page.getByLabel("Inputs", { exact: true })).toContainText("second.csv");
  await expect(add(page)).toHaveCount(0);
  await run.click();
  await expect(page.locator("#progress")).toHaveText("All 3 inputs are done.");
  await add(page).click();
  await button(page, "My report (1)").click();
  await expect(entry(page)).toContainText("3 rows of second.csv");
});

test("a prediction stays veiled over a reload, is then closed, and opens revealed for the teacher", async ({
  page,
  host,
  browser,
}) => {
  await predict(page, host);
  await page.reload();
  await settled(page);
  await expect(output(page)).toBeHidden();
  await button(page, "Reveal").click();
  const text = await output(page).innerText();
  await page.reload();
  await expect(button(page, "With the name")).toBeDisabled();
  await showReport(page);
  await expect(entry(page)).toContainText(text);
  await expect(entry(page).locator("textarea")).not.toBeEditable();
  const link = await page.getByRole("link", { name: "Open it again" }).getAttribute("href");
  const teacher = await browser.newPage();
  await teacher.goto(host.url + link);
  await expect(output(teacher)).toHaveText(text);
  await expect(output(teacher)).toBeVisible();
  await teacher.close();
});

test("an answer that is edited on a later visit keeps its plan and its texts", async ({ page, host }) => {
  await openLab(page, host, "Why end-to-end");
  for (const _ of [1, 2]) await button(page, "Next").click();
  await button(page, "Lead with food").click();
  await settled(page, "other-output");
  await page.getByPlaceholder("Your answer").fill("Numbers.");
  await showReport(page);
  const before = await entry(page).locator("table").innerText();
  await button(page, "All lessons").click();
  await button(page, "Why end-to-end").click();
  for (const _ of [1, 2]) await button(page, "Next").click();
  await page.getByPlaceholder("Your answer").fill("Two numbers.");
  await showReport(page);
  await expect(entry(page).locator("textarea")).toHaveValue("Two numbers.");
  expect(await entry(page).locator("table").innerText()).toBe(before);
});

test("a report outlives its tab only on the student's own computer", async ({ page, host, context }) => {
  const entriesInNewTab = async () => {
    const other = await context.newPage();
    await openLab(other, host, "My report");
    await expect(other.locator("#report-title")).toBeVisible();
    const count = await entry(other).count();
    await other.close();
    return count;
  };
  await predict(page, host);
  await showReport(page);
  expect(await entriesInNewTab()).toBe(0);
  await page.getByLabel("This computer is my own").check();
  expect(await entriesInNewTab()).toBe(1);
  await page.getByLabel("This computer is my own").uncheck();
  expect(await entriesInNewTab()).toBe(0);
  await page.reload();
  await expect(entry(page)).toHaveCount(1);
});

test("a report of version 1 opens whole from the local storage", async ({ page, host }) => {
  const [title, question] = ["Sentence and slot identifiers, step 2", "How will the text begin?"];
  const link = "v=1&view=play&lesson=2.2&model=lstm-sentence&facts=name[Ember],eatType[pub]";
  const kept = { id: 0, title, question, written: "With the name", rows: [["Plan", "1 2"]], link };
  await page.goto(`${host.url}blank.html`);
  await page.evaluate(
    ([key, report]) => localStorage.setItem(key, JSON.stringify(report)),
    [`sayso ${host.url} report`, { format: 1, author: "Jo", entries: [kept] }],
  );
  await openLab(page, host, "My report (1)");
  await expect(page.getByLabel("Your name")).toHaveValue("Jo");
  await expect(entry(page).locator("textarea")).toHaveValue("With the name");
  await expect(entry(page).locator("textarea")).not.toBeEditable();
  await reopen(page);
  await expect(output(page)).toContainText("Ember");
  await expect(output(page)).toBeVisible();
});
