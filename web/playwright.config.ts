import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.mjs";

/** The specs that keep the engine at work for seconds on end. */
const HEAVY = /\/(limits|long-work|share-calls|share-passphrase)\.spec\.ts$/;

function chromiumWith(v8Flag) {
  // Playwright itself turns off background networking, updates and sync.
  // A name under .test is our own loopback server, as plain http and as an origin of its own.
  const args = [
    "--disable-gpu",
    "--in-process-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP *.test 127.0.0.1",
    "--no-proxy-server",
    `--js-flags=${v8Flag}`,
  ];
  return { launchOptions: { executablePath: findBrowser(), args } };
}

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
  use: { viewport: { width: 1280, height: 800 }, screenshot: "only-on-failure" },
  // Most pages live for a second or two, which is too short for V8's optimising compiler to pay.
  projects: [
    { name: "heavy", testMatch: HEAVY, use: chromiumWith("--wasm-tiering-budget=200000000") },
    { name: "light", testIgnore: HEAVY, use: chromiumWith("--liftoff-only") },
  ],
});
