import {
  button,
  centre,
  drag,
  endOfRow,
  expect,
  grip,
  open,
  output,
  sentencesOf,
  settled,
  test,
} from "./helpers.mjs";

test.beforeEach(({ page, host }) => open(page, host));

test("dragging riverside into the second sentence moves it in the text", async ({ page }) => {
  expect((await sentencesOf(page, "1 2 3 4 / 5 6"))[0]).toMatch(/river/);
  await drag(page, await centre(grip(page, "area")), await centre(grip(page, "family friendly")));
  const [first, second] = await sentencesOf(page, "1 2 3 / 4 5 6");
  expect(first).not.toMatch(/river/);
  expect(second).toMatch(/river.*friendly/);
});

test("a fact in the tray is not said, and undo and redo retrace it", async ({ page }) => {
  await drag(page, await centre(grip(page, "food")), await endOfRow(page, "unsaid"));
  expect((await sentencesOf(page, "1 3 4 / 5 6")).join(" ")).not.toMatch(/Indian/);
  await button(page, "Undo").click();
  await expect(output(page)).toContainText("Indian");
  await page.keyboard.press("Control+Shift+Z");
  await sentencesOf(page, "1 3 4 / 5 6");
  await expect(button(page, "Redo")).toBeDisabled();
});

test("Escape, or a drop outside the board, leaves the fact where it was", async ({ page }) => {
  await button(page, "Present").click();
  const [from, to] = [await centre(grip(page, "area")), await endOfRow(page, 1)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
  await expect(page.locator(".row.target")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await drag(page, from, { ...to, x: to.x + 120 });
  await grip(page, "area").press("Enter");
  await button(page, "Later").or(button(page, "Earlier")).first().press("Escape");
  await expect(grip(page, "area")).toBeFocused();
  await expect(page.locator(".moves")).toHaveCount(0);
  await expect(button(page, "Undo")).toBeDisabled();
  await expect(button(page, "Present")).toHaveAttribute("aria-pressed", "true");
});

test("undo keeps the focus", async ({ page }) => {
  await grip(page, "area").press("ArrowDown");
  await sentencesOf(page, "1 2 3 / 5 6 4");
  await page.keyboard.press("Control+Z");
  await sentencesOf(page, "1 2 3 4 / 5 6");
  await expect(grip(page, "area")).toBeFocused();
  await button(page, "Redo").press("Enter");
  await sentencesOf(page, "1 2 3 / 5 6 4");
  await expect(button(page, "Redo")).toBeFocused();
});

test("sentences split and merge", async ({ page }) => {
  await button(page, "Split before area").click();
  expect(await sentencesOf(page, "1 2 3 / 4 / 5 6")).toHaveLength(3);
  await button(page, "Join sentence 3").click();
  expect(await sentencesOf(page, "1 2 3 / 4 5 6")).toHaveLength(2);
});

test("keys move a fact, which keeps the focus and is announced", async ({ page }) => {
  await grip(page, "area").focus();
  for (const [key, plan] of [
    ["ArrowLeft", "1 2 4 3 / 5 6"],
    ["ArrowDown", "1 2 3 / 5 6 4"],
    ["ArrowDown", "1 2 3 / 5 6 / 4"],
  ]) {
    await page.keyboard.press(key);
    await expect(page.locator("#plan")).toHaveText(plan);
    await expect(grip(page, "area")).toBeFocused();
  }
  await expect(page.locator("#announcement")).toHaveText("area: sentence 3, place 1");
  await page.keyboard.press("Enter");
  await button(page, "Leave unsaid").press("Enter");
  await sentencesOf(page, "1 2 3 / 5 6");
  await expect(grip(page, "area")).toBeFocused();
});

test("edits reach the text, and markup stays text", async ({ page }) => {
  await page.getByLabel("name value").fill("<b>Łódź</b> & Co");
  await page.getByLabel("food value").selectOption("French");
  await grip(page, "area").click();
  await button(page, "Delete").click();
  await button(page, "+ near").click();
  await expect(output(page)).toContainText(/^<b>Łódź<\/b> & Co .*French.*The Old Mill/);
  await expect(output(page)).not.toContainText("river");
  await expect(page.locator("main b:text('Łódź')")).toHaveCount(0);
});

test("pointing at a fact, or focusing it, lights its chip, its input and its words", async ({ page }) => {
  const lit = () =>
    page
      .locator("[data-chip]")
      .evaluateAll((all) =>
        all
          .filter((one) => getComputedStyle(one).getPropertyValue("--linked") === "1")
          .map((one) => `${one.className || "mark"} ${one.dataset.chip}`),
      );
  await page.locator("mark", { hasText: "Indian" }).hover();
  await expect.poll(lit).toEqual(["mark 1", "chip 1", "token 1", "token 1", "token 1"]);
  await grip(page, "area").focus();
  await expect.poll(lit).toEqual(["mark 3", "chip 3", "token 3", "token 3", "token 3"]);
  await expect(page.locator("mark", { hasText: "Indian" })).toHaveAttribute("data-number", "2");
});

test("each planner and each ranked plan says every fact", async ({ page }) => {
  const plan = () => page.locator("#plan").textContent();
  for (const name of ["Random", "Random", "Seq2seq", "Depth first", "Top frequent", "Random", "Editor"]) {
    const before = await plan();
    await button(page, name).click();
    await expect.poll(plan).not.toBe(before);
    expect((await plan()).match(/\d/g)).toHaveLength(6);
  }
  const third = page.locator(".ranked button").nth(2);
  await third.click();
  expect(await third.getAttribute("aria-label")).toContain(`Plan ${await plan()},`);
  await expect(third).toHaveAttribute("aria-pressed", "true");
});

test("another wording keeps the plan", async ({ page }) => {
  const first = await output(page).innerText();
  await expect(async () => {
    await button(page, "Another wording").click();
    await settled(page);
    expect(await output(page).innerText()).not.toBe(first);
  }).toPass();
  await sentencesOf(page, "1 2 3 4 / 5 6");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a finger drags a fact, or taps it to move it", async ({ page }) => {
    await page.locator('[data-row="1"]').evaluate((row) => row.scrollIntoView({ block: "end" }));
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await centre(grip(page, "area")));
    await touch("touchMove", await endOfRow(page, 1));
    await touch("touchEnd");
    expect((await sentencesOf(page, "1 2 3 / 5 6 4"))[1]).toMatch(/river/);
    await grip(page, "area").tap();
    await button(page, "Earlier").tap();
    await sentencesOf(page, "1 2 3 / 5 4 6");
  });

  test("a drag scrolls at the edge, and a long name leaves its value whole", async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 640 });
    await grip(page, "name").evaluate((grip) => grip.scrollIntoView({ block: "end" }));
    const [session, tray] = [await page.context().newCDPSession(page), page.locator('[data-row="unsaid"]')];
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await expect(tray).not.toBeInViewport();
    await touch("touchStart", await centre(grip(page, "name")));
    await touch("touchMove", { x: 200, y: 630 });
    await expect(tray).toBeInViewport({ ratio: 1 });
    // It comes to rest with the tray under the finger, and does not run on into the panels below.
    await page.waitForTimeout(1000);
    await expect(tray).toHaveClass(/target/);
    await touch("touchCancel");

    await button(page, "A bicycle").click();
    await page.getByLabel("weight relation").fill("weight with both wheels and a full rack");
    const value = page.getByLabel("full rack value");
    expect(await value.evaluate((input) => input.scrollWidth <= input.clientWidth)).toBe(true);
  });
});
