import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

// The headless shell comes first, as it opens a page in much less time.
const commands = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const macApps = ["Chromium", "Google Chrome"];

export function findOnPath(command) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, command))
    .find(existsSync);
}

/** The path of the Chromium or Chrome that the tests should run in, if there is one. */
export function findBrowser() {
  if (process.env.PERMLENS_BROWSER) return process.env.PERMLENS_BROWSER;
  return [
    ...commands.map(findOnPath),
    ...macApps.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}
