import { defineConfig } from "@playwright/test";
import config from "./playwright.config.ts";
import { findOnPath } from "./scripts/browser.mjs";

const executablePath = findOnPath("firefox-esr") ?? findOnPath("firefox");
if (!executablePath) throw new Error("Found no firefox-esr or firefox on the PATH.");

// This channel drives a stock Firefox, through WebDriver BiDi.
export default defineConfig(config, {
  workers: 1,
  use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath } },
});
