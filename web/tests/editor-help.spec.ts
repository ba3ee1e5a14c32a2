import { openEmpty } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

/** Opens the page on one document, with the cursor at its ‸. `others` maps names to texts. */
async function openAt(page, name, marked, others = {}) {
  const app = await openEmpty(page);
  await app.openFiles({ ...others, [name]: marked.replace("‸", "") });
  await app.chooseDocument(name);
  await app.settled();
  await app.editor.press("ControlOrMeta+End");
  for (const _ of marked.split("‸")[1]) await page.keyboard.press("ArrowLeft");
  return app;
}

const options = (page) => page.getByRole("listbox", { name: "Completions" }).getByRole("option");

/** Takes the selected option. The editor ignores an Enter that comes the moment the list opens. */
async function accept(page, label) {
  await expect(page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")).toBeVisible();
  await expect(options(page).and(page.locator("[aria-selected]"))).toContainText(label);
  await page.waitForTimeout(100);
  await page.keyboard.press("Enter");
}

test("a rule is written by keyboard alone, in broken JSON and after an emoji", async ({ page }) => {
  const app = await openAt(page, "settings.json", '{"_": "😀é", "permissions": {‸}}');
  await page.keyboard.type('"den');
  await expect(page.locator(".editor-help")).toHaveText("Calls that are refused, in every mode.");
  await accept(page, "deny");
  await expect(options(page).first()).toHaveText("Bash(…)");
  await page.keyboard.type("WebFetch");
  await page.keyboard.type("(");
  await accept(page, "WebFetch(domain:…)");
  await page.keyboard.type("a.org");
  await app.expectText('{"_": "😀é", "permissions": {"deny": ["WebFetch(domain:a.org)"]}}');

  await page.keyboard.press("F1");
  await expect(page.locator(".editor-help")).toHaveText("Matches fetching from a.org, and not from its subdomains.");
  await app.expectAccessible();
  await page.keyboard.press("Escape");
  await expect(page.locator(".editor-help")).toHaveCount(0);
});

test("in YAML, each choice leads to the next", async ({ page }) => {
  const start = "tools:\n  - type: agent_toolset_20260401\n    default_config:\n      ";
  const app = await openAt(page, "a.yaml", `${start}‸`);
  await page.keyboard.type("perm");
  await accept(page, "permission_policy");
  await accept(page, "type");
  await expect(options(page)).toHaveText(["always_allow", "always_ask", "auto"]);
  await accept(page, "always_allow");
  await app.expectText(`${start}permission_policy:\n        type: always_allow`);
});

test("the pointer shows a description, which stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)> **no**";
  const list = JSON.stringify({ tools: [{ name: "find", description: markup, inputSchema: {} }] });
  const agent = '{"type": "mcp_toolset", "mcp_server_name": "crm",\n"configs": [{"name": "find"}]}‸';
  const app = await openAt(page, "agent.json", agent, { "crm.json": list });
  await app.editor.getByText('"find"').hover();
  await expect(page.locator(".editor-help")).toHaveText(markup);

  await app.editor.getByText('"find"').click();
  await page.keyboard.press("F1");
  await expect(page.locator(".editor-help.cm-tooltip")).toBeVisible();
  await expect(page.locator(".editor-help"), "the key's description replaces the pointer's").toHaveCount(1);
});

test("in a long log, help waits to be asked for", async ({ page }) => {
  const log = `${'{"type": "user.interrupt"}\n'.repeat(8000)}{"type": ‸`;
  await openAt(page, "log.jsonl", log);
  await page.keyboard.type('"user.to');
  await page.waitForTimeout(1000);
  await expect(options(page)).toHaveCount(0);
  await page.keyboard.press("Control+Space");
  await expect(options(page).first()).toHaveText("user.tool_confirmation");
});
