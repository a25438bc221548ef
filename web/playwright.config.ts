import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

/** That of `npm run serve`. */
const PORT = 4173;

export default defineConfig({
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "dot",
  timeout: 45_000,
  expect: { timeout: 10_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1280, height: 800 },
    // Only the tests of offline use need it, and it would fetch the whole site for every test.
    serviceWorkers: "block",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    },
  },
  webServer: {
    command: "npm run serve -- --strictPort",
    port: PORT,
    // Vite allows a project one server at a time, and gives up its lock only if it is not killed.
    reuseExistingServer: process.env.CI === undefined,
    gracefulShutdown: { signal: "SIGINT", timeout: 5000 },
  },
});
