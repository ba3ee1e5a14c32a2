import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { buildPage } from "../scripts/bundle.mjs";
import { coldTest, expect, pageFile } from "./support/index.ts";
import { serve } from "./support/site.ts";
import { breakWorker, operations, spyOnWorkers } from "./support/workers.ts";

const test = coldTest.extend({
  /** A page with the engine client alone, built just as the real one is. */
  bare: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const [, engine] = readFileSync(pageFile, "utf8").match(/<script id="permlens-engine"[^>]*>([\w+/=]+)</);
      const html = await buildPage("tests/support/engine-page.ts", engine);
      const site = await serve(html);
      await use({ html, url: site.url });
      site.close();
    },
    { scope: "worker", timeout: 120_000 },
  ],
});

const compact = (page, text) => page.evaluate((text) => compact(text), text);
const programs = (page) => page.evaluate(() => traffic.programs);
const engineAnswers = (page) => expect.poll(() => page.evaluate(() => traffic.results)).toBeGreaterThan(0);

test.beforeEach(({ page }) => spyOnWorkers(page));

test.describe("the built page", () => {
  test("works from a file", async ({ page }) => {
    await page.goto(pageFile.href);
    await engineAnswers(page);
    await expect(page.locator(".cm-content").first()).toBeVisible();
  });

  test("can be edited before the engine is ready", async ({ page }) => {
    await page.addInitScript(() => {
      Worker.prototype.postMessage = () => {};
    });
    await page.goto("/");
    const editor = page.locator(".cm-content[contenteditable=true]").first();
    await editor.fill('{"typed": "early"}');
    await expect(editor).toContainText("early");
    expect(await page.evaluate(() => traffic.results)).toBe(0);
  });

  test("may not connect, nor may its worker", async ({ page, site, problems, requests }) => {
    await page.goto("/");
    await engineAnswers(page);
    const tryToConnect = async (url) => {
      const failed = (target) => new Promise((resolve) => target.addEventListener("error", resolve));
      await failed(new WebSocket(`${url.replace("http", "ws")}socket`));
      await failed(new EventSource(`${url}events`));
      if (self.document) await failed(Object.assign(new Image(), { src: `${url}image` }));
      return fetch(`${url}fetch`, { mode: "no-cors" }).then(
        () => "connected",
        () => "refused",
      );
    };
    site.hits.length = 0;
    expect(await page.evaluate(tryToConnect, site.url)).toBe("refused");
    expect(await page.workers()[0].evaluate(tryToConnect, site.url)).toBe("refused");
    expect(site.hits).toEqual([]);

    await page.close();
    expect(problems.splice(0).join()).toContain("Content Security Policy");
    requests.length = 0; // The browser lists blocked attempts too.
  });
});

test.describe("the engine client", () => {
  test.beforeEach(async ({ page, bare }) => {
    await page.clock.install();
    await page.goto(bare.url);
    expect(await compact(page, "[ 1 ]")).toBe("[1]");
  });

  /** Starts a call that the test can abort, and waits until the worker has it. */
  async function startJob(page) {
    await page.evaluate(() => {
      window.controller = new AbortController();
      window.job = compact("[ 1 ]", controller.signal);
    });
    await expect.poll(() => operations(page)).toEqual(["put", "format", "format"]);
  }

  test("sends a text once, and drops the stale ones", async ({ page }) => {
    for (let n = 2; n <= 40; n++) {
      expect(await compact(page, `[ ${n} ]`)).toBe(`[${n}]`);
      expect(await compact(page, "[ 1 ]")).toBe("[1]");
    }
    const sent = await page.evaluate(() => traffic.requests);
    expect(sent.filter((request) => request.operation === "put")).toHaveLength(40);
    expect(sent.flatMap((request) => request.params.refs ?? [])).toHaveLength(40 - 17);
    expect(await compact(page, "[ 2 ]")).toBe("[2]");
  });

  test("leaves the reading of a Blob to the worker", async ({ page }) => {
    const utf16 = [...Buffer.from('\ufeff{ "é": "😀" }', "utf16le")];
    const output = await page.evaluate((bytes) => {
      for (const method of ["arrayBuffer", "bytes", "stream", "text"]) delete Blob.prototype[method];
      return compact(new Blob([new Uint8Array(bytes)]));
    }, utf16);
    expect(output).toBe('{"é":"😀"}');
  });

  test("names a file that has gone from the disk", async ({ page }, testInfo) => {
    const path = testInfo.outputPath("a.json");
    writeFileSync(path, "[]");
    await page.evaluate(() => document.body.append(Object.assign(document.createElement("input"), { type: "file" })));
    await page.locator("input").setInputFiles(path);
    rmSync(path);
    expect(await page.locator("input").evaluate((input) => compact(input.files[0]))).toContain("cannot read a.json");
    expect(await compact(page, "[ 2 ]")).toBe("[2]");
  });

  test("keeps its worker when the engine refuses a request", async ({ page }) => {
    await expect(page.evaluate(() => engine.call("juggle", { documents: [] }, {}))).rejects.toThrow("juggle");
    expect(await compact(page, "[ 2 ]")).toBe("[2]");
    expect(await programs(page)).toEqual(["String"]);
  });

  test("never runs a call that was aborted while it waited", async ({ page }) => {
    const outputs = await page.evaluate(() => {
      const controller = new AbortController();
      const calls = [compact("[ 1 ]"), compact("[ 2 ]", controller.signal), compact("[ 3 ]", AbortSignal.abort())];
      controller.abort();
      return Promise.all([...calls, compact("[ 1 ]")]);
    });
    expect(outputs).toEqual(["[1]", expect.stringMatching(/^AbortError/), expect.stringMatching(/^AbortError/), "[1]"]);
    expect(await operations(page)).toEqual(["put", "format", "format", "format"]);
  });

  test("keeps its worker when an aborted call ends soon", async ({ page }) => {
    await breakWorker(page, "dawdle");
    await startJob(page);
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 10_000));
    await page.evaluate(() => controller.abort());
    expect(await page.evaluate(() => job)).toMatch(/^AbortError/);
    await page.workers()[0].evaluate(() => resume());
    expect(await compact(page, "[ 2 ]")).toBe("[2]");
    await page.clock.fastForward("10:00");
    expect(await compact(page, "[ 3 ]")).toBe("[3]");
    expect(await programs(page)).toEqual(["String"]);
  });

  test("replaces a worker that goes on with an aborted call", async ({ page }) => {
    await breakWorker(page, "hang");
    await startJob(page);
    await page.evaluate(() => controller.abort());
    expect(await page.evaluate(() => job)).toMatch(/^AbortError/);
    expect(await compact(page, "[ 1 ]")).toBe("[1]");
    expect(await programs(page)).toEqual(["String", "Module"]);
  });

  for (const fault of ["hang", "die"]) {
    test(`replaces a worker that stays silent: ${fault}`, async ({ page }) => {
      await breakWorker(page, fault);
      await startJob(page);
      await page.clock.fastForward(30_000);
      expect(await page.evaluate(() => job)).toContain("no answer in 30 seconds");
      expect(await compact(page, "[ 1 ]")).toBe("[1]");
      expect(await programs(page)).toEqual(["String", "Module"]);
    });
  }

  for (const [fault, message] of [
    ["throw", "The engine crashed"],
    ["exit", "The engine crashed"],
    ["fatal", "Something went wrong."],
  ]) {
    test(`replaces a worker that fails, and goes on with the queue: ${fault}`, async ({ page }) => {
      await breakWorker(page, fault);
      const outputs = await page.evaluate(() => Promise.all([compact("[ 1 ]"), compact("[ 1 ]")]));
      expect(outputs).toEqual([expect.stringContaining(message), "[1]"]);
      expect(await programs(page)).toEqual(["String", "Module"]);
    });
  }
});

test.describe("starting the engine", () => {
  test("is repeated after a crash from a file too", async ({ page, bare }, testInfo) => {
    const path = testInfo.outputPath("index.html");
    writeFileSync(path, bare.html);
    await page.goto(pathToFileURL(path).href);
    expect(await compact(page, "[ 1 ]")).toBe("[1]");
    await breakWorker(page, "fatal");
    expect(await compact(page, "[ 1 ]")).toContain("Something went wrong.");
    expect(await compact(page, "[ 1 ]")).toBe("[1]");
  });

  test("fails with a clear message without workers", async ({ page, bare }) => {
    await page.addInitScript(() => delete window.Worker);
    await page.goto(bare.url);
    expect(await compact(page, "[]")).toMatch(/could not start.*allows WebAssembly and workers/);
  });

  test("fails with a clear message without WebAssembly", async ({ page, bare }) => {
    await page.addInitScript(() => {
      const createURL = URL.createObjectURL;
      URL.createObjectURL = (script) =>
        createURL(new Blob(["delete self.WebAssembly;", script], { type: script.type }));
    });
    await page.goto(bare.url);
    expect(await compact(page, "[]")).toContain("could not start (WebAssembly is turned off)");
  });

  test("fails with a clear message if the page was cut short", async ({ page, bare }, testInfo) => {
    const path = testInfo.outputPath("index.html");
    writeFileSync(path, bare.html.slice(0, -100_000));
    await page.goto(pathToFileURL(path).href);
    expect(await compact(page, "[]")).toMatch(/could not start.*whole of its file/);
  });
});
