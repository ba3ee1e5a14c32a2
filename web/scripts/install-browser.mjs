// Gets a browser for the tests, unless the machine has one.

import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findBrowser } from "./browser.mjs";

// Not its derivatives: Ubuntu's package only points at a snap, which containers cannot run.
const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
const isRoot = process.getuid?.() === 0;

if (!findBrowser()) {
  const command =
    isRoot && isDebian
      ? "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium"
      : `npx playwright install --no-shell ${isRoot ? "--with-deps " : ""}chromium`;
  console.log(`Found no Chromium or Chrome (PERMLENS_BROWSER can name one). Running: ${command}`);
  execSync(command, { stdio: "inherit" });
}
