import { openApp, openEmpty } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const log = (...events) => events.map((event) => JSON.stringify(event)).join("\n");
const bash = (id, command, verdict = "ask") => ({
  type: "agent.tool_use",
  id,
  name: "bash",
  input: { command },
  evaluated_permission: verdict,
});
const idle = (...ids) => ({
  type: "session.status_idle",
  id: "sevt_idle",
  stop_reason: { type: "requires_action", event_ids: ids },
});

class Form {
  constructor(page) {
    this.page = page;
    this.root = page.getByRole("region", { name: "Reply" });
    this.questions = this.root.getByRole("listitem");
    this.chosen = this.root.getByRole("button", { pressed: true });
    this.summary = this.root.getByRole("status");
    this.text = this.root.locator("pre");
  }

  async answer(id, choice, text) {
    const question = this.questions.filter({ hasText: id });
    await question.getByRole("button", { name: choice }).click();
    if (text) await question.getByRole("textbox").fill(text);
  }

  async copy() {
    await this.root.getByRole("button", { name: /^Cop/ }).click();
    await expect(this.root.getByRole("button", { name: "Copied" })).toBeVisible();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

test("from a stuck log to a reply that validates", async ({ page }) => {
  const app = await openApp(page);
  const form = new Form(page);
  await expect(form.questions).toHaveText([/bash needs user.tool_confirmation/, /create_pull_request needs/]);
  await expect(form.chosen).toHaveCount(0);
  await expect(form.text).toHaveCount(0);

  await form.answer("sevt_12", "Allow");
  await expect(form.summary).toHaveText(/1 of 2 calls, and leaves .*sevt_13.* waiting/);
  await form.answer("sevt_13", "Deny", 'I\'ll open it "myself".');
  await expect(form.summary).toHaveText("This answers every waiting call.");
  const body = await form.copy();
  expect(JSON.parse(body)).toEqual({
    events: [
      { type: "user.tool_confirmation", tool_use_id: "sevt_12", result: "allow" },
      {
        type: "user.tool_confirmation",
        tool_use_id: "sevt_13",
        result: "deny",
        deny_message: 'I\'ll open it "myself".',
      },
    ],
  });

  await app.chooseTool("Check");
  await app.button("New document").click();
  await app.pasteInEditor(body);
  await expect(app.headline).toContainText("No errors or warnings in 3 documents");
});

test("each call is offered only the answers that it can take", async ({ page }) => {
  const app = await openApp(page);
  const form = new Form(page);
  const custom = { type: "agent.custom_tool_use", id: "sevt_custom", name: "lookup", input: {} };
  const question = {
    type: "agent.mcp_elicitation",
    id: "sevt_question",
    mcp_server_name: "tracker",
    mcp_tool_use_id: "sevt_earlier",
    request: { type: "url", url: "https://example.com", message: "Sign in" },
  };
  await app.paste(log(bash("sevt_denied", "rm -rf /", "deny"), custom, question, idle("sevt_custom", "sevt_question")));
  await expect(form.root.getByRole("group").getByRole("button")).toHaveText([
    "Result",
    "Error",
    "Accept",
    "Decline",
    "Cancel",
  ]);

  await expect(form.questions.last()).toContainText("Sign in");
  await form.answer("sevt_custom", "Error", "Not found");
  await form.answer("sevt_question", "Decline");
  const body = await form.copy();
  expect(JSON.parse(body).events).toEqual([
    {
      type: "user.custom_tool_result",
      custom_tool_use_id: "sevt_custom",
      content: [{ type: "text", text: "Not found" }],
      is_error: true,
    },
    { type: "user.mcp_elicitation_response", mcp_elicitation_id: "sevt_question", response: { type: "decline" } },
  ]);
  await app.paste(body);
  await app.chooseTool("Check");
  await expect(app.headline).toContainText("No errors or warnings in 2 documents");
});

test("a command takes the session from a variable, a session object or the user", async ({ page }) => {
  const app = await openEmpty(page);
  const form = new Form(page);
  await app.paste(log(bash("sevt_1", "ls")));
  await form.answer("sevt_1", "Allow");
  await form.root.getByRole("tab", { name: "curl" }).click();
  await expect(form.text).toContainText(/sessions\/\$\{SESSION_ID:\?\}\/events.*\$ANTHROPIC_API_KEY/s);

  const agent = { id: "agent_1", tools: [{ type: "agent_toolset_20260401" }] };
  await app.paste(JSON.stringify({ type: "session", id: "sesn_known", agent }));
  await expect(form.text).toContainText("sessions/sesn_known/events");

  await form.root.getByRole("tab", { name: "ant" }).click();
  await form.root.getByRole("textbox", { name: "Session id" }).fill("sesn_typed");
  expect(await form.copy()).toMatch(/^ant beta:sessions:events send --session-id sesn_typed \\\n {2}--event '\{/);

  await app.documentTabs.first().click();
  await app.type(log(bash("sevt_2", "ls")));
  await form.answer("sevt_2", "Allow");
  await expect(form.text).toContainText("--session-id sesn_known");
});

test("an answer stays with its call, and never passes to another", async ({ page }) => {
  const app = await openEmpty(page);
  const form = new Form(page);
  await app.paste(log(bash("sevt_1", "ls")));
  await form.answer("sevt_1", "Allow");
  await app.chooseTool("Check");
  await app.chooseTool("Explain");
  await app.type(log(bash("sevt_0", "pwd"), bash("sevt_1", "ls")));
  await expect(form.questions).toHaveCount(2);
  await expect(form.summary).toContainText("leaves bash (sevt_0) waiting");

  await app.type(log(bash("sevt_1", "rm -rf ~")));
  await expect(form.questions).toHaveText([/rm -rf ~/]);
  await expect(form.chosen).toHaveCount(0);
  await expect(form.text).toHaveCount(0);
});

test("a case that is opened again has no answers", async ({ page }) => {
  const app = await openApp(page);
  const form = new Form(page);
  await form.answer("sevt_12", "Allow");
  await app.chooseExample("Why is this session stuck?");
  await expect(form.questions).toHaveCount(2);
  await expect(form.chosen).toHaveCount(0);
});

test("an answer can be taken back, and a message past the limit is not sent", async ({ page }) => {
  await openApp(page);
  const form = new Form(page);
  await form.answer("sevt_12", "Deny", "x".repeat(10_001));
  await expect(form.root).toContainText("the API takes at most 10,000");
  await expect(form.text).toHaveCount(0);

  await form.answer("sevt_12", "Allow");
  expect(await form.copy()).not.toContain("deny_message");
  await form.chosen.press("Space");
  await expect(form.text).toHaveCount(0);
});
