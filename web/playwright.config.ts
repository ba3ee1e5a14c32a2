import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.mjs";

// Playwright itself turns off background networking, updates and sync.
const args = [
  "--disable-gpu",
  "--in-process-gpu",
  "--disable-quic",
  "--no-proxy-server",
  // A name under .test is our own loopback server, as plain http and as an origin of its own.
  "--host-resolver-rules=MAP *.test 127.0.0.1",
  // See `warmContext` in tests/support/index.ts.
  "--process-per-site",
  // Most pages live for a second or two, so V8 is to optimise only the code that is really hot.
  "--js-flags=--wasm-tiering-budget=200000000",
];

export default defineConfig({
  testDir: "tests",
  // One more than a small machine has cores, as a test spends a good part of its time waiting.
  workers: 3,
  fullyParallel: true,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // A cold page compiles the engine anew, which takes seconds on a busy machine.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser(), args },
  },
});
