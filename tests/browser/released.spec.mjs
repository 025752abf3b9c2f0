import { readFileSync } from "node:fs";
import { expect, inRepository, nativeResponses, test } from "./helpers.mjs";

const LINKS = readFileSync(inRepository("tests/fixtures/released/links.txt"), "utf8").trim().split("\n");
const TABS = {
  play: "Play",
  data: "Your facts",
  compare: "Compare",
  inside: "Look inside",
  lessons: "Lessons",
  results: "Results",
};

/** What `sayso generate` writes for the side whose fields start with `prefix`. */
function nativeText(fields, prefix) {
  const request = { facts: JSON.parse(fields.facts), plan: fields.plan };
  for (const name of ["words", "seed", "beam", "unmasked"]) {
    if (fields[prefix + name]) request[name] = JSON.parse(fields[prefix + name]);
  }
  request.length_method = fields[`${prefix}length_method`];
  return nativeResponses(fields[`${prefix}model`], [request])[0].text;
}

for (const [index, link] of LINKS.entries()) {
  const fields = Object.fromEntries(new URLSearchParams(link.slice(1)));
  test(`version-1 link ${index + 1} opens “${TABS[fields.view]}” whole`, async ({ page, host }) => {
    await page.goto(host.url + link);
    await expect(page.locator("nav [aria-current=page]")).toHaveText(
      TABS[fields.lesson ? "lessons" : fields.view],
    );
    if (fields.lesson) {
      const [lesson, step] = fields.lesson.split(".");
      await expect(page.locator("#guide-title")).toHaveText(new RegExp(`^${lesson}\\. .* step ${step} of`));
    }
    if (["lessons", "results"].includes(fields.view))
      await page.getByRole("button", { name: "Play" }).click();
    await expect(page.locator("#plan")).toHaveText(fields.plan);
    await expect(page.locator("#output")).toHaveText(nativeText(fields, ""));
    if (fields.other_model)
      await expect(page.locator("#other-output")).toHaveText(nativeText(fields, "other_"));
  });
}
