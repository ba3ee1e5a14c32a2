import { openApp, openEmpty } from "./support/app.ts";
import { expect, test } from "./support/index.ts";
import { SessionLog } from "./support/session-log.ts";
import { operations, spyOnMemory, spyOnWorkers } from "./support/workers.ts";

function bigLog(calls = 3000) {
  const log = new SessionLog();
  for (let i = 0; i < calls; i++) log.call("bash", { command: `echo ${i} ${"x".repeat(600)}` });
  log.call("bash", { command: "rm -rf build" }, "ask");
  return log.lines.join("\n");
}

/** Makes the worker stand still after its second report of progress, as it would seem to on a far longer file. */
function stallWorker(page) {
  return page.workers()[0].evaluate(() => {
    const report = permlensProgress;
    self.permlensProgress = (progress) => {
      do report(progress);
      while (progress.done > 1e6);
    };
  });
}

test("long work shows its progress, can be cancelled, and tried again", async ({ page }) => {
  const app = await openApp(page);
  await stallWorker(page);
  await app.openFiles({ "big.jsonl": bigLog() });

  const bar = page.getByRole("progressbar", { name: "Reading big.jsonl…" });
  await expect.poll(() => bar.evaluate(({ value }) => value)).toBeGreaterThan(1e6);
  await expect(bar).toHaveAttribute("max", String(bigLog().length));
  await app.expectAccessible();

  await app.button("Cancel").click();
  await expect(app.tool).toContainText("The work was cancelled.");
  await expect(app.tool).toBeFocused();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(app.documentNames).toHaveText(["big.jsonl"]);

  await app.button("Try again").click();
  await expect(app.headline).toContainText("bash needs a");
  await expect(page.locator(".big-line").first()).toContainText("agent.tool_use");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("a big log shows its timeline before it is validated", async ({ page }) => {
  await spyOnWorkers(page);
  const app = await openApp(page);
  const before = (await operations(page)).length;
  await app.openFiles({ "big.jsonl": bigLog() });

  const since = async () => (await operations(page)).slice(before);
  await expect.poll(since).toContain("check");
  const asked = await since();
  expect(asked.slice(0, asked.indexOf("check"))).toContain("timeline.overview");
});

test("a removed log leaves its memory to the next, and can be brought back", async ({ page }) => {
  await spyOnMemory(page);
  const app = await openApp(page);
  const log = bigLog(15_000);
  const memory = [];
  for (const name of ["a.jsonl", "b.jsonl", "c.jsonl"]) {
    await app.openFiles({ [name]: log });
    await expect(app.headline).toContainText("bash needs a");
    await expect(page.locator('[aria-busy="true"], progress')).toHaveCount(0);
    memory.push(await page.workers()[0].evaluate(() => engineMemory.buffer.byteLength));
    await app.button("Remove document").click();
    await expect(app.tool).not.toContainText("bash needs a");
  }
  expect(memory[2] - memory[0]).toBeLessThan(2 * log.length);

  await app.button("Undo").click();
  await expect(app.headline).toContainText("bash needs a");
});

test("a verdict that is slow to be replaced fades", async ({ page }) => {
  const app = await openEmpty(page);
  await app.chooseExample("Which rule fired?");
  const call = page.getByRole("textbox", { name: "Try a call" });
  await call.fill("cat .env");
  await expect(app.headline).toContainText("It is denied");
  await page.workers()[0].evaluate(() => {
    self.onmessage = () => {};
  });
  await call.fill("cat README.md");
  await expect(page.locator(".explain-answer")).toHaveCSS("opacity", "0.45");
});
