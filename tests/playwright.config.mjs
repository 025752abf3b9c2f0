import { defineConfig } from "@playwright/test";

const port = 8137;

export default defineConfig({
  testDir: "browser",
  outputDir: "test-results",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 45_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1280, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
  webServer: { command: `npx sirv dist --dev --host 127.0.0.1 --port ${port} --quiet`, cwd: "..", port },
});
