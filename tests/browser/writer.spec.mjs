import { readFileSync } from "node:fs";
import {
  AIRPORT,
  button,
  expect,
  inRepository,
  open,
  output,
  POTTER,
  saveData,
  sentencesOf,
  settled,
  test,
} from "./helpers.mjs";

test("the writer is fetched after the first text, and takes over a pub without a download", async ({
  page,
  host,
}) => {
  await open(page, host);
  await expect(page.locator(".group", { hasText: "A potter" })).not.toContainText("MB");
  const first = (name) => host.paths.findIndex((path) => path.includes(name));
  expect(first("writer/")).toBeGreaterThan(first("lstm-position/weights"));
  host.stop();
  await button(page, "+ fact").click();
  await page.keyboard.type("opened");
  await expect(output(page)).toContainText("The Kiln");
  await page.getByLabel("opened value").fill("1972");
  await expect(output(page)).toContainText("1972");
  await button(page, "A café").click();
  await button(page, "Set a length").click();
  await expect(page.locator(".reach")).toHaveText(/reachable/);
});

test("to save data, the writer comes when an example needs it, and every example follows its plan", async ({
  page,
  host,
}) => {
  await saveData(page);
  await open(page, host);
  const group = page.locator(".group", { hasText: "A potter" });
  await expect(group).toContainText("14 MB");
  expect(host.paths.join()).not.toContain("writer/");
  for (const { title, facts, model } of JSON.parse(readFileSync(inRepository("public/examples.json")))) {
    await button(page, title).click();
    await expect(output(page)).toContainText(facts.match(/\[(.*?)\]|^(.*?) \|/).findLast(Boolean));
    await settled(page);
    await expect(page.locator("#verdict"), title).toHaveText(
      model === "writer" ? "✓ Follows your plan." : /et al.* has your values in order/,
    );
  }
  await expect(group).not.toContainText("MB");
});

test("triples can be edited, flipped and added, and the graph follows", async ({ page, host }) => {
  await open(page, host, POTTER);
  await page.getByLabel("occupation value").fill("陶芸家");
  await button(page, "Say the occupation first").click();
  expect((await sentencesOf(page, "1 2 / <3"))[1]).toMatch(/陶芸家.*Quill/);
  await button(page, "+ fact").click();
  await expect(page.locator(".board")).toContainText("Fact 4 is said once it is filled in.");
  await page.keyboard.type("teacher");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(output(page)).toContainText("陶芸家");
  await page.getByLabel("teacher value").fill("Jan Moss");
  await expect(output(page)).toContainText("Jan Moss");
  await expect(page.locator(".graph")).toContainText("4 teacherJan Moss");
});

test("text streams in, a new edit cancels the old, and only the changed sentence is rewritten", async ({
  page,
  host,
}) => {
  await open(page, host, POTTER);
  await page.evaluate(() => {
    const text = document.getElementById("output");
    window.seen = [];
    const note = () => window.seen.push({ text: text.textContent, isDraft: text.ariaBusy === "true" });
    new MutationObserver(note).observe(text, { childList: true, subtree: true, characterData: true });
    const input = document.querySelector("[aria-label='occupation value']");
    const type = (value) =>
      Object.assign(input, { value }).dispatchEvent(new Event("input", { bubbles: true }));
    type("weaver");
    // Another word would fill the same sentence, and a name needs the model again.
    setTimeout(type, 0, "1st smith");
  });
  await expect(output(page)).toContainText("smith");
  await settled(page);
  await expect(page.locator("#timing")).toContainText("1 of 2 sentences rewritten");
  const seen = await page.evaluate(() => window.seen);
  expect(
    seen.some(({ text, isDraft }) => isDraft && text.includes("Poland") && !/smith|potter/.test(text)),
  ).toBe(true);
  expect(seen.some(({ text }) => text.includes("weaver"))).toBe(false);
});

for (const link of [{ ...POTTER, plan: "1 / 3" }, AIRPORT])
  test(`the slider spans lengths that ${link.model} meets`, async ({ page, host }) => {
    await open(page, host, link);
    await expect(page.locator(".reach")).toHaveText(/^\d+ to \d+ reachable$/);
    const [slider, ends] = [
      page.getByLabel("Length in words"),
      (await page.locator(".reach").innerText()).match(/\d+/g),
    ];
    for (const [key, words] of [
      ["End", ends[1]],
      ["Home", ends[0]],
    ]) {
      await slider.press(key);
      await expect.poll(async () => (await output(page).innerText()).split(" ").length).toBe(Number(words));
    }
    await button(page, "Any length").click();
    await expect(button(page, "Any length")).toHaveCount(0);
  });

test("a model that cannot read the facts says so, and offers the writer", async ({ page, host }) => {
  await page.goto(`${host.url}#${new URLSearchParams({ ...POTTER, model: "lstm-position" })}`);
  await expect(page.getByRole("alert")).toContainText("cannot read triples");
  await button(page, "Use the writer").click();
  await expect(output(page)).toContainText("Ada Quill");
});
