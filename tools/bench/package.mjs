// For `cargo xtask bench formats`: words one file with the JavaScript package, as a site's build would.

import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, file, format] = process.argv.slice(2);
/** @type {typeof import("../../web/embed/package/index.js")} */
const { load } = await import(pathToFileURL(resolve(folder, "node.js")).href);
const writer = await load();
const { rows } = await writer.table(await readFile(file), {
  name: basename(file),
  format: /** @type {"csv" | "xlsx" | undefined} */ (format),
});
writer.close();
const failed = rows.find((row) => row.error);
if (failed) throw new Error(`line ${failed.line}: ${failed.error}`);
