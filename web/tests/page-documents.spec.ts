import { openApp, openEmpty } from "./support/app.ts";
import { coldTest, expect, test } from "./support/index.ts";

const SETTINGS = '{"permissions": {"deny": ["Read(./.env)"]}}';
const AGENT_YAML = "name: Helper\nmodel: claude-sonnet-4-5\ntools:\n  - type: agent_toolset_20260401";

test("a paste replaces an untouched example, and later ones add to it", async ({ page }) => {
  const app = await openApp(page);
  await expect(app.documentNames).toHaveText(["session.jsonl", "agent.json"]);
  await app.pasteInEditor(SETTINGS);
  await expect(app.documentNames).toHaveText(["settings.json"]);
  await app.expectText(SETTINGS);
  await app.settled();
  await expect(app.tool).toHaveAccessibleName("Audit");

  await app.paste(SETTINGS);
  await expect(app.documentNames).toHaveText(["settings.json", "settings-2.json"]);
  await expect(page.getByRole("button", { name: "Earlier work" })).toHaveCount(0);
});

test("text dropped on an untouched example replaces it", async ({ page }) => {
  const app = await openApp(page);
  const dataTransfer = await page.evaluateHandle(() => new DataTransfer());
  await dataTransfer.evaluate((data, text) => data.setData("text/plain", text), SETTINGS);
  await app.editor.dispatchEvent("drop", { dataTransfer });
  await expect(app.documentNames).toHaveText(["settings.json"]);
});

test("the paste shortcut works with the focus on a button", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-write"]);
  const app = await openApp(page);
  await page.evaluate((text) => navigator.clipboard.writeText(text), SETTINGS);
  await app.chooseTool("Format");
  await page.keyboard.press("ControlOrMeta+v");
  await app.expectText(SETTINGS);
  await expect(app.tool).toHaveAccessibleName("Format");
});

test("a word pasted into an example is an edit", async ({ page }) => {
  const app = await openApp(page);
  await app.pasteInEditor("word");
  await expect(app.editor).toContainText("word{");
  await expect(app.documentNames).toHaveText(["session.jsonl", "agent.json"]);
});

test("an automatic name follows the content, and a given one stays", async ({ page }) => {
  const app = await openEmpty(page);
  await app.paste(AGENT_YAML);
  await expect(app.documentNames).toHaveText(["agent.yaml"]);
  await app.type(SETTINGS);
  await expect(app.documentNames).toHaveText(["settings.json"]);
  await app.type("[1, 2]");
  await expect(app.kind.locator(":checked")).toHaveText("JSON (detected)");

  await app.rename("mine.json");
  await app.type(SETTINGS);
  await expect(page.getByRole("combobox", { name: "Scope" })).toBeVisible();
  await expect(app.documentNames).toHaveText(["mine.json"]);
});

test("an empty file is an error, and an empty new tab is not", async ({ page }) => {
  const app = await openEmpty(page);
  await app.openFiles({ "empty.json": "" });
  await expect(app.findings).toHaveCount(1);
  await app.button("New document").click();
  await app.settled();
  await expect(app.documentNames).toHaveText(["empty.json", "untitled"]);
  await expect(app.findings).toHaveCount(1);
  await expect(page.locator(".cm-lint-marker")).toHaveCount(0);
});

test("the kind can be overridden and handed back", async ({ page }) => {
  const app = await openEmpty(page);
  await app.paste('{"a": 1}\n{"a": 2}', "two");
  await app.kind.selectOption("json");
  await expect(app.findings).toHaveCount(1);
  await app.kind.selectOption("");
  await expect(app.findings).toHaveCount(0);
});

test("files are dropped or opened, whatever their BOM and line breaks", async ({ page }) => {
  const app = await openEmpty(page);
  await app.drop({ "a.json": "[1]", "b.json": "[2]" });
  await expect(app.documentNames).toHaveText(["a.json", "b.json"]);
  await app.expectText("[2]");

  await app.chooseTool("Check");
  await app.openFiles({ "a.json": Buffer.from('\ufeff[\r\n  "é",\r\n]', "utf16le") });
  await expect(app.documentNames).toHaveText(["a.json", "b.json", "a-2.json"]);
  await app.findings.getByRole("button").last().click();
  await app.expectText('[\n  "é"\n]');
});

test("each document has its own undo history, and a removal can be undone", async ({ page }) => {
  const app = await openEmpty(page);
  await app.openFiles({ "a.json": "[1]", "b.json": "[2]" });
  await app.expectText("[2]");
  await app.type("[20]");
  await app.chooseDocument("a.json");
  await app.type("[10]");

  await app.chooseDocument("b.json");
  await app.button("Remove document").click();
  await expect(app.documentNames).toHaveText(["a.json"]);
  await app.button("Undo").click();
  await app.editor.press("ControlOrMeta+z");
  await app.expectText("[2]");
  await app.chooseDocument("a.json");
  await app.expectText("[10]");
});

test("invisible characters are spelt out, and markup stays text", async ({ page }) => {
  const app = await openEmpty(page);
  await app.paste('{"<b>`\u202e": 1, "<b>`\u202e": "a\u200bb"}', "<i>\u202e.json");
  await expect(app.editor.locator(".hidden-character")).toHaveText(["\\u202e", "\\u202e", "\\u200b"]);
  await expect(app.documentNames).toHaveText(["<i>\\u202e.json"]);
  await expect(app.findings.locator(".message code").first()).toHaveText("<b>`\\u202e");
  await expect(page.locator("#app b, #app i")).toHaveCount(0);
});

test("a big document is read-only, shows a finding's line, and is not kept", async ({ page }) => {
  const lines = Array.from({ length: 60_000 }, (_, index) => `{"line": ${index + 1}, "padding": "${"x".repeat(20)}"}`);
  lines[49_999] = '{"line": 50000,}';
  const app = await openEmpty(page);
  await app.paste("[1]", "small.json");
  await app.openFiles({ "big.jsonl": lines.join("\n") });
  await expect(page.getByText("in 60,000 lines")).toContainText("read-only");
  await expect(app.editor).toHaveCount(0);

  await app.findings.click();
  const marked = page.locator('.big-line[aria-current="true"]');
  await expect(marked).toContainText('{"line": 50000,}');
  await expect(marked).toBeInViewport();

  await page.reload();
  await expect(app.notice).toContainText("big.jsonl");
  await expect(app.documentNames).toHaveText(["small.json"]);
});

test("a place far along a line of a big document is marked and brought into view", async ({ page }) => {
  const line = (end) => `{"padding": "😀${"x".repeat(600)}", "n": 1${end}}\n`;
  const app = await openEmpty(page);
  await app.openFiles({ "wide.jsonl": line("").repeat(4000) + line(",") + line("") });
  await expect(app.headline).toHaveText("wide.jsonl has 1 error.");
  await app.findings.click();
  await expect(page.locator(".big-line mark")).toHaveText(",");
  await expect(page.locator(".big-line mark")).toBeInViewport();
  await expect(page.locator('.big-line[aria-current="true"] .big-number')).toBeInViewport();
});

test("the last of a million lines can be reached", async ({ page }) => {
  const app = await openEmpty(page);
  await app.openFiles({ "long.json": `[\n${"1,\n".repeat(1_000_000)}True]` });
  await expect(app.headline).toHaveText("long.json has 1 error.");
  await app.findings.click();
  const marked = page.locator('.big-line[aria-current="true"]');
  await expect(marked).toContainText("True]");
  await expect(marked).toBeInViewport();
});

test("a big paste is held like a big file, and can be formatted", async ({ page }) => {
  const app = await openApp(page);
  await app.pasteInEditor(JSON.stringify(Array(25_000).fill({ text: "x".repeat(90) })));
  await expect(page.getByText("in 1 line")).toBeVisible();
  await app.chooseTool("Format");
  await expect(app.tool).toContainText("The preview shows the first 200 kB");
  await app.button("Apply").click();
  await expect(page.getByText("in 75,003 lines")).toBeVisible();
  await app.button("Undo").click();
  await expect(page.getByText("in 1 line")).toBeVisible();
});

test("a file past the limit is refused, and nothing changes", async ({ page }) => {
  const app = await openApp(page);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const part = new Blob([new Uint8Array(1e6)]);
    dataTransfer.items.add(new File(Array(900).fill(part), "huge.jsonl"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(app.notice).toContainText("huge.jsonl is 900 MB");
  await expect(app.documentNames).toHaveText(["session.jsonl", "agent.json"]);
});

coldTest("the example's answer does not stand in for that of the text which replaced it", async ({ page }) => {
  await page.clock.install();
  const app = await openApp(page);
  await app.chooseTool("Check");
  await expect(app.headline).toContainText("No errors");
  // With the clock stopped, the page never gets round to asking the engine.
  await page.clock.pauseAt(Date.now() + 5000);
  await app.paste("[1,]");
  await app.expectText("[1,]");
  await expect(app.tool).not.toContainText("No errors");
  await page.clock.resume();
  await expect(app.headline).toContainText("has 1 error");
});
