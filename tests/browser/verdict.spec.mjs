// What the page says of a paper's text. web/src/verdict/every_move.rs tries every move natively.

import {
  AIRPORT,
  button,
  expect,
  grip,
  nativeResponses,
  open,
  output,
  saveData,
  sentencesOf,
  tab,
  test,
} from "./helpers.mjs";

const card = (page) => page.getByRole("region", { name: "Generated text" });
const writersText = (request) => nativeResponses("writer", [{ facts: AIRPORT.facts, ...request }])[0].text;

test("a shortened airport has no tick, names its paper, and has the writer's text beside it", async ({
  page,
  host,
}) => {
  await open(page, host);
  await button(page, "An airport").click();
  await expect(page.locator("#verdict")).toContainText(/^Leng et al.'s Transformer.*English is unchecked/);
  await expect(page.locator("#beside")).toHaveCount(0);
  await expect(page.locator(".reach")).toContainText("reachable");
  await page.getByLabel("Length in words").press("Home");
  await expect(page.locator("#beside")).toHaveText(writersText({ plan: AIRPORT.plan }));
  await expect(card(page)).toContainText("Leng et al.'s Transformer");
  await expect(card(page)).not.toContainText("✓");

  await button(page, "Say the operating organisation first").click();
  const flipped = writersText({ plan: "1 2 / <4 3" });
  await expect(page.locator("#beside")).toHaveText(flipped);
  await expect(card(page)).not.toContainText("✓");
  await button(page, "Use the writer").click();
  await expect(output(page)).toHaveText(flipped);
  await expect(page.locator("#verdict")).toHaveText("✓ Follows your plan.");
  await expect(page.locator("#beside")).toHaveCount(0);
});

test("the pub's name in a sentence of its own gets no tick", async ({ page, host }) => {
  await open(page, host);
  for (const _ of [1, 2]) await grip(page, "name").press("ArrowDown");
  await sentencesOf(page, "2 3 4 / 5 6 / 1");
  await expect(page.locator("#beside")).toContainText("It is called The Kiln.");
  await expect(card(page)).toContainText("Mehta et al.'s LSTM");
  await expect(card(page)).not.toContainText("✓");
});

test("in Compare and in a lesson, a text that strays has the writer's beside it", async ({ page, host }) => {
  await open(page, host, { ...AIRPORT, plan: "4 2", view: "compare" });
  await expect(page.locator("#departures")).toContainText("Leng et al.'s Transformer strays");
  await expect(page.locator("#beside")).toHaveText(writersText({ plan: "4 2" }));
  await tab(page, "Lessons");
  await button(page, "Why end-to-end").click();
  await expect(page.locator("#verdict")).toContainText("Mehta et al.'s LSTM");
  await expect(page.locator("#beside")).toHaveCount(0);
  await button(page, "Next").click();
  await expect(page.locator("#beside")).toContainText(/river.*pub.*The Kiln/);
});

test("to save data, the writer is offered and not fetched", async ({ page, host }) => {
  await saveData(page);
  await open(page, host, { ...AIRPORT, plan: "4 2" });
  await expect(button(page, "Use the writer")).toContainText("MB");
  await expect(page.locator(".ranked li").first()).toBeVisible();
  // The ranked plans need only its planner and its phrasebook.
  const fetched = host.paths.filter((path) => path.includes("writer/")).map((path) => path.split("/").at(-1));
  expect([...new Set(fetched)].sort()).toEqual(["phrasebook.txt", "planner.json"]);
});
