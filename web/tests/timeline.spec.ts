import { openEmpty } from "./support/app.ts";
import { expect, test } from "./support/index.ts";
import { longLog, releaseLog, SessionLog } from "./support/session-log.ts";
import { shareFrom } from "./support/share.ts";

function partsOf(page) {
  const root = page.getByRole("region", { name: "Timeline" });
  const list = root.getByRole("listbox", { name: "Calls" });
  return {
    root,
    list,
    rows: list.getByRole("option"),
    selected: list.getByRole("option", { selected: true }),
    row: (text) => list.getByRole("option").filter({ hasText: text }),
    button: (name) => root.getByRole("button", { name, exact: true }),
    search: root.getByRole("searchbox", { name: "Search calls" }),
    strip: root.getByRole("slider"),
    matched: root.locator(".timeline-matched"),
    story: root.getByRole("region", { name: "Selected call" }),
    comparison: root.getByRole("region", { name: "Comparison" }),
  };
}

async function openLog(page, log, others = {}) {
  const app = await openEmpty(page);
  await app.openFiles({ "log.jsonl": log.text(), ...others });
  await expect(app.documentNames.filter({ hasText: "log.jsonl" })).toBeVisible();
  await app.chooseTool("Explain");
  const parts = partsOf(page);
  await expect(parts.rows.first()).toBeVisible({ timeout: 60_000 });
  return { app, ...parts };
}

test("from a denied call to its comparison with an allowed one", async ({ page, freshPage }) => {
  const { app, selected, story, comparison, button, row } = await openLog(page, releaseLog());
  await expect(selected).toContainText("git push --force origin main");
  await expect(row("npm publish")).toContainText(/waited 1 min 3\d s/);
  await expect(story.getByRole("heading").first()).toContainText("deny");
  await expect(story.getByRole("heading").first()).toBeInViewport();
  await story.locator(".reason").first().click();
  await expect.poll(() => app.selectedText()).not.toBe("");

  await button("Compare with the most similar allowed call").click();
  const headline = "The first bash call was allowed and the second was denied; their inputs differ in command.";
  await expect(comparison.getByRole("heading").first()).toHaveText(headline);
  await expect(comparison).toBeFocused();
  await expect(comparison.locator("ins").first()).toContainText("--force");
  await expect(comparison.locator(".timeline-before")).toHaveText([
    /Publish the changelog branch\./,
    /Now make main match it\./,
    /git status/,
    /git log --oneline/,
  ]);

  const colleague = await freshPage(await app.shareLink());
  await expect(partsOf(colleague).comparison.getByRole("heading").first()).toHaveText(headline);

  await button("Open the full diff").click();
  await expect(app.headline).toHaveText(headline);
});

test("a story does not repeat the session's headline", async ({ page }) => {
  const log = new SessionLog();
  log.call("bash", { command: "ls" });
  log.call("bash", { command: "rm -rf /" }, "deny");
  const { app, story, rows } = await openLog(page, log);
  const heading = story.getByRole("heading").first();
  await expect(app.headline).toContainText("bash was denied");
  await expect(heading).toHaveText("denyThis call in detail");
  await rows.first().click();
  await expect(heading).toContainText("bash was allowed");
});

test("after a search, the story and a link use no hidden call", async ({ page, freshPage }) => {
  const { app, search, story, selected } = await openLog(page, releaseLog());
  await expect(story).toContainText("--force");
  await search.fill("no such thing");
  await expect(story).toBeHidden();
  await search.fill("status");
  await expect(selected).toContainText("git status");
  await expect(story).toContainText("git status");
  const colleague = await freshPage(await app.shareLink());
  await expect(partsOf(colleague).story).toContainText("git status");
});

test("a log that is cut after a search holds the call on show, and not the one selected before", async ({ page }) => {
  const { app, search, story } = await openLog(page, releaseLog());
  await expect(story).toContainText("--force");
  await search.fill("npm publish");
  await expect(story).toContainText("npm publish");
  const share = await shareFrom(app);
  await share.tick("Share only the selected calls");
  await expect(share.headline).toContainText("Kept");
  await app.settled();
  await expect(share.text).toContainText("npm publish");
  await expect(share.text).not.toContainText("--force");
});

test("a cut log keeps the compared pair", async ({ page, freshPage }) => {
  const { app, button, comparison } = await openLog(page, releaseLog());
  await button("Compare with the most similar allowed call").click();
  const headline = "The first bash call was allowed and the second was denied; their inputs differ in command.";
  await expect(comparison.getByRole("heading").first()).toHaveText(headline);
  const share = await shareFrom(app);
  await share.tick("Share only the selected calls");
  await expect(share.headline).toContainText("Kept");
  const colleague = await freshPage(await share.makeLink());
  await expect(partsOf(colleague).comparison.getByRole("heading").first()).toHaveText(headline);
});

test("counts, the search and the strip filter the calls", async ({ page }) => {
  const { app, root, rows, button, search, strip, matched } = await openLog(page, releaseLog());
  await button("deny 1").click();
  await expect(rows).toHaveText([/--force/]);
  await button("Remove the filter Verdict: deny").click();
  await expect(matched).toHaveText("8 calls");

  await button("Counts").click();
  await button("bash, allow: 3").click();
  await expect(rows).toHaveText([/git status/, /git push origin/, /git log/]);
  await search.fill("PUSH");
  await expect(rows).toHaveText([/git push origin/]);
  await search.fill("no such thing");
  await expect(root).toContainText("No call matches.");
  await button("Show all").click();
  await expect(matched).toHaveText("8 calls");

  const { x, y, width } = await strip.boundingBox();
  await page.mouse.move(x + width / 2, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width + 5, y + 10);
  await page.mouse.up();
  await expect(rows).toHaveText([/grep/, /git log/, /--force/, /README/]);

  await app.chooseExample("Why was this call denied?");
  await expect(matched).toHaveText(/^\d+ calls$/);
});

test("the keyboard alone moves, filters and compares", async ({ page }) => {
  const { list, rows, selected, story, comparison, button, search, strip } = await openLog(page, releaseLog());
  await search.press("ArrowDown");
  await expect(list).toBeFocused();
  await page.keyboard.press("Home");
  await expect(story).toContainText("/repo/CHANGELOG.md");
  await page.keyboard.press("ArrowDown");
  await expect(story).toContainText("git status");
  await expect(list).toHaveAttribute("aria-activedescendant", await selected.getAttribute("id"));

  await button("Compare with another call…").press("Enter");
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(comparison).toContainText("The bash call was allowed and the read call was allowed");
  await button("Back to the call").press("Enter");
  await expect(list).toBeFocused();
  await expect(selected).toHaveText([/git status/]);

  await strip.press("Home");
  await expect(rows).toHaveText([/CHANGELOG/]);
  await strip.press("Shift+ArrowRight");
  await expect(rows).toHaveText([/CHANGELOG/, /git status/]);
  await strip.press("Escape");
  await expect(rows).toHaveCount(8);
});

test("a policy that disagrees with the log is marked", async ({ page }) => {
  const configs = [{ name: "grep", permission_policy: { type: "always_ask" } }];
  const tools = [{ type: "agent_toolset_20260401", default_config: { permission_policy: { type: "auto" } }, configs }];
  const agent = JSON.stringify({ name: "Release", model: "claude-sonnet-4-5", tools });
  const { rows, story, button } = await openLog(page, releaseLog(), { "release.json": agent });
  await button("policy disagrees 1").click();
  await expect(rows).toHaveText([/grep.*policy disagrees/]);
  await rows.click();
  await expect(story).toContainText("disagrees with the log");
  await expect(story.locator(".decision .badge").first()).toHaveText("ask");
});

test("a selected call that leaves the log gives way to the last denied one", async ({ page }) => {
  const log = releaseLog();
  const { app, row, story } = await openLog(page, log);
  await row("README").click();
  await expect(story).toContainText("README");
  await app.type(log.lines.slice(0, -2).join("\n"));
  await expect(story).toContainText("--force");
});

test("a log's text stays text, and fits 380 px", async ({ page }) => {
  await page.setViewportSize({ width: 380, height: 800 });
  const log = new SessionLog();
  log.call("bash", { command: "echo hi" });
  log.call("bash", { command: `<img src=x> \u202e${"x".repeat(5000)}` }, "deny");
  const { app, selected, list, button, comparison } = await openLog(page, log);
  await expect(selected).toContainText("<img src=x> \\u202e");
  await button("Counts").click();
  await button("Compare with the most similar allowed call").click();
  await expect(comparison).toContainText("echo hi");
  for (const box of [app.tool.first(), list]) {
    expect(await box.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  }
});

test("a log of 100,000 events scrolls and filters", async ({ page }) => {
  test.slow();
  const { list, rows, row, button, search, matched, story } = await openLog(page, longLog());
  await expect(matched).toHaveText("50,000 calls");
  await expect(rows.first()).toContainText("upload /data/part-49999.csv");

  await list.scrollIntoViewIfNeeded();
  await list.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await expect(row("part-25001.csv")).toBeInViewport();
  await expect(row("upload")).toBeInViewport();
  expect(await rows.count()).toBeLessThan(40);
  await list.press("End");
  await expect(story.getByRole("heading").first()).toBeInViewport();
  await expect(row("part-49998.csv")).toBeInViewport();
  await expect(story).toContainText("part-49998.csv");

  await button("deny 50").click();
  await expect(matched).toHaveText("50 of 50,000 calls");
  await expect(row("rm -rf /data/part-49500")).toBeInViewport();
  await search.fill("part-31");
  await expect(rows).toHaveText([/part-31500/]);
  await button("Show all").click();
  await search.fill("part-4321.");
  await expect(rows).toHaveText([/read \/data\/part-4321\.csv/]);
});

test("a call from before the capture goes by its id", async ({ page }) => {
  const log = releaseLog();
  log.add("session.status_idle", { stop_reason: { type: "requires_action", event_ids: ["sevt_earlier"] } });
  const { row, story } = await openLog(page, log);
  await row("sevt_earlier").click();
  await expect(story.locator(".timeline-input b")).toHaveText("sevt_earlier");
});

test("filters outlast a look at another tool, and end with their case", async ({ page }) => {
  const { app, search, rows } = await openLog(page, releaseLog());
  await search.fill("push");
  await expect(rows).toHaveCount(2);
  await app.chooseTool("Format");
  await app.chooseTool("Explain");
  await expect(search).toHaveValue("push");
  await expect(rows).toHaveCount(2);
  await app.chooseExample("Why is this session stuck?");
  await expect(search).toHaveValue("");
});

test("at 380 px a row shows who answered and the wait", async ({ page }) => {
  await page.setViewportSize({ width: 380, height: 800 });
  const { row } = await openLog(page, releaseLog());
  const facts = row("npm publish").getByText(/waited 1 min/);
  const isWhole = (it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight;
  await expect.poll(() => facts.evaluate(isWhole)).toBe(true);
});
