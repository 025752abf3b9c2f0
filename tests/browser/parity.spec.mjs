import { readFileSync } from "node:fs";
import { connect, writing } from "../../tools/bench/client.mjs";
import { ENGINES, test } from "./engines.mjs";
import { expect, inRepository, nativeResponses, POTTER, parseLines } from "./helpers.mjs";

const PUB = {
  model: "lstm-position",
  facts: "name[The Żuraw], eatType[pub], food[Japanese], area[riverside]",
  plan: "1 2 4 / 3",
};

/** Runs in the page. */
async function outcomes(connect, base, jobs) {
  const [ask, replies] = [await connect(base), []];
  for (const job of jobs) replies.push((await ask(job)).reply);
  return replies;
}

const asFloats = (value) =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === "number" ? Math.fround(part) : part));

for (const [name, { kernel }] of Object.entries(ENGINES)) {
  test.describe(name, () => {
    test.use({ engineName: name });

    for (const { model, ...request } of [PUB, POTTER]) {
      test(`the page writes the native text with ${model}`, async ({ engine, host }, info) => {
        const [native] = nativeResponses(model, [request]);
        await engine.goto(`${host.url}#${new URLSearchParams({ model, ...request })}`);
        const textOf = (id) => engine.evaluate(`document.getElementById("${id}")?.textContent`);
        await expect.poll(() => textOf("timing")).toContain(`on CPU (${kernel})`);
        await expect.poll(() => textOf("output")).toBe(native.text);
        await engine.screenshot(info.outputPath("page.png"));
      });
    }

    for (const model of ["lstm-position", "transformer-aligned", "writer"]) {
      test(`${model} gives the same bits as natively`, async ({ engine, host }) => {
        const requests = parseLines(readFileSync(inRepository(`tests/fixtures/${model}-requests.jsonl`)));
        const jobs = [
          { model, backend: "cpu", task: "check-backend" },
          ...requests.map((request) => writing(model, request, { inspects: true })),
        ];
        await engine.goto(`${host.url}blank.html`);
        const [{ checked }, ...replies] = await engine.evaluate(
          `(${outcomes})(${connect}, ...${JSON.stringify([host.url, jobs])})`,
        );
        expect(checked).toContain(`CPU (${kernel})`);
        expect(checked).toContain(`${kernel === "relaxed SIMD" ? 3 : 1} kernels alike`);
        const responses = replies.map(({ written: { text } }) => ({
          ...text.response,
          passes: text.passes,
          questions: text.questions,
        }));
        expect(asFloats(responses)).toEqual(asFloats(nativeResponses(model, requests, "--inspect")));
      });
    }
  });
}
