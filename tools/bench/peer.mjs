// The peer's worker: beam search over the graphs of `tools/onnx_peer.py`, for a set number of steps.

const [HEADS, HEAD_SIZE, LIKELIEST, MAX_TOKENS] = [8, 64, 4, 256];
const runtime = "/peer/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs";

/** @typedef {{ source: number[], shortlist: number[], written: number[] }} Sentence */

const loading = import(runtime).then(async (ort) => {
  ort.env.wasm.numThreads = 1;
  const encoder = await ort.InferenceSession.create("/peer/encoder.onnx");
  return { ort, encoder, decoder: await ort.InferenceSession.create("/peer/decoder.onnx") };
});

/** @type {<T>(length: number, make: (index: number) => T) => T[]} */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * Gives each sentence's best tokens.
 * @param {Sentence[]} sentences
 * @param {number} beam
 */
async function search(sentences, beam) {
  const { ort, encoder, decoder } = await loading;
  const ints = (/** @type {number[]} */ values, /** @type {number[]} */ shape) =>
    new ort.Tensor("int32", values, shape);
  const [count, rows] = [sentences.length, sentences.length * beam];
  const length = Math.max(...sentences.map(({ source }) => source.length));
  const mask = sentences.flatMap(({ source }) => times(length, (at) => (at < source.length ? 0 : -1e9)));
  const padding = new ort.Tensor("float32", mask, [count, 1, 1, length]);
  // The graph picks four tokens, so a shorter list is filled up with markers.
  const shortlist = [...new Set(sentences.flatMap((sentence) => sentence.shortlist))];
  while (shortlist.length < LIKELIEST) shortlist.push(0);
  const feeds = await encoder.run({
    shortlist: ints(shortlist, [shortlist.length]),
    tokens: ints(
      sentences.flatMap(({ source }) => times(length, (at) => source[at] ?? 0)),
      [count, length],
    ),
    distances: ints(
      times(length * length, (pair) => MAX_TOKENS + (pair % length) - Math.floor(pair / length)),
      [length, length],
    ),
    padding,
  });
  /** @type {string[]} */
  const caches = decoder.inputNames.filter((/** @type {string} */ name) => name.startsWith("past"));
  for (const name of caches) feeds[name] = new ort.Tensor("float32", [], [rows, HEADS, 0, HEAD_SIZE]);
  let live = times(rows, (row) => ({ parent: row, score: row % beam ? -1e9 : 0, tokens: [0] }));
  for (let step = 0; step < Math.max(...sentences.map(({ written }) => written.length)); step++) {
    const result = await decoder.run({
      ...feeds,
      padding,
      tokens: ints(
        live.map(({ tokens }) => tokens[step]),
        [count, beam],
      ),
      parents: ints(
        live.map(({ parent }) => parent),
        [rows],
      ),
      distances: ints(
        times(step + 1, (key) => MAX_TOKENS + key - step),
        [1, step + 1],
      ),
    });
    for (const name of caches) feeds[name] = result[name.replace("past", "present")];
    const extended = (/** @type {number} */ index) => {
      const parent = Math.floor(index / LIKELIEST);
      const { score, tokens } = live[parent];
      return {
        parent,
        score: score + result.scores.data[index],
        tokens: [...tokens, shortlist[result.likeliest.data[index]]],
      };
    };
    live = sentences.flatMap((_, sentence) =>
      times(beam * LIKELIEST, (index) => extended(sentence * beam * LIKELIEST + index))
        .sort((a, b) => b.score - a.score)
        .slice(0, beam),
    );
  }
  return times(count, (sentence) => live[sentence * beam].tokens.slice(1));
}

addEventListener("message", async ({ data: { batches } }) => {
  const started = performance.now();
  const tokens = [];
  try {
    await loading;
    for (const { sentences, beam } of batches) {
      tokens.push(...(await search(sentences, beam)));
    }
    postMessage({ milliseconds: performance.now() - started, tokens });
  } catch (error) {
    postMessage({ error: String(error) });
  }
});
