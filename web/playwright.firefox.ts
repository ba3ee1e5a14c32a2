// `make test-firefox` runs another release of Playwright, so nothing here may import the installed one.

import { spawnSync } from "node:child_process";

const lookUp = spawnSync("command -v firefox-esr || command -v firefox", { shell: true, encoding: "utf8" });
const executablePath = lookUp.stdout.trim();
if (!executablePath) throw new Error("Found no firefox-esr or firefox on the PATH.");

// Firefox connects to nothing but the tests' loopback servers, which the names under .test also reach.
const firefoxUserPrefs = {
  "network.dns.disabled": true,
  "network.dns.localDomains": "docs.test,wiki.test,permlens.test",
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};
// Without this, a release build ignores the last of those.
const env = { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };

export default {
  testDir: "tests",
  tsconfig: "tsconfig.firefox.json",
  workers: 1,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    browserName: "firefox",
    // This channel drives a stock Firefox, through WebDriver BiDi.
    channel: "moz-firefox",
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath, firefoxUserPrefs, env },
  },
};
