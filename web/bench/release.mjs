// Measures the start of the page and the reading of a week against a build of an earlier release.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/bundle.mjs";
import { WEEK } from "./real.mjs";

export const RELEASE = "3596bb8";
const ROUNDS = 9;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function run(cwd, command, ...args) {
  return execFileSync(command, args, { cwd, maxBuffer: 1e9, stdio: ["ignore", "pipe", "inherit"] });
}

/** Builds the release once, in .cache, and returns its folder. */
function release() {
  const folder = join(root, `.cache/release-${RELEASE}`);
  if (existsSync(join(folder, "dist/index.html"))) return folder;
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-x", "-C", folder], { input: run(root, "git", "archive", RELEASE) });
  const packages = join(folder, "web/node_modules");
  if (!existsSync(packages)) symlinkSync(join(root, "web/node_modules"), packages);
  run(join(folder, "web"), "node", "scripts/build.mjs");
  return folder;
}

function commandLineOf(folder) {
  run(folder, "go", "build", "-buildvcs=false", "-o", ".cache/permlens", "./cmd/permlens");
  return join(folder, ".cache/permlens");
}

/** The median time of each side. They take turns, after a round that is not counted. */
async function takeTurns(sides, measure) {
  const times = sides.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const side of round % 2 ? sides : sides.toReversed()) times[sides.indexOf(side)].push(await measure(side));
  }
  return times.map(([, ...counted]) => median(counted));
}

/** From opening a link to its first answer, each time in a new browser context. */
export function timeStart(browser) {
  const earlier = release();
  const settings = join(root, "web/examples/which-rule/settings.json");
  const documents = [{ name: "settings.json", text: readFileSync(settings, "utf8") }];
  const input = JSON.stringify({ version: 1, documents, view: { call: "make a-sign" } });
  const link = String(execFileSync(commandLineOf(earlier), ["share", "-"], { input, stdio: "pipe" })).trim();
  return takeTurns([root, earlier], async (folder) => {
    const page = await browser.newPage();
    await page.addInitScript(() => {
      globalThis.answered = new Promise((resolve) => {
        const look = () =>
          document.querySelector(".headline")?.textContent.includes("a-sign") && resolve(performance.now());
        new MutationObserver(look).observe(document, { childList: true, characterData: true, subtree: true });
      });
    });
    await page.goto(pathToFileURL(join(folder, "dist/index.html")).href + link, { waitUntil: "commit" });
    const time = await page.evaluate(() => globalThis.answered);
    await page.close();
    return time;
  });
}

/** `explain --json` on a real week, as a whole process. */
export function timeWeek() {
  return takeTurns([root, release()].map(commandLineOf), (program) => {
    const start = performance.now();
    run(WEEK, program, "explain", "--json", ...readdirSync(WEEK));
    return performance.now() - start;
  });
}
