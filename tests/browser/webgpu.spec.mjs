import { workerIn, writing } from "../../tools/bench/client.mjs";
import { beforeWorker, expect, open, output, POTTER, settled, test } from "./helpers.mjs";

test.use({
  launchOptions: {
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
  },
});

/** The most that a likely token's log probability may differ. The CPU rounds activations, and the GPU does not. */
const TOLERANCE = 0.25;
const SMALL = { ...POTTER, model: "transformer-aligned" };

test("every kernel matches the naive reference", async ({ page, host }) => {
  await page.goto(`${host.url}sayso-site.json`);
  const { reply } = await (await workerIn(page, host.url))({
    model: "",
    backend: "gpu",
    task: "check-backend",
  });
  expect(reply).toEqual({
    checked: expect.arrayContaining(["embed", "norm", "product", "attention", "WebGPU (software adapter)"]),
  });
});

test("the device has the adapter's largest buffers, and no newer limit is named", async ({ page, host }) => {
  beforeWorker(host, () => {
    const { requestDevice } = GPUAdapter.prototype;
    const sizes = ({ limits: { maxBufferSize, maxStorageBufferBindingSize } }) => ({
      maxBufferSize,
      maxStorageBufferBindingSize,
    });
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      self.limits = { offered: sizes(this), asked: descriptor.requiredLimits, granted: sizes(device) };
      return device;
    };
  });
  await page.goto(`${host.url}sayso-site.json`);
  await (await workerIn(page, host.url))({ model: "", backend: "gpu", task: "check-backend" });
  const { offered, asked, granted } = await page.workers()[0].evaluate(() => self.limits);
  expect(offered.maxStorageBufferBindingSize).toBeGreaterThan(128 * 2 ** 20);
  expect([asked, granted]).toEqual([offered, offered]);
});

for (const [model, beam] of [
  ["writer", 1],
  ["transformer-aligned", 4],
]) {
  test(`${model} follows its plan on the GPU, close to the CPU, with one submission and read-back a step`, async ({
    page,
    host,
  }) => {
    beforeWorker(host, () => {
      self.calls = { submit: 0, mapAsync: 0 };
      for (const [owner, name] of [
        [GPUQueue.prototype, "submit"],
        [GPUBuffer.prototype, "mapAsync"],
      ]) {
        const own = owner[name];
        owner[name] = function (...parts) {
          self.calls[name]++;
          return own.apply(this, parts);
        };
      }
    });
    await page.goto(`${host.url}sayso-site.json`);
    const ask = await workerIn(page, host.url);
    // The writer needs a sentence that leaves it a choice.
    const request = { facts: POTTER.facts, plan: model === "writer" ? "3 1 / 2" : "1 / 2", beam };
    const on = async (backend) =>
      (await ask(writing(model, request, { backend, inspects: true }))).reply.written;
    const [cpu, gpu] = [await on("cpu"), await on("gpu")];
    expect([gpu.backend, gpu.text.response.violations]).toEqual(["WebGPU (software adapter)", []]);
    expect(gpu.text.response).toEqual(cpu.text.response);

    const [cpuSteps, gpuSteps] = [cpu, gpu].map(({ text }) => text.passes.flatMap(({ steps }) => steps));
    const gaps = cpuSteps.flatMap(({ likeliest }, step) =>
      likeliest
        .filter(({ probability }) => probability > 0.01)
        .map(({ text, probability }) => {
          const other =
            gpuSteps[step].likeliest.find((choice) => choice.text === text) ??
            gpuSteps[step].likeliest.at(-1);
          return Math.abs(Math.log(probability / other.probability));
        }),
    );
    console.log(`${model}: the largest of ${gaps.length} gaps is ${Math.max(...gaps).toFixed(3)}`);
    expect(Math.max(...gaps)).toBeLessThan(TOLERANCE);

    if (beam === 1) {
      // The seven checks, the longest sentence's steps to inspect it, and fewer to write it, since some are forced.
      const steps = Math.max(...gpu.text.passes.map(({ steps }) => steps.length));
      const { submit, mapAsync } = await page.workers()[0].evaluate(() => self.calls);
      expect(mapAsync).toBe(submit);
      expect(submit - 7 - steps).toBeGreaterThan(0);
      expect(submit - 7 - steps).toBeLessThan(steps);
    }
  });
}

test("a software adapter is never taken by default, but can be chosen", async ({ page, host }) => {
  await page.goto(`${host.url}sayso-site.json`);
  const ask = await workerIn(page, host.url);
  await ask({ model: SMALL.model, backend: "fastest", task: { survey: { facts: SMALL.facts } } });
  expect(
    (await ask(writing(SMALL.model, { facts: SMALL.facts }, { backend: "fastest" }))).reply.written.backend,
  ).toMatch(/^CPU/);
  await open(page, host, SMALL);
  await page.getByLabel("Run on").selectOption("WebGPU");
  await expect(page.locator("#timing")).toContainText(/\d+ ms on WebGPU/);
});

for (const winner of ["WebGPU", "CPU"]) {
  test(`of a real adapter and the CPU, the faster is taken: ${winner}`, async ({ page, host }) => {
    // The adapter passes for hardware, and the worker's clock runs only while the loser works.
    beforeWorker(host, () => {
      Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
      Object.defineProperty(GPUAdapterInfo.prototype, "description", { value: "" });
      const submit = GPUQueue.prototype.submit;
      let [time, isOnGpu] = [0, false];
      GPUQueue.prototype.submit = function (...parts) {
        isOnGpu = true;
        return submit.apply(this, parts);
      };
      performance.now = () => {
        time += isOnGpu === (self.winner === "CPU") ? 1 : 0;
        isOnGpu = false;
        return time;
      };
    });
    await page.goto(`${host.url}sayso-site.json`);
    const ask = await workerIn(page, host.url);
    await page.workers()[0].evaluate((winner) => Object.assign(self, { winner }) && null, winner);
    const request = { facts: SMALL.facts, plan: "1", beam: 1 };
    await ask({ model: SMALL.model, backend: "fastest", task: { survey: request } });
    expect(
      (await ask(writing(SMALL.model, request, { backend: "fastest" }))).reply.written.backend,
    ).toContain(winner);
  });
}

for (const [fault, script, cause] of [
  [
    "no adapter",
    () => Object.assign(navigator.gpu, { requestAdapter: async () => null }),
    "it has no adapter",
  ],
  [
    "a device lost in mid-text",
    () => {
      const create = GPUDevice.prototype.createCommandEncoder;
      let count = 0;
      GPUDevice.prototype.createCommandEncoder = function (...parts) {
        if (++count === 11) this.destroy();
        return create.apply(this, parts);
      };
    },
    "its device was lost",
  ],
  [
    "an adapter whose buffers are too small",
    () =>
      Object.defineProperty(GPUSupportedLimits.prototype, "maxStorageBufferBindingSize", { value: 2 ** 16 }),
    "its buffers hold at most 64 KiB",
  ],
]) {
  test(`with ${fault}, the text is finished on the CPU`, async ({ page, host }) => {
    beforeWorker(host, script);
    await open(page, host, SMALL);
    const text = await output(page).innerText();
    await page.getByLabel("Run on").selectOption("WebGPU");
    await expect(page.locator("#timing")).toContainText(new RegExp(`on CPU.*because ${cause}`));
    await settled(page);
    await expect(output(page)).toHaveText(text);
  });
}
