import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const parseLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Runs in the page, and asks a worker of its own. */
async function generate({ model, requests }) {
  const worker = new Worker("./worker_loader.js");
  const next = () =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => JSON.parse(data).kind === "downloading" || resolve(JSON.parse(data));
    });
  await next();
  const responses = [];
  for (const request of requests) {
    worker.postMessage(JSON.stringify({ model, request }));
    const reply = await next();
    responses.push(reply.response ?? reply);
  }
  return responses;
}

for (const model of ["lstm-position", "writer"]) {
  test(`${model} gives the same responses in the browser and natively`, async ({ page }) => {
    const file = inRepository(`tests/fixtures/${model}-requests.jsonl`);
    const native = execFileSync(inRepository("target/release/sayso"), [
      "generate",
      file,
      "--model",
      model,
      "--json",
    ]);
    await page.goto("./");
    const requests = parseLines(readFileSync(file, "utf8"));
    expect(await page.evaluate(generate, { model, requests })).toEqual(parseLines(String(native)));
  });
}
