import { readFileSync } from "node:fs";
import {
  AIRPORT,
  button,
  expect,
  inRepository,
  nativeResponses,
  open,
  output,
  POTTER,
  tab,
  test,
} from "./helpers.mjs";

const PUB =
  "name[The Kiln], food[Indian], eatType[pub], area[riverside], familyFriendly[yes], customer rating[high]";

test("two models are measured side by side, with each violation marked", async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Compare");
  const [first, second] = ["First side", "Second side"].map((name) => page.getByRole("group", { name }));
  await expect(first.locator(".measures")).toContainText("Slot error rate0%");
  await expect(second.locator(".measures")).toContainText(/Slot error rate[1-9]/);
  expect(await second.locator("mark.astray, .flag").count()).toBeGreaterThanOrEqual(
    await second.locator("li").count(),
  );
  await second.getByLabel("Model").selectOption("LSTM, whole plan");
  await expect(page.locator("#other-output")).toHaveText(await output(page).innerText());
});

test("the inside shows the input, the attention, and what the mask removed", async ({ page, host }) => {
  await open(page, host, { ...POTTER, view: "inside", plan: "1" });
  await expect(page.locator("#notation")).toHaveText("Ada Quill [> birthPlace > Łódź] <SNT>");
  await expect(page.locator("#input")).toContainText(/<0> person was born in <1> place/);
  const shares = await page.locator(".heat tbody tr").first().locator("td").allTextContents();
  expect(shares).toHaveLength(await page.locator("#input .token").count());
  expect(Math.abs(shares.reduce((sum, share) => sum + Number.parseInt(share, 10), 0) - 100)).toBeLessThan(6);
  await page.locator(".heat tbody button").last().focus();
  await expect(page.locator(".choices li").first()).toContainText(/END\s*✓ written/);
  await expect(page.locator(".choices li").last()).toContainText("removed by the mask");
});

test("the heat map's scale is true, and any row can be read", async ({ page, host }) => {
  await open(page, host, { facts: PUB, plan: "1 2 3 4 / 5 6", model: "lstm-position", view: "inside" });
  const cells = await page
    .locator(".heat tbody td")
    .evaluateAll((all) =>
      all.map((cell) => [cell.style.getPropertyValue("--heat") * 100, +cell.textContent]),
    );
  expect(cells.filter(([heat, figure]) => Math.abs(heat - figure) > 1.01)).toEqual([]);
  expect(Math.max(...cells.map(([heat]) => heat))).toBeGreaterThan(50);
  await expect(page.locator(".legend")).toBeVisible();

  const rows = page.locator(".heat tbody tr");
  await rows.last().click();
  const chosen = await page.locator(".step h3").innerText();
  await rows.nth((await rows.count()) - 3).hover();
  await expect(page.locator(".step h3")).toHaveText(chosen);
  await page.locator(".inside-grid").evaluate((grid) => grid.scrollIntoView({ block: "end" }));
  for (const part of [rows.last(), page.locator(".heat thead"), page.locator(".choices")])
    await expect(part).toBeInViewport({ ratio: 0.9 });

  await open(page, host, { ...POTTER, view: "inside", plain: true });
  await expect(page.locator(".inside")).toContainText("The model had no part in this sentence");
});

test("the verdict, the marks, the measures and the command line agree", async ({ page, host }) => {
  const plans = ["1 2 / 4 3", "4 2", "2 3", "1 2 / <4 3", "<4 1 2 / 3", "3 / <2 / 4 1"];
  const natives = nativeResponses(
    AIRPORT.model,
    plans.map((plan) => ({ facts: AIRPORT.facts, plan })),
  );
  expect(natives.map(({ violations }) => violations.length > 0).slice(0, 3)).toEqual([false, true, true]);
  for (const [index, plan] of plans.entries()) {
    await open(page, host, { ...AIRPORT, plan, view: "compare" });
    const [side, { text, violations }] = [page.getByRole("group", { name: "First side" }), natives[index]];
    await expect(output(page)).toHaveText(text);
    await expect(side.locator("li")).toHaveText(violations.map(({ message }) => message));
    const isSound = violations.length === 0;
    await expect(side.locator("#verdict")).toHaveText(isSound ? /^Leng et al.*in order/ : "");
    expect((await side.locator("mark.astray, .flag").count()) === 0).toBe(isSound);
    const figures = await side.locator(".measures dd").allInnerTexts();
    expect(figures.join() === "0%,100%,100%,100%", plan).toBe(isSound);
  }
});

test("a relation that a model never learned is flagged, and the writer offered", async ({ page, host }) => {
  const facts = `${AIRPORT.facts}; Moor Airport | opened | 1972`;
  await open(page, host, { ...AIRPORT, facts, plan: "1 2 / 4 3 5" });
  await expect(page.locator("#departures")).toContainText("never learned “opened”");
  await expect(page.locator("#verdict")).toBeEmpty();
  await button(page, "Use the writer").click();
  await expect(output(page)).toContainText(/opened in 1972/);
  await expect(page.locator(".checked")).toContainText("and its wording");
});

test("the results plot the measured tables beside the papers'", async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Results");
  const chart = page.locator(".results section", { hasText: "Leng et al., Table 3" });
  await chart.getByLabel("Measure").selectOption("BLEU");
  const { ours } = JSON.parse(readFileSync(inRepository("public/results/leng-3.json"))).rows[0];
  await expect(chart.locator("dd").first()).toHaveText(`paper51.2ours${ours.bleu.score.toFixed(1)}`);
  await expect(chart).not.toContainText("meets it only by chance");
  const single = page.locator(".results section", { hasText: "Mehta et al., Table 3" });
  await single.getByLabel("Measure").selectOption("BLEU");
  await expect(single).toContainText("one reference at a time");
  await expect(single).toContainText("also labelled the training texts");
  await expect(page.locator(".lead")).toContainText(/not independent scores.*zero-shot/);
});

test("presenting makes the type large, until Escape", async ({ page, host }) => {
  await open(page, host);
  const size = () => output(page).evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize));
  const usual = await size();
  await button(page, "Present").click();
  await expect.poll(size).toBeGreaterThan(1.3 * usual);
  await page.keyboard.press("Escape");
  await expect.poll(size).toBe(usual);
});
