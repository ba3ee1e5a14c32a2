import { readFileSync } from "node:fs";
import { openApp, openEmpty } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

async function downloaded(page, button) {
  const download = page.waitForEvent("download");
  await button.click();
  return readFileSync(await (await download).path(), "utf8");
}

test("a finding selects its place, counting code points, and its fix can be undone", async ({ page }) => {
  const app = await openEmpty(page);
  await app.paste('["😀😀", 1,]');
  await expect(app.findings).toContainText("trailing comma");
  await app.findings.locator(".message").first().click();
  await expect.poll(() => app.selectedText()).toBe(",");

  await app.findings.getByRole("button").last().click();
  await app.expectText('["😀😀", 1]');
  await expect(app.findings).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+z");
  await app.expectText('["😀😀", 1,]');
});

test("repeated findings are listed once, and are fixed and undone in one step", async ({ page }) => {
  const text = `[\n${"  // one\n  // two\n  1, /* a */ /* b */\n".repeat(3)}  2,\n]`;
  const app = await openEmpty(page);
  await app.paste(text);
  await expect(app.findings).toHaveText([/no comments.*11 more places/, /trailing comma/]);
  await app.expectAccessible();
  await app.button("Show more").click();
  await app.button("10:14").click();
  await expect.poll(() => app.selectedText()).toBe("/* b */");

  await app.button("Fix all 12").click();
  await expect(app.findings).toHaveText([/trailing comma/]);
  await expect(app.editor).toHaveText(/^\[\s*1,\s*1,\s*1,\s*2,\s*\]$/);
  await page.keyboard.press("ControlOrMeta+z");
  await app.expectText(text);
});

test("an empty document for a schema asks for one", async ({ page }) => {
  const app = await openApp(page);
  await app.chooseTool("Schema");
  await app.button("Paste a schema").click();
  await expect(app.editor).toContainText("Paste a JSON Schema.");
});

test("a finding is marked in the editor, with its message and fix on hover", async ({ page }) => {
  const app = await openEmpty(page);
  await app.chooseExample("Why does my settings file not load?");
  await expect(page.locator(".cm-lint-marker-error")).toHaveCount(1);
  await page.locator(".cm-lintRange-error").hover();
  const tooltip = page.locator(".cm-tooltip-lint");
  await expect(tooltip).toContainText("trailing comma");
  await tooltip.getByRole("button").click();
  await expect(page.locator(".cm-lint-marker-error")).toHaveCount(0);
});

test("Format previews, copies, downloads, applies and undoes", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const original = '{"b":9007199254740993,"a":1}';
  const formatted = '{\n    "a": 1,\n    "b": 9007199254740993\n}\n';
  const app = await openEmpty(page);
  await app.paste(original, "numbers.json");
  await app.chooseTool("Format");
  await page.getByLabel("Indent").selectOption("4 spaces");
  await page.getByLabel("Sort keys").check();
  await expect(page.getByRole("textbox", { name: "Formatted text" })).toContainText(/"a".*"b"/);
  await app.expectText(original);
  expect(await downloaded(page, app.button("Download"))).toBe(formatted);

  // As on plain http, where there is no clipboard API.
  await page.evaluate(() => Object.defineProperty(navigator.clipboard, "writeText", { value: undefined }));
  await app.button("Copy").click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(formatted);

  await app.button("Apply").click();
  await app.expectText(formatted);
  await app.editor.press("ControlOrMeta+z");
  await app.expectText(original);
});

test("Format leaves invalid text alone", async ({ page }) => {
  const app = await openEmpty(page);
  await app.paste('{"a": True}');
  await app.chooseTool("Format");
  await expect(app.findings).toContainText("True");
  await expect(app.button("Apply")).toHaveCount(0);
});

test("a pasted schema is chosen by itself, once, and is followed through a rename", async ({ page }) => {
  const app = await openEmpty(page);
  await app.paste('{"amount": "12"}', "order.json");
  await app.chooseTool("Schema");
  await app.button("Paste a schema").click();
  await expect(app.editor).toBeFocused();
  await app.pasteInEditor('{"properties": {"amount": {"type": "number"}}}');
  await expect(app.findings).toContainText("amount");

  await app.rename("mine.json");
  const chooser = page.getByLabel("Validate against");
  await expect(chooser).toHaveValue("mine.json");

  // Of several schemas, none is data for another.
  const schema = '{"type": "object", "required": ["amount"]}';
  await app.openFiles({ "second.json": schema, "third.json": schema });
  await expect(chooser).toHaveValue("third.json");
  await expect(app.headline).toHaveText("No errors or warnings in 4 documents.");
  await chooser.selectOption("");
  await expect(app.findings).toHaveCount(0);
  await page.reload();
  await app.settled();
  await expect(chooser).toHaveValue("");
});

test("a built-in schema can be read and downloaded", async ({ page }) => {
  const app = await openEmpty(page);
  await app.chooseExample("Is this event well formed?");
  await app.chooseTool("Schema");
  await expect(app.findings).toHaveCount(1);
  await page.getByTitle("Read this built-in schema").click();
  await expect(page.getByRole("textbox", { name: "Schema text" })).toContainText("$schema");
  expect(JSON.parse(await downloaded(page, app.button("Download")))).toHaveProperty("$schema");
  await page.keyboard.press("Escape");
  await expect(page.getByTitle("Read this built-in schema")).toBeFocused();
});

test("an error is listed above a hint that comes before it in the text", async ({ page }) => {
  const app = await openEmpty(page);
  await app.chooseExample("Why does my settings file not load?");
  await expect(app.findings).toHaveText([/^errorline 9/, /^hintline 8/]);
});
