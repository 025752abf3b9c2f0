import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { expect, inRepository, parseLines, SAYSO, test } from "./helpers.mjs";

const NAMES = [
  "Plain Ale",
  "plain ale",
  "index",
  "../Up",
  "<script>document.title = 'run'</script> & <b>Co</b>",
  "{{ 7 | times: 7 }} {% raw %}",
  "# *Star* _Stout_ [link](http://a.example) `code` \\ &amp;",
  '1. "Quoted": --- ~~Łódź~~',
];
const LAYOUT = `<!doctype html><meta charset="utf-8"><title>{{ title | escape }}</title>
<meta name="description" content="{{ texts.short | escape }}"><main>{{ content }}</main><i>{{ cells.layout }}</i>`;

test("Eleventy builds each row's page, on which the text is the row's", async ({ page, host }, info) => {
  const folder = info.outputPath();
  const run = (program, ...options) => execFileSync(program, options, { cwd: folder, stdio: "pipe" });
  const rows = NAMES.map((name, number) => `"${name.replaceAll('"', '""')}",${4 + number},wide`);
  writeFileSync(`${folder}/beers.csv`, `name,strength,layout\n${rows.join("\n")}\n`);
  writeFileSync(
    `${folder}/style.toml`,
    'columns.name.kind = "text"\n[texts.short]\ncharacters = 100\noptional = ["layout"]\n',
  );
  const generate = (...options) => run(SAYSO, "generate", "beers.csv", "--style", "style.toml", ...options);
  generate("--pages", "src/beers");
  mkdirSync(`${folder}/src/_includes`);
  writeFileSync(`${folder}/src/_includes/beer.liquid`, LAYOUT);
  writeFileSync(`${folder}/src/beers/beers.json`, '{ "layout": "beer.liquid" }');
  run("node", inRepository("node_modules/@11ty/eleventy/cmd.cjs"), "--input=src", "--output=site");

  host.folder = `${folder}/site`;
  const built = [];
  for (const name of readdirSync(`${host.folder}/beers`)) {
    await page.goto(`${host.url}beers/${name}/`);
    await expect(page.locator("main *")).toHaveCount(1);
    await expect(page.locator("i")).toHaveText("wide");
    const short = await page.locator("[name=description]").getAttribute("content");
    built.push([await page.title(), await page.locator("main p").textContent(), short]);
  }
  const written = parseLines(generate("--json")).map(({ text, texts }, row) => [
    NAMES[row],
    text,
    texts.short,
  ]);
  expect(built.sort()).toEqual(written.sort());
});
