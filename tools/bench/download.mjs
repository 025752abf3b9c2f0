// `cargo xtask bench download`: the seconds from choosing a table in the page to its preview, a rewording and its download.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { seconds, tableView } from "./page.mjs";

const [site, table, style] = process.argv.slice(2);
const { page, chooser, preview, download, close } = await tableView(site);
const [text, keys] = [table, style].map((file) => readFileSync(file, "utf8"));
// A few rows first, so that the code and the model are there.
const few = Buffer.from(text.split("\n", 4).join("\n"));
await chooser.setInputFiles({ name: basename(table), mimeType: "text/csv", buffer: few });
await preview(".");
await chooser.setInputFiles(style);
await preview(keys.match(/say = "(\w+ \w+)/)?.[1] ?? ".");

const rows = text.trim().split("\n").length - 1;
const opening = await seconds(async () => {
  await chooser.setInputFiles(table);
  await page.getByText(`: ${rows} rows`).waitFor();
  await preview(".");
});
const saving = await seconds(() => download("CSV"));
await page.locator(".phrase").first().click();
const rewording = await seconds(async () => {
  await page.getByLabel("Say", { exact: true }).fill("is listed with {}");
  await preview("is listed with");
});
console.log(
  `${rows} rows: opening ${opening.toFixed(1)} s, a rewording ${rewording.toFixed(2)} s,`,
  `the download ${saving.toFixed(1)} s (${Math.round(rows / saving)} rows a second)`,
);
await close();
