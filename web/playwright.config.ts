import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.mjs";

export default defineConfig({
  testDir: "tests",
  workers: 2,
  fullyParallel: true,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Every page compiles the engine anew, which takes seconds on a busy machine.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findBrowser(),
      // Playwright itself turns off background networking, updates and sync.
      // A name under .test is our own loopback server, as plain http and as an origin of its own.
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--host-resolver-rules=MAP *.test 127.0.0.1",
        "--no-proxy-server",
        "--in-process-gpu",
        // A test's page lives for a second or two, so V8 should optimise only what is very hot.
        "--js-flags=--wasm-tiering-budget=2000000000",
      ],
    },
  },
});
