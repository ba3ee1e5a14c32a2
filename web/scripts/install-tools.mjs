// Gets the programs that the browser tests need, unless the machine has them.

import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findBrowser, findOnPath } from "./browser.mjs";

// Not its derivatives: Ubuntu's package only points at a snap, which containers cannot run.
const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
const isRoot = process.getuid?.() === 0;

function run(why, command) {
  console.log(`${why} Running: ${command}`);
  execSync(command, { stdio: "inherit" });
}

const apt = (name) =>
  `apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends ${name}`;

const isChosen = Boolean(process.env.PERMLENS_BROWSER);
if (isRoot && isDebian && !isChosen && !findOnPath("chromium-headless-shell")) {
  run("Found no headless shell of Chromium.", apt("chromium-headless-shell fonts-dejavu-core"));
} else if (!findBrowser()) {
  run(
    "Found no Chromium or Chrome (PERMLENS_BROWSER can name one).",
    `npx playwright install --no-shell ${isRoot ? "--with-deps " : ""}chromium`,
  );
}
// Elsewhere, the one test that needs it is skipped.
if (!findOnPath("mkdocs") && isRoot && isDebian) run("Found no MkDocs.", apt("mkdocs"));
