import { App, openEmpty, openExplain } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

const AGENT = `name: Helper
model: claude-sonnet-4-5
mcp_servers: [{type: url, name: tracker, url: "https://mcp.example.com"}]
tools:
    # Keep this comment.
    -   type: agent_toolset_20260401
        configs:
            -   name: bash
                permission_policy: {type: auto}   # and this one
            -   {name: write, enabled: false}
    -   type: mcp_toolset
        mcp_server_name: tracker
    -   {type: custom, name: page, description: Pages., input_schema: {type: object}}
`;

const agentWith = (name, type) => ({
  name,
  model: "claude-sonnet-4-5",
  tools: [{ type: "agent_toolset_20260401", default_config: { permission_policy: { type } } }],
});

async function openWith(page, text) {
  const app = await openExplain(page);
  await app.paste(text);
  await app.settled();
  return app;
}

const tools = (page) => page.getByRole("tablist", { name: "Tools" }).getByRole("tab");
const row = (page, name) =>
  page.getByRole("row").filter({ has: page.getByRole("rowheader").getByText(name, { exact: true }) });
const callBox = (page) => page.getByRole("textbox", { name: "Try a call" });
const answer = (page) => page.locator(".call-answer");

test("Explain is there only for a policy or a log, and yields to a tool that was chosen", async ({ page }) => {
  const app = await openEmpty(page);
  await app.paste('{"plain": true}');
  await expect(tools(page)).toHaveText(["Check", "Format", "Schema", "Diff"]);
  await app.paste(AGENT);
  await expect(tools(page).first()).toHaveText("Explain");
  await expect(app.tool).toHaveAccessibleName("Audit");

  await app.chooseTool("Format");
  await app.paste(JSON.stringify(agentWith("Other", "auto")));
  await app.settled();
  await expect(app.tool).toHaveAccessibleName("Format");
});

test("the table gives each tool's settings, and leads to their sources", async ({ page }) => {
  const app = await openWith(page, AGENT);
  await expect(app.headline).toContainText("bash is judged by auto");
  for (const [name, verdict, enabled, policy, source] of [
    ["bash", "depends", "on", "auto", "own entry"],
    ["read", "allow", "on", "always_allow", "platform default"],
    ["write", "deny", "off", "disabled", "always_allow if on"],
    ["Every tool", "ask", "on", "always_ask", "platform default"],
  ]) {
    await expect(row(page, name).locator(".badge, .tool-switch")).toHaveText([verdict, enabled]);
    await expect(row(page, name).getByRole("combobox")).toHaveValue(policy);
    await expect(row(page, name).getByRole("button").last()).toHaveText(source);
  }
  await expect(row(page, "page")).toContainText("application's own responsibility");

  await row(page, "bash").getByRole("button", { name: "own entry" }).click();
  await expect.poll(() => app.selectedText()).toContain("auto");
});

test("a change edits only what it must, keeps the focus, and can be undone", async ({ page }) => {
  const app = await openExplain(page);
  // The policy has never been in the editor.
  await app.openFiles({ "a.agent.yaml": AGENT, "other.json": "{}" });
  const policy = page.getByRole("combobox", { name: "Policy of bash" });
  await policy.focus();
  await policy.selectOption("always_ask");
  await app.expectText(AGENT.replace("{type: auto}", "{type: always_ask}"));
  await expect(row(page, "bash").locator(".badge")).toHaveText("ask");
  await expect(policy).toBeFocused();

  await app.editor.press("ControlOrMeta+z");
  await app.expectText(AGENT);
  await expect(policy).toHaveValue("auto");
});

test("a change that would reach another tool is refused, and says why", async ({ page }) => {
  const shared = AGENT.replace("{type: auto}", "&judged {type: auto}").replace(
    "enabled: false",
    "permission_policy: *judged",
  );
  const app = await openWith(page, shared);
  const policy = page.getByRole("combobox", { name: "Policy of bash" });
  await policy.selectOption("always_allow");
  await expect(app.notice).toContainText("Edit it by hand");
  await expect(policy).toHaveValue("auto");
  await app.expectText(shared);
});

test("a typed call gets its verdict and reasons, and auto is never guessed", async ({ page }) => {
  const app = await openWith(page, AGENT);
  await callBox(page).fill("rm -rf /");
  await expect(answer(page).locator(".call-read")).toHaveText(/Read as bash\s*command\s*rm -rf \//);
  await expect(answer(page).locator(".decision-answer .badge")).toHaveText("depends");
  await expect(answer(page).locator(".dependence .badge")).toHaveText(["allow", "ask", "deny"]);

  await callBox(page).fill("write notes.txt");
  await expect(answer(page).locator(".decision-answer .badge")).toHaveText("deny");
  await answer(page).getByText("Its own entry switches it off.").click();
  await expect.poll(() => app.selectedText()).toBe("false");

  await callBox(page).fill('{"input": ');
  await expect(answer(page)).toContainText("cannot be read");
  await expect(answer(page).locator(".badge")).toHaveCount(0);
  await callBox(page).clear();
  await expect(answer(page)).toBeEmpty();
});

test("fitting the schema and being permitted are two answers", async ({ page }) => {
  const app = await openEmpty(page);
  await app.chooseExample("Is this call permitted, and does it fit the tool?");
  const verdicts = answer(page).locator(".decision-answer .badge");
  await expect(verdicts).toHaveText(["allow", "no"]);
  await expect(answer(page)).toContainText("at most 500");
  await callBox(page).fill('close_account {"customer": 7}');
  await expect(verdicts).toHaveText(["deny", "yes"]);
});

test("a policy that the API refuses does not look fine", async ({ page }) => {
  const app = await openWith(page, AGENT.replace("name: bash", "name: bsah"));
  await expect(app.headline).toHaveClass(/tone-bad/);
  const faults = page.getByRole("list", { name: "Errors and warnings" });
  await faults.getByRole("button", { name: /^Change to/ }).click();
  await app.expectText(AGENT);
  await expect(faults).toHaveCount(0);
});

test("a link reopens the same panel, agent and call, with the call masked", async ({ page, freshPage }) => {
  const token = ["ghp", "Zx9k".repeat(9)].join("_");
  const app = await openWith(
    page,
    JSON.stringify([agentWith("Lax", "always_allow"), agentWith("Strict", "always_ask")]),
  );
  await app.paste(
    '{"type": "agent.tool_use", "id": "sevt_1", "name": "read", "input": {}, "evaluated_permission": "allow"}',
  );
  await page.getByRole("tab", { name: "Policy" }).click();
  await callBox(page).fill(`gh auth login --with-token ${token}`);
  await expect(answer(page).locator(".badge")).toHaveText("allow");
  await page.getByRole("combobox", { name: "Agent" }).selectOption("Strict");
  await expect(answer(page).locator(".badge")).toHaveText("ask");

  const colleague = new App(await freshPage(await app.shareLink()));
  await expect(colleague.page.getByRole("combobox", { name: "Agent" })).toHaveValue("Strict");
  await expect(callBox(colleague.page)).toHaveValue(/^gh auth login --with-token MASKED_\w+$/);
  await expect(answer(colleague.page).locator(".badge")).toHaveText("ask");
  await colleague.expectAccessible();
});

test("with two platforms, a menu says which one judges the call", async ({ page }) => {
  const app = await openWith(page, JSON.stringify(agentWith("Lax", "always_allow")));
  await app.paste('{"permissions": {"deny": ["Bash(rm *)"]}}');
  await callBox(page).fill("rm -rf build");
  const verdict = answer(page).locator(".decision-answer .badge");
  await expect(verdict).toHaveText("allow");
  await page.getByRole("combobox", { name: "Platform" }).selectOption("Claude Code");
  await expect(verdict).toHaveText("deny");
});

test("an entry that matches nothing has no verdict, and no part in the headline", async ({ page }) => {
  const toolset = `mcp_server_name: tracker
        default_config: {permission_policy: {type: always_allow}}
        configs: [{name: mcp__tracker__delete_ticket, permission_policy: {type: always_ask}}]`;
  const app = await openWith(page, AGENT.replace("mcp_server_name: tracker", toolset));
  const entry = row(page, "mcp__tracker__delete_ticket");
  await expect(entry).toContainText("matches nothing");
  await expect(entry.locator(".badge, select")).toHaveCount(0);
  await expect(row(page, "Every tool").locator(".badge")).toHaveText("allow");
  await expect(app.headline).not.toContainText("waits");
  await app.expectAccessible();

  await page.getByRole("button", { name: "Change to delete_ticket" }).click();
  await expect(app.headline).toContainText("delete_ticket waits for a person");
});

test("with several agents, the headline names the chosen one", async ({ page }) => {
  const agents = [agentWith("Lax", "always_allow"), agentWith("Strict", "always_ask")];
  const app = await openWith(page, JSON.stringify(agents));
  await expect(app.headline).toHaveText("Lax: bash and 7 other tools run unasked.");
  await page.getByRole("combobox", { name: "Agent" }).selectOption("Strict");
  await expect(app.headline).toHaveText("Strict: bash and 7 other tools wait for a person.");
});
