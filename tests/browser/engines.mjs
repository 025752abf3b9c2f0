// The three browser engines behind one interface. Playwright drives only its own builds of Firefox and WebKit.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { test as base, expect } from "./helpers.mjs";

const VIEWPORT = { width: 1280, height: 900 };

const engineOf = (page) => ({
  goto: (url) => page.goto(url),
  evaluate: (expression) => page.evaluate(expression),
  screenshot: (path) => page.screenshot({ path }),
});

const chromium = (use, page) => use(engineOf(page));

async function firefox(use) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    defaultViewport: VIEWPORT,
  });
  await use(engineOf(await browser.newPage()));
  await browser.close();
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK, through its WebDriver server. */
async function webkit(use) {
  base.skip(process.platform !== "linux", "WebKitGTK runs only on Linux");
  const screen = spawn(process.env.XVFB ?? "Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24"]);
  const [[display], port] = await Promise.all([once(screen.stdout, "data"), freePort()]);
  const driver = spawn(process.env.WEBKIT_DRIVER ?? "WebKitWebDriver", [`--port=${port}`], {
    env: { ...process.env, DISPLAY: `:${Number(display)}` },
    stdio: "ignore",
  });
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    await expect(() => call("GET", "/status")).toPass();
    const capabilities = { alwaysMatch: { timeouts: { script: base.info().timeout } } };
    const session = `/session/${(await call("POST", "/session", { capabilities })).sessionId}`;
    await call("POST", `${session}/window/rect`, VIEWPORT);
    await use({
      goto: (url) => call("POST", `${session}/url`, { url }),
      evaluate: (expression) =>
        call("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
      screenshot: async (path) => writeFileSync(path, await call("GET", `${session}/screenshot`), "base64"),
    });
    await call("DELETE", session);
  } finally {
    driver.kill();
    screen.kill();
  }
}

/** `kernel` is the best that each can run. */
export const ENGINES = {
  Chromium: { run: chromium, kernel: "relaxed SIMD" },
  Firefox: { run: firefox, kernel: "relaxed SIMD" },
  WebKit: { run: webkit, kernel: "128-bit SIMD" },
};

export const test = base.extend({
  engineName: ["Chromium", { option: true }],
  engine: ({ engineName, page }, use) => ENGINES[engineName].run(use, page),
});
