// The Rust tests hold the models to each lesson's claims. These hold the page to those models' texts.

import { execFileSync } from "node:child_process";
import {
  builtSite,
  button,
  centre,
  expect,
  inRepository,
  nativeResponses,
  open,
  output,
  SAYSO,
  settled,
  tab,
  test,
} from "./helpers.mjs";
import { reword, textOf, texts } from "./table-helpers.mjs";

/** Those of `selectors` that are cut off, by the window or by a box around them. */
const outOfSight = (page, selectors) =>
  page.evaluate(
    (selectors) =>
      selectors.filter((selector) => {
        const all = [...document.querySelectorAll(selector)];
        const isCut = (part) => {
          const { top, left, bottom, right, height } = part.getBoundingClientRect();
          const overflows =
            part.scrollHeight > part.clientHeight + 2 && getComputedStyle(part).overflowY !== "visible";
          return !height || top < 0 || left < 0 || bottom > innerHeight || right > innerWidth || overflows;
        };
        return all.length === 0 || all.some(isCut);
      }),
    selectors,
  );

test.describe("in Present, at 1280 by 720", () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  for (const { title, facts, steps } of builtSite().lessons.filter(({ table }) => !table)) {
    test(`the lesson “${title}” shows its texts, and all that it points at`, async ({ page, host }, info) => {
      await open(page, host);
      await button(page, "Present").click();
      await tab(page, "Lessons");
      await button(page, title).click();
      for (const [number, { text, plan, sides, lights, predict }] of steps.entries()) {
        if (number > 0) await button(page, "Next").click();
        await expect(page.locator(".guide p")).toHaveText(text);
        if (predict) {
          await settled(page);
          await expect(output(page)).toBeHidden();
          await button(page, "Reveal").click();
        }
        for (const [side, { model, ...settings }] of sides.entries()) {
          const [id, [native]] = [
            side ? "other-output" : "output",
            nativeResponses(model, [{ facts, plan, ...settings }]),
          ];
          await expect(page.locator(`#${id}`)).toHaveText(native.text);
          await settled(page, id);
        }
        const parts = lights.map((part) => `[data-part="${part}"]`);
        for (const part of parts)
          await expect(page.locator(part).first()).toHaveCSS("outline-style", "solid");
        if (lights.includes("planners"))
          await expect(page.locator(".ranked:not(.stale) li").first()).toBeVisible();
        for (const [, name] of text.matchAll(/“(.*?)”/g)) await expect(button(page, name)).toBeInViewport();
        await page.screenshot({ path: info.outputPath(`${number + 1}.png`) });
        expect(await outOfSight(page, [".guide", ".output", ".board", ...parts]), text).toEqual([]);
      }
    });
  }

  test("the lesson on a table goes from a row to its sentence, and leaves the visitor's table alone", async ({
    page,
    host,
  }, info) => {
    const { title, steps } = builtSite().lessons.find(({ table }) => table);
    await open(page, host);
    await tab(page, "Your facts");
    await button(page, "matches.csv").click();
    const own = await texts(page);
    await button(page, "Present").click();
    await tab(page, "Lessons");
    await button(page, title).click();
    const said = [/160 .*\. .*236 /, /\. .*up 48%/, /2025, up 48%.*second-highest/, /^Ashwick recorded 236/];
    for (const [number, { text }] of steps.entries()) {
      if (number > 0) await button(page, "Next").click();
      await expect(page.locator(".guide p")).toHaveText(text);
      await expect(textOf(page, "Ashwick")).toHaveText(said[number]);
      await page.screenshot({ path: info.outputPath(`${number + 1}.png`) });
      expect(await outOfSight(page, [".guide", ".written", ".board"]), text).toEqual([]);
    }
    await reword(page, "burglaries_2025", "saw {} break-ins in 2025");
    await page.reload();
    await expect(textOf(page, "Caldmere")).toContainText("saw 38 break-ins");
    await button(page, "Finish").click();
    await tab(page, "Your facts");
    expect(await texts(page)).toEqual(own);
  });

  test("each view keeps its text and its board in sight", async ({ page, host }, info) => {
    await open(page, host);
    await button(page, "Present").click();
    for (const example of ["A pub", "An airport", "A comet"]) {
      await tab(page, "Play");
      await button(page, example).click();
      for (const name of ["Play", "Your facts", "Compare", "Look inside"]) {
        await tab(page, name);
        await expect(page.locator(".stale")).toHaveCount(0);
        await page.screenshot({ path: info.outputPath(`${example} ${name}.png`) });
        expect(await outOfSight(page, [".output", ".board"]), `${example}, ${name}`).toEqual([]);
      }
    }
    await button(page, "A pub").click();
    await tab(page, "Lessons");
    await button(page, "Watch it learn").click();
    await settled(page);
    const slider = page.getByLabel("Training steps");
    const before = await slider.boundingBox();
    await slider.press("End");
    await expect(output(page)).toContainText("pub");
    expect(await slider.boundingBox()).toEqual(before);
    await page.screenshot({ path: info.outputPath("learning.png") });
    expect(await outOfSight(page, [".output", ".board", ".learning"])).toEqual([]);
  });
});

test("the visitor's board comes back after an example, a lesson and Back", async ({ page, host }) => {
  await open(page, host);
  await page.getByLabel("name value").fill("Ember");
  await button(page, "An airport").click();
  await expect(output(page)).toContainText("Moor Airport");
  await page.goBack();
  await expect(output(page)).toContainText("Ember");
  await page.goForward();
  await expect(output(page)).toContainText("Moor Airport");
  await page.reload();
  await button(page, "Yours: Ember").click();
  await expect(output(page)).toContainText("Ember");

  await tab(page, "Lessons");
  await button(page, "Where the writer's words").click();
  await button(page, "Next").click();
  await expect(button(page, "Undo")).toBeDisabled();
  await page.goBack();
  await expect(page.locator("#guide-title")).toContainText("step 1 of");
  for (const name of ["Next", "Next", "All lessons"]) await button(page, name).press("Enter");
  await expect(page.locator("#lessons-title")).toBeFocused();
  await tab(page, "Play");
  await expect(output(page)).toContainText("Ember");
});

for (const [width, isPresented] of [
  [1280, false],
  [1280, true],
  [390, false],
]) {
  test(`“Random” stays under the pointer at ${width} pixels${isPresented ? ", in Present" : ""}`, async ({
    page,
    host,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    await open(page, host);
    if (isPresented) await button(page, "Present").click();
    await tab(page, "Lessons");
    await button(page, "Who makes the plan?").click();
    for (const _ of [1, 2]) await button(page, "Next").click();
    await expect(page.locator(".ranked:not(.stale) li").first()).toBeVisible();
    const random = button(page, "Random");
    await random.hover();
    const { x, y } = await centre(random);
    for (let press = 0; press < 12; press++) {
      const plan = await page.locator("#plan").textContent();
      await page.mouse.click(x, y);
      await expect(page.locator("#plan")).not.toHaveText(plan);
      await expect(page.locator("[aria-busy=true], .stale")).toHaveCount(0);
      await expect.poll(async () => Math.abs((await centre(random)).y - y)).toBeLessThan(3);
    }
  });
}

test("no card says that values pass the model by, above a model that reads them", async ({ page, host }) => {
  await open(page, host);
  await tab(page, "Lessons");
  await button(page, "Where the writer's words").click();
  await expect(page.locator(".guide p")).toContainText("The model writes no value");
  await expect(page.locator("#input")).toContainText("<1>");
  await expect(page.locator("#input")).not.toContainText(/Łódź|Quill|1961/);
});

test("a link to a step that is not there shows its board, and says so until the next change", async ({
  page,
  host,
}) => {
  await open(page, host, { facts: "name[Ember], eatType[pub]", model: "lstm-position", lesson: "9.9" });
  await expect(page.locator("#notice")).toContainText("does not have that step");
  await page.getByLabel("name value").fill("Cinder");
  await expect(page.locator("#notice")).toBeEmpty();
});

test("a teacher's own lessons take the place of ours", async ({ page, host }, info) => {
  host.folder = info.outputPath("site");
  const options = ["--page", inRepository("target/page"), "--lessons", inRepository("examples/lessons.toml")];
  execFileSync(SAYSO, ["site", host.folder, ...options], { stdio: "pipe" });
  await open(page, host);
  await tab(page, "Lessons");
  await expect(page.locator(".lessons li")).toHaveCount(1);
  await button(page, "Old news first").click();
  await expect(output(page)).toContainText("Ada Quill");
  await expect(button(page, "Watch it learn")).toHaveCount(0);
  await button(page, "All lessons").click();
  await expect(button(page, "Watch it learn")).toBeVisible();
});
