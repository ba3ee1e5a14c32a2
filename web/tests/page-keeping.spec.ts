// Nothing that a person typed is lost without an undo, one click does one thing, and a look changes nothing.

import { openApp, openEmpty, openExplain } from "./support/app.ts";
import { expect, test } from "./support/index.ts";
import { fragmentOf } from "./support/link.ts";

const SETTINGS = '{"permissions": {"deny": ["Bash(terraform *)"]}}';

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const undo = (page) => page.keyboard.press("ControlOrMeta+z");

/** The exact text of the first document, which the editor does not show: it hides the line breaks. */
function savedText(page) {
  return page.evaluate(() => JSON.parse(sessionStorage["permlens.work"] ?? "{}").documents?.[0].text);
}

/** Clicks twice as a person does: the page has redrawn before the second click. */
async function slowDoubleClick(app, button, inBetween) {
  await button.click();
  await inBetween();
  await app.settled();
  await button.hover();
  await app.page.mouse.down({ clickCount: 2 });
  await app.page.mouse.up({ clickCount: 2 });
}

test("what was typed into an example is set aside with it, and goes along to one's own settings", async ({ page }) => {
  const app = await openEmpty(page);
  await app.chooseExample("Which rule fired?");
  await field(page, "Try a call").fill("terraform apply");
  await page.getByText("Context", { exact: true }).click();
  await field(page, "Working directory").fill("/srv/shop");
  await app.chooseExample("Why does my deny rule protect nothing?");
  await page.reload();
  await app.chooseFromMenu("Earlier work (1)", "Which rule fired?");
  await expect(field(page, "Try a call")).toHaveValue("terraform apply");

  await app.paste(SETTINGS);
  await expect(app.headline).toContainText("the deny rule Bash(terraform *) covers terraform apply");
  await expect(page.locator(".session-context summary")).toContainText("/srv/shop");
});

test("what was typed into an example is set aside when a link opens", async ({ page }) => {
  const app = await openEmpty(page);
  await app.chooseExample("Which rule fired?");
  await field(page, "Try a call").fill("terraform apply");
  await app.paste(`#${fragmentOf("theirs.json\0\0\0[7]\0{}")}`);
  await expect(app.documentNames).toHaveText(["theirs.json"]);
  await app.button("Go back").click();
  await expect(field(page, "Try a call")).toHaveValue("terraform apply");
});

test("a double click on a fix applies only that fix", async ({ page }) => {
  const app = await openEmpty(page);
  await app.paste("[[1,], [2,]]");
  const fix = app.button("Remove the comma").first();
  await slowDoubleClick(app, fix, () => expect(app.findings).toHaveCount(1));
  await app.settled();
  await app.expectText("[[1], [2,]]");
});

test("a reload keeps a reply's answers, reason and session id, and no link holds them", async ({ page }) => {
  const app = await openApp(page);
  const reply = page.getByRole("region", { name: "Reply" });
  const question = reply.getByRole("listitem").first();
  await question.getByRole("button", { name: "Deny" }).click();
  await question.getByRole("textbox").fill("Not on a Friday");
  await reply.getByRole("tab", { name: "curl" }).click();
  await field(page, "Session id").fill("sesn_typed");
  await page.reload();
  await reply.getByRole("tab", { name: "curl" }).click();
  await expect(reply.locator("pre")).toContainText(/sesn_typed.*Not on a Friday/s);

  await app.paste(await app.shareLink());
  await expect(app.notice).toContainText("set aside");
  await expect(question.getByRole("button", { name: "Deny" })).toHaveAttribute("aria-pressed", "false");
});

test("a reload keeps the words to mask", async ({ page }) => {
  const app = await openApp(page);
  await app.button("Share").click();
  await field(page, "Also mask").fill("bluebird");
  await field(page, "Also mask").press("Enter");
  await page.reload();
  await app.button("Share").click();
  await expect(app.button("Remove bluebird")).toBeVisible();
});

test("each removed document can be put back, and what was typed since stays", async ({ page }) => {
  const app = await openExplain(page);
  await app.openFiles({ "settings.json": SETTINGS, "a.json": "[1]", "b.json": "[2]", "c.json": "[3]" });
  await app.expectText("[3]");
  await app.button("Remove document").dblclick();
  await expect(app.documentNames).toHaveText(["settings.json", "a.json", "b.json"]);
  await app.button("Remove document").click();
  await app.button("Remove document").click();
  await undo(page);
  await app.expectText("[1]");
  await field(page, "Try a call").fill("make");
  await app.button("Undo").click();
  await app.button("Dismiss").click();
  await app.chooseFromMenu("Earlier work (1)", "Put back c.json");
  await expect(app.documentNames).toHaveText(["settings.json", "a.json", "b.json", "c.json"]);
  await expect(field(page, "Try a call")).toHaveValue("make");
});

test("a log that Format makes too big to edit comes back by Ctrl+Z, and after a reload", async ({ page }) => {
  const app = await openEmpty(page);
  const log = JSON.stringify(Array(15_000).fill({ a: { b: { c: [{ d: "x".repeat(70) }] } } }));
  await app.openFiles({ "log.json": log });
  await app.chooseTool("Format");
  for (const goBack of [() => undo(page), () => page.reload()]) {
    await app.button("Apply").click();
    await expect(page.getByText("a document is read-only")).toBeVisible();
    await goBack();
    await expect(app.editor).toBeVisible();
  }
  await expect(app.notice).toContainText("before Format");
  expect(await savedText(page)).toBe(log);
});

test("with storage full, only what does not fit is left out, and the browser asks before a reload", async ({
  page,
}) => {
  const app = await openApp(page);
  const filler = (length) => JSON.stringify("x".repeat(length));
  await page.evaluate(() => sessionStorage.setItem("another page", "x".repeat(4_500_000)));
  await app.openFiles({ "typed.json": "[1]", "earlier.json": filler(500_000) });
  await expect(app.documentNames).toHaveCount(2);
  await app.button("Start empty").click();
  await app.openFiles({ "now.json": filler(600_000) });
  await expect(page.getByRole("contentinfo")).toContainText("a reload would lose earlier.json.");

  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  expect(asked).toEqual(["beforeunload"]);
  await expect(app.documentNames).toHaveText(["now.json"]);
  await app.chooseFromMenu("Earlier work (1)", "typed.json");
  await app.expectText("[1]");
});

test("a double click applies one change, and a look at a mode leaves the case in its own", async ({ page }) => {
  const app = await openExplain(page);
  await app.paste('{"permissions": {"allow": []}}');
  await field(page, "Try a call").fill("make");
  const verdict = page.locator(".call-answer .decision-answer .badge");
  const context = page.locator(".session-context summary");
  await page.getByRole("button", { name: "dontAsk" }).click();
  await expect(verdict).toHaveText("deny");
  await expect(app.button("Pin as ask")).toBeVisible();
  await expect(context).not.toContainText("dontAsk");
  await app.expectAccessible();
  await app.button("Use this mode for the case").click();
  await expect(app.button("Pin as deny")).toBeVisible();
  await expect(context).toContainText("dontAsk");

  const apply = page.getByRole("button", { name: /^Apply: / }).first();
  await slowDoubleClick(app, apply, () => expect(verdict).toHaveText("allow"));
  await undo(page);
  await app.expectText('{"permissions": {"allow": []}}');
});

test("a trial of proposed rules stays open over a reload, in every tool", async ({ page }) => {
  const app = await openApp(page);
  const record = (type, block) => JSON.stringify({ type, sessionId: "s", message: { content: [block] } });
  const log = ["t1", "t2", "t3"].flatMap((id) => [
    record("assistant", { type: "tool_use", id, name: "Bash", input: { command: "npm run build" } }),
    record("user", { type: "tool_result", tool_use_id: id, content: "ok" }),
  ]);
  await app.openFiles({ "settings.json": SETTINGS, "log.jsonl": log.join("\n") });
  await page.getByText("Fewer prompts.").click();
  await app.button("Review this change").click();
  await expect(app.editor).toContainText("npm run build");
  await app.chooseTool("Check");
  await page.reload();
  await app.button("Discard").click();
  await app.expectText(SETTINGS);
  await expect(app.documentNames).toHaveText(["settings.json", "log.jsonl"]);
});

test("Ctrl+Z undoes a row change and a format from where the focus is, line breaks and all", async ({ page }) => {
  const app = await openExplain(page);
  const agent = '{"name": "a",\r\n"model": "claude-sonnet-4-5",\n"tools": [{"type": "agent_toolset_20260401"}]}\r\n';
  // The agent has not been in the editor when its row changes.
  await app.openFiles({ "agent.json": agent, "other.json": "[1]" });
  const policy = page.getByRole("combobox", { name: "Policy of bash" });
  await policy.selectOption("always_ask");
  await expect(app.editor).toContainText("always_ask");
  await expect(policy).toBeFocused();
  await undo(page);
  await expect(policy).toHaveValue("always_allow");

  await app.chooseTool("Format");
  await app.button("Apply").click();
  await expect.poll(() => savedText(page)).toMatch(/^\{\n {2}"name"/);
  await undo(page);
  await expect.poll(() => savedText(page)).toBe(agent);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect.poll(() => savedText(page)).toMatch(/^\{\n {2}"name"/);
});
