import { openEmpty } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

function call(id, command, verdict) {
  const nested = verdict === "deny" ? { type: verdict, reason_code: "high_risk" } : { type: verdict };
  return {
    type: "agent.tool_use",
    id: `sevt_${id}`,
    name: "bash",
    input: { command, timeout: 30 },
    evaluated_permission: verdict,
    evaluation: { type: "auto", evaluated_permission: nested },
    processed_at: new Date(id * 1000).toISOString(),
  };
}

const pretty = (value) => JSON.stringify(value, null, 2);
const numbers = (length, item) => Array.from({ length }, (_, index) => item(index));

const CALLS = {
  "denied.json": pretty(call(1, "rm -rf /workspace/reports", "deny")),
  "allowed.json": pretty(call(2, "ls -l /workspace/reports", "allow")),
};

async function openDiff(page, files) {
  const app = await openEmpty(page);
  await app.openFiles(files);
  await expect(app.documentTabs).toHaveCount(Object.keys(files).length);
  await app.chooseTool("Diff");
  await app.settled();
  return app;
}

test("two calls lead with their verdicts and inputs, and fold their ids away", async ({ page }) => {
  const app = await openDiff(page, CALLS);
  await expect(app.headline).toHaveText(
    "The first bash call was denied and the second was allowed; their inputs differ in command.",
  );
  const calls = page.locator(".diff-calls");
  await expect(calls.locator(".badge")).toHaveText(["deny", "allow"]);
  await expect(calls).toContainText("auto judged the call dangerous");
  await expect(calls.locator(".diff-value").first().locator("del")).toHaveText(["rm -rf"]);

  const rows = page.locator(".diff-rows");
  await expect(rows).not.toContainText("sevt_1");
  await expect(page.getByRole("textbox", { name: "Patch text" })).toContainText('"path": "/id"');
  await app.button("Show id and processed_at (changed)").click();
  await expect(rows).toContainText("sevt_1");

  await app.button("Swap sides").click();
  await expect(calls.locator(".badge")).toHaveText(["allow", "deny"]);
  await page.reload();
  await expect(calls.locator(".badge")).toHaveText(["allow", "deny"]);
});

test("the copied patch keeps big numbers, and text stays text", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const app = await openDiff(page, {
    "old.json": '{"n": 9007199254740992, "list": [1.0]}',
    "new.json": '{"list": ["<b>\\u202e</b>", 1], "n": 9007199254740993}',
  });
  await expect(app.headline).toHaveText("1 value changed and 1 added.");
  await expect(page.locator(".diff-added")).toContainText('"<b>\\u202e</b>"');
  await app.button("Copy patch").click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    '[\n  {"op": "replace", "path": "/n", "value": 9007199254740993},\n' +
      '  {"op": "add", "path": "/list/0", "value": "<b>\\u202e</b>"}\n]',
  );
});

test("a row leads to its place, by pointer and by keyboard", async ({ page }) => {
  const app = await openDiff(page, { "a.json": '{"x": "one", "y": 1}', "b.yaml": "x: two\ny: 22\n" });
  await page.locator(".diff-rows").getByText("one").click();
  await expect.poll(() => app.selectedText()).toBe('"one"');

  await app.button("Added: show line 1 of b.yaml").focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => app.selectedText()).toBe("22");
});

test("folds open, and a long diff says what it leaves out", async ({ page }) => {
  const app = await openDiff(page, {
    "a.json": pretty(numbers(2300, (index) => index)),
    "b.json": pretty(numbers(2300, (index) => (index < 300 ? index : -index))),
  });
  await expect(app.tool).toContainText("Not shown: 1,508 more changes.");
  await app.button("Show 200 of 294 unchanged lines").click();
  await app.button("Show 94 unchanged lines").click();
  await expect(page.locator(".diff-fold")).toHaveCount(0);
  await app.button("Show more").click();
  await expect(app.tool).toContainText(/Not shown: \d{3} more changes/);
});

test("two events are picked from a log of 100,000", async ({ page }) => {
  const log = numbers(100_000, (index) => call(index, `make job${index + 1}`, index === 70_000 ? "deny" : "allow"));
  const app = await openDiff(page, { "log.jsonl": log.map((event) => JSON.stringify(event)).join("\n") });
  await expect(app.headline).toContainText("denied and the second was allowed");

  await page.getByRole("button", { name: /^First record: #70001/ }).click();
  await expect(page.locator('.diff-record[aria-current="true"]')).toBeInViewport();
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: /^Second record/ }).click();
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.keyboard.type("job99999");
  await expect(page.getByRole("dialog")).toContainText("1 matching record");
  await page.getByRole("button", { name: /^#99999/ }).click();
  await expect(page.locator(".diff-calls ins").first()).toHaveText("job99999");
});

test("one document says what to do, and a broken side why there is no diff", async ({ page }) => {
  const app = await openDiff(page, { "a.json": '{"a": 1}' });
  await expect(app.headline).toHaveText("Add a second document to compare.");
  await app.button("Edit a copy").click();
  await expect(app.headline).toContainText("No differences");
  await app.type('{"a": 2,}');
  await expect(app.headline).toHaveText("1 value changed.");
  await expect(app.findings).toContainText("trailing comma");
  await app.type('{"a": ');
  await expect(app.headline).toContainText("cannot be read whole");
  await expect(app.button("Copy patch")).toHaveCount(0);
});

test("the sides stand abreast, and are stacked on a narrow screen", async ({ page }) => {
  await openDiff(page, CALLS);
  const lines = page.locator(".diff-changed").first().locator(".diff-line");
  const columns = () => lines.evaluateAll((sides) => new Set(sides.map((side) => side.offsetLeft)).size);
  expect(await columns()).toBe(2);
  await page.setViewportSize({ width: 380, height: 800 });
  expect(await columns()).toBe(1);
});

test("a difference that spans lines is marked without the indentation", async ({ page }) => {
  const app = await openEmpty(page);
  await app.chooseExample("Why was this call denied?");
  const marks = page.locator(".diff-calls .diff-pair").last().locator("ins");
  await expect(marks.last()).toContainText("high_risk");
  expect((await marks.allTextContents()).filter((text) => /^\s|\n/.test(text))).toEqual([]);
});
