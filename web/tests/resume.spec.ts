import { openExplain } from "./support/app.ts";
import { expect, sharedFile, test } from "./support/index.ts";

const showPanel = (page, name) => page.getByRole("tablist", { name: "Explain" }).getByRole("tab", { name }).click();
const command = (page) => page.locator(".resume-command pre");
const lastCall = (page) => page.getByRole("region", { name: "Last call" });

async function tryCall(page, call) {
  await showPanel(page, "Policy");
  await page.getByRole("textbox", { name: "Try a call" }).fill(call);
}

test("the articles' files go from paste to a located reason and a resume command", async ({ page }) => {
  const app = await openExplain(page);
  for (const name of ["settings", "mcp", "workflow"]) {
    await app.paste(sharedFile(`articles/${name}.json`));
    await app.settled();
  }
  await expect(app.documentNames).toHaveText(["settings.json", ".mcp.json", "workflow.json"]);
  await tryCall(page, "git push origin main");
  await page.locator(".call-answer .decision-answer .place").first().click();
  await expect.poll(() => app.selectedText()).toBe('"Bash(git push *)"');

  await showPanel(page, "MCP");
  await expect(page.getByRole("article", { name: "docs, project" })).toContainText("mcp__docs__");
  await showPanel(page, "Resume");
  await expect(command(page)).toHaveText("cd /repo/app && claude --resume auth-refactor --permission-mode default");
  await expect(lastCall(page)).toContainText("differs today");
});

test("the example's command is copied, and its last call leads to the rule that denies it", async ({ page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const app = await openExplain(page);
  await app.chooseExample("How do I resume this session?");
  await expect(app.headline).toContainText("in the mode acceptEdits");
  await app.button("Copy command").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    "cd ~/work/shop && claude --resume 'checkout retries' --permission-mode acceptEdits --mcp-config tools/staging.mcp.json",
  );
  await command(page).selectText();
  expect((await app.selectedText()).trim()).toBe(await command(page).textContent());
  await expect(lastCall(page)).toContainText("differs today");
  await expect(page.locator('.routes [aria-current="true"]')).toContainText("Kept");
  await lastCall(page).locator(".decision-answer .place").click();
  await expect.poll(() => app.selectedText()).toBe('"Bash(make deploy *)"');
});

test("a record is made from the case, and takes the call that was tried", async ({ page }) => {
  const app = await openExplain(page);
  await app.paste('{"permissions": {"defaultMode": "dontAsk", "deny": ["Bash(rm *)"]}}');
  await tryCall(page, "rm -r build");
  await showPanel(page, "Resume");
  await app.button("Create a record from this case").click();
  await expect(command(page)).toHaveText("cd /home/dev/app && claude --resume app --permission-mode dontAsk");

  await app.button("Set as last call").click();
  await expect(app.editor).toContainText('"command": "rm -r build"');
  await expect(page.locator(".last-tool .badge")).toHaveText(["deny", "deny"]);
});

test("a record with an error has no command", async ({ page }) => {
  const app = await openExplain(page);
  await app.paste('{"name": "a", "cwd": "/a", "permission_mode": "yolo", "settings": "s", "mcp_config": "m"}');
  await expect(app.headline).toContainText("has an error, so there is no command");
  await app.settled();
  await expect(command(page)).toHaveCount(0);
});

test("a call selected in a log becomes the record's last call", async ({ page }) => {
  const app = await openExplain(page);
  const use = { type: "tool_use", id: "toolu_1", name: "Bash", input: { command: "make release" } };
  const result = { type: "tool_result", tool_use_id: "toolu_1", content: "done" };
  const log = [
    { type: "system", subtype: "init", session_id: "s", cwd: "/a", permissionMode: "default" },
    { type: "assistant", session_id: "s", message: { role: "assistant", content: [use] } },
    { type: "user", session_id: "s", message: { role: "user", content: [result] } },
  ];
  await app.paste('{"name": "a", "cwd": "/a", "permission_mode": "plan", "settings": "s", "mcp_config": "m"}');
  await app.paste(log.map((line) => JSON.stringify(line)).join("\n"));
  await showPanel(page, "Session");
  await app.tool.getByText("make release").first().click();
  await showPanel(page, "Resume");
  await app.button("Set as last call").click();
  await expect(app.editor).toContainText('"name": "Bash", "decision": "allow"');
});
