// The table view and the lab in each engine, driven by scripts in the page.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { ENGINES, test } from "./engines.mjs";
import { expect, inRepository, SAYSO } from "./helpers.mjs";

/** Each action waits for its element. */
function driverOf(engine) {
  const call = (run, ...values) => engine.evaluate(`(${run})(...${JSON.stringify(values)})`);
  const act = (run, ...values) => expect.poll(() => call(run, ...values), { message: values[0] }).toBe(true);
  const press = (name) => {
    const named = (button) => (button.ariaLabel ?? button.textContent).includes(name) && !button.disabled;
    const found = [...document.querySelectorAll("button")].find(named);
    found?.click();
    return Boolean(found);
  };
  const type = (selector, value) => {
    const field = document.querySelector(selector);
    return field && Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  };
  const choose = (name, bytes) => {
    const [input, data] = [document.querySelector(".drop input"), new DataTransfer()];
    data.items.add(new File([Uint8Array.from(bytes)], name));
    return (
      input &&
      Object.assign(input, { files: data.files }).dispatchEvent(new Event("change", { bubbles: true }))
    );
  };
  const read = (selector) =>
    [...document.querySelectorAll(selector)].map((one) => one.textContent).join("\n");
  const catchDownload = () => {
    window.caught = undefined;
    HTMLAnchorElement.prototype.click = async function () {
      window.caught = await (await fetch(this.href)).text();
    };
  };
  return {
    press: (name) => act(press, name),
    type: (selector, value) => act(type, selector, value),
    choose: (path) => act(choose, path.split("/").at(-1), [...readFileSync(path)]),
    text: (selector) => expect.poll(() => call(read, selector)),
    async download(name) {
      await call(catchDownload);
      await act(press, name);
      await act(() => window.caught !== undefined);
      return engine.evaluate("window.caught");
    },
    async reload() {
      await engine.evaluate("(window.isOld = true, setTimeout(() => location.reload()))");
      await expect(async () => expect(await engine.evaluate("'isOld' in window")).toBe(false)).toPass();
    },
  };
}

for (const name of Object.keys(ENGINES)) {
  test.describe(name, () => {
    test.use({ engineName: name });

    test("a workbook is reworded, outlasts a reload and downloads as the program writes it", async ({
      engine,
      host,
    }, info) => {
      const [page, workbook] = [driverOf(engine), inRepository("tests/fixtures/workbooks/boats.xlsx")];
      await engine.goto(host.url);
      await page.press("Your facts");
      await page.choose(workbook);
      await page.press("Reword launched");
      await page.type(".editor input", "first sailed on {}");
      await page.text(".written").toContain("first sailed on March 7, 1998");
      await engine.screenshot(info.outputPath("table.png"));
      await page.reload();
      await page.text(".written").toContain("first sailed on March 7, 1998");

      const [sheet, style] = [await page.download("Download CSV"), info.outputPath("style.toml")];
      writeFileSync(style, await page.download("Save style"));
      const own = execFileSync(SAYSO, ["generate", workbook, "--style", style, "--format", "table"], {
        stdio: "pipe",
      });
      expect(sheet).toBe(new TextDecoder().decode(own));
    });

    test("a lesson's answer and an experiment reach the report", async ({ engine, host }, info) => {
      const page = driverOf(engine);
      await engine.goto(host.url);
      for (const label of ["Lessons", "From a row to a sentence"]) await page.press(label);
      await page.type(".question textarea", "It rose by half.");
      await page.text(".written").toContain("236");
      await page.press("Next");
      await page.text(".written").toContain("up 48%");
      for (const label of ["All lessons", "Experiment", "Mehta et al."]) await page.press(label);
      await page.text("#progress").toBe("All 40 inputs are done.");
      await engine.screenshot(info.outputPath("experiment.png"));
      for (const label of ["Add to my report", "My report (2)"]) await page.press(label);
      await page.reload();
      const report = await page.download("Download my report");
      expect(report).toMatch(/Ashwick.*It rose by half\..*Slot error rate/s);
    });
  });
}
