// Projects and sessions stay apart, and a second settings file is asked about.

import { openApp, openExplain } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

const permissions = (lists) => JSON.stringify({ permissions: lists });

function session(id, command, isWaiting) {
  const use = { id: `sevt_${id}`, type: "agent.tool_use", name: "bash", input: { command }, session_id: `sesn_${id}` };
  const reason = isWaiting ? { type: "requires_action", event_ids: [use.id] } : { type: "end_turn" };
  return [
    { ...use, evaluated_permission: isWaiting ? "ask" : "allow" },
    ...(isWaiting ? [] : [{ id: `sevt_r${id}`, type: "agent.tool_result", tool_use_id: use.id, content: [] }]),
    { id: `sevt_i${id}`, type: "session.status_idle", stop_reason: reason },
  ]
    .map((event) => JSON.stringify(event))
    .join("\n");
}

test("a second pasted settings file is asked about once, and the user's denies stay in force", async ({ page }) => {
  const app = await openExplain(page);
  await app.paste(permissions({ allow: ["Bash(git *)"] }));
  await expect(app.documentNames).toHaveText(["settings.json"]);
  await app.paste(permissions({ deny: ["Bash(git push *)"] }));
  await expect(app.tool).toContainText("What is settings-2.json?");
  await app.expectAccessible();
  await app.button("My user settings").click();
  await expect(app.tool).not.toContainText("What is");
  await app.chooseTool("Explain");
  await page.getByRole("textbox", { name: "Try a call" }).fill("git push");
  await expect(app.headline).toContainText("denied");
});

test("a newly pasted session is the one explained, and the link keeps the choice", async ({ page, freshPage }) => {
  const app = await openExplain(page);
  await app.paste(session("a", "make deploy", true), "stuck.jsonl");
  await expect(app.headline).toContainText("waiting");
  await app.paste(session("b", "ls", false), "done.jsonl");
  await expect(app.tool).not.toContainText("make deploy");
  await page.getByRole("combobox", { name: "Session", exact: true }).selectOption({ index: 0 });
  await expect(app.headline).toContainText("waiting");
  await page.getByRole("combobox", { name: "Session", exact: true }).selectOption({ index: 1 });

  const link = await app.shareLink();
  expect(link).toContain("#pl2c");
  const opened = await openApp(await freshPage(), link);
  await expect(opened.page.getByRole("combobox", { name: "Session", exact: true })).toHaveValue("done.jsonl");
});
