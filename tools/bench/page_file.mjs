// For `cargo xtask bench formats`: prints the seconds from choosing a file in the page to the download of its texts.

import { seconds, tableView } from "./page.mjs";

const [site, file, format] = process.argv.slice(2);
const { page, chooser, preview, download, close } = await tableView(site);
// Another table first, so that the code and the model are there.
await chooser.setInputFiles({
  name: "a.csv",
  mimeType: "text/csv",
  buffer: Buffer.from("name,kilns\nVelm,4\nOrby,6"),
});
await preview("Velm");
const time = await seconds(async () => {
  await chooser.setInputFiles(file);
  await page.locator(".written p", { hasText: "Velm" }).waitFor({ state: "detached" });
  await download(format === "xlsx" ? ".xlsx" : "CSV");
});
console.log(time);
await close();
