import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { workerIn, writing } from "../../tools/bench/client.mjs";
import { beforeWorker, expect, inRepository, SAYSO, test } from "./helpers.mjs";

const parseLines = (text) =>
  String(text)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

for (const [model, kernel] of [
  ["lstm-position", "relaxed SIMD"],
  ["transformer-aligned", "relaxed SIMD"],
  ["writer", "relaxed SIMD"],
  ["writer", "128-bit SIMD"],
]) {
  test(`${model} gives the same bits with ${kernel} as natively`, async ({ page, host }) => {
    if (kernel !== "relaxed SIMD") {
      // Stands in for an older browser, which refuses any module that holds the instruction.
      const withoutRelaxedSimd = () => {
        const { compile } = WebAssembly;
        const isRelaxed = (bytes) =>
          bytes.some(
            (byte, at) => byte === 0xfd && [0x92, 0x93].includes(bytes[at + 1]) && bytes[at + 2] === 2,
          );
        WebAssembly.validate = (bytes) => !isRelaxed(bytes);
        WebAssembly.compile = (bytes) => compile(isRelaxed(bytes) ? null : bytes);
      };
      beforeWorker(host, withoutRelaxedSimd);
      await page.addInitScript(withoutRelaxedSimd);
    }
    const file = inRepository(`tests/fixtures/${model}-requests.jsonl`);
    const native = parseLines(
      execFileSync(SAYSO, ["generate", file, "--model", model, "--inspect"], { maxBuffer: 1e8 }),
    );
    await page.goto(`${host.url}sayso-site.json`);
    const ask = await workerIn(page, host.url);
    const asFloats = (value) =>
      JSON.parse(JSON.stringify(value), (_, part) => (typeof part === "number" ? Math.fround(part) : part));
    for (const [number, request] of parseLines(readFileSync(file)).entries()) {
      const { text, backend } = (await ask(writing(model, request, { inspects: true }))).reply.written;
      expect(backend).toBe(`CPU (${kernel})`);
      expect(asFloats({ ...text.response, passes: text.passes })).toEqual(asFloats(native[number]));
    }
    expect((await ask({ model, backend: "cpu", task: "check-backend" })).reply.checked).toContain(
      `${kernel === "relaxed SIMD" ? 3 : 1} kernels alike`,
    );
  });
}
