// `make bench`: the engine of dist/index.html against its peers, in one headless Chromium. See docs/development.md.
// Arguments choose parts: format, validate, diff, timeline, verdict, start, week, growth, freeze.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { findBrowser } from "../scripts/browser.mjs";
import { bundle, bundleWorker, root } from "../scripts/bundle.mjs";
import { logLines } from "./logs.mjs";
import { hasWeek, realCommands, realRules } from "./real.mjs";
import { RELEASE, timeStart, timeWeek } from "./release.mjs";

/** Our time over the peer's, at 10 MB. */
const TARGETS = {
  "lossless-json": 0.7,
  "JSON.parse + JSON.stringify": 1.5,
  "@cfworker/json-schema": 0.8,
  jsondiffpatch: 0.6,
  "a loop that parses and counts": 3,
};
const SIZES = process.env.SIZES?.split(",").map(Number) ?? [1, 10, 100];
const DIFF_LIMIT = 25;

const isWanted = (part) => process.argv.length < 3 || process.argv.includes(part);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const ms = (time) => `${Math.round(time)} ms`;

function report(what, ratio, target, detail) {
  const verdict = target ? `${ratio <= target ? "meets" : "MISSES"} ${target}` : "";
  console.log(`${what.padEnd(52)} ${ratio.toFixed(2).padStart(6)}  ${verdict.padEnd(11)} ${detail}`);
}

function reportPair(what, [ours, other], target) {
  report(what, ours / other, target, `${ms(ours)} / ${ms(other)}`);
}

// The worker is the shipped one, after a line that lets us read the size of the engine's memory.
const spy = `{const {instantiate} = WebAssembly; WebAssembly.instantiate = async (...a) => {
  const made = await instantiate(...a); globalThis.engineMemory = made.exports?.mem ?? globalThis.engineMemory; return made}}`;
const shipped = join(root, "dist/index.html");
const [engine] = readFileSync(shipped, "utf8").match(/<script id="permlens-engine"[^>]*>[\w+/=]+<\/script>/);
const { script } = await bundle("bench/races.mjs", {
  define: { WORKER_SCRIPT: JSON.stringify(spy + (await bundleWorker()).script) },
});
const folder = mkdtempSync(join(tmpdir(), "permlens-bench-"));
writeFileSync(join(folder, "races.js"), script);
writeFileSync(
  join(folder, "races.html"),
  `<!doctype html><meta charset="utf-8">${engine}<script src="races.js"></script>`,
);

const browser = await chromium.launch({ executablePath: findBrowser() });

async function inNewPage(file, work) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);
  const result = await work(page);
  await page.close();
  return result;
}

async function runRace(name, input, label, target) {
  const { ours, ...peers } = await inNewPage(join(folder, "races.html"), (page) =>
    page.evaluate((args) => race(...args), [name, input, input === 100 ? 3 : 9]),
  );
  for (const [peer, time] of Object.entries(peers)) {
    report(
      `${name}, ${label}: ${peer}`,
      ours / time,
      target === true ? TARGETS[peer] : target,
      `${ms(ours)} / ${ms(time)}`,
    );
  }
}

async function growth() {
  const runs = { 10: [], 100: [] };
  for (const megabytes of [10, 100, 10, 100, 10, 100]) {
    await inNewPage(join(folder, "races.html"), async (page) => {
      const run = await page.evaluate((size) => load(size), megabytes);
      runs[megabytes].push({ ...run, memory: await page.workers()[0].evaluate(() => engineMemory.buffer.byteLength) });
    });
  }
  const [small, big] = [10, 100].map((size) => median(runs[size].map(({ milliseconds }) => milliseconds)));
  report("timeline and validation: 100 MB over 10 MB", big / small, 12, `${ms(big)} / ${ms(small)}`);
  for (const [size, all] of Object.entries(runs)) {
    const memory = Math.max(...all.map((run) => run.memory));
    report(`engine's memory over input, ${size} MB`, memory / all[0].bytes, 4, `${Math.round(memory / 1e6)} MB`);
  }
}

/** A timer that fires late shows a task of any length, where the browser's own reports start at 50 ms. */
function watchMainThread() {
  let last = performance.now();
  globalThis.longestGap = 0;
  setInterval(() => {
    globalThis.longestGap = Math.max(longestGap, performance.now() - last);
    last = performance.now();
  }, 1);
}

async function freeze() {
  const log = join(folder, "log.jsonl");
  writeFileSync(log, logLines(50e6).join("\n"));
  const [gaps, parses] = [[], []];
  for (let round = 0; round < 3; round++) {
    await inNewPage(shipped, async (page) => {
      const isSettled = (name) =>
        document.body.textContent.includes(name) && !document.querySelector('[aria-busy="true"], progress');
      const settled = (name) => page.waitForFunction(isSettled, name, { polling: 200, timeout: 300_000 });
      await page.locator(".headline").waitFor();
      await settled("Example");
      await page.evaluate(() =>
        addEventListener("change", ({ target }) => Object.assign(globalThis, { file: target.files[0] }), true),
      );
      await page.evaluate(watchMainThread);
      await page.locator("input[type=file][multiple]").setInputFiles(log);
      await settled("judged safe");
      gaps.push(await page.evaluate(() => longestGap));
      parses.push(
        await page.evaluate(async () => {
          const lines = (await file.text()).split("\n");
          const start = performance.now();
          for (const line of lines) JSON.parse(line);
          return performance.now() - start;
        }),
      );
    });
  }
  report(
    "longest task as 50 MB load: JSON.parse of its lines",
    median(gaps) / median(parses),
    0.5,
    `${ms(median(gaps))} / ${ms(median(parses))}`,
  );
}

try {
  console.log(`Chromium ${browser.version()}. Each figure is our time over the other's.`);
  for (const name of ["format", "validate", "diff", "timeline"].filter(isWanted)) {
    for (const size of SIZES.filter((size) => name !== "diff" || size < DIFF_LIMIT))
      await runRace(name, size, `${size} MB`, size === 10);
  }
  if (isWanted("verdict") && hasWeek) {
    const real = { rules: realRules(), commands: realCommands() };
    const base = [100, 1000];
    await runRace("verdict", { ...real, sizes: [[100, 10_000], base] }, "10,000 calls", 12);
    await runRace("verdict", { ...real, sizes: [[1000, 1000], base] }, "1,000 rules", 2);
  }
  if (isWanted("start")) reportPair(`from a link to its first answer: ${RELEASE}`, await timeStart(browser), 0.65);
  if (isWanted("week") && hasWeek) reportPair(`explain --json on a real week: ${RELEASE}`, await timeWeek(), 0.5);
  if (isWanted("growth")) await growth();
  if (isWanted("freeze")) await freeze();
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
