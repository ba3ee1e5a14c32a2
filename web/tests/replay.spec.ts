import { openExplain } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

const lines = (records) => records.map((record) => JSON.stringify(record)).join("\n");
const pretty = (value) => JSON.stringify(value, null, 2);

/** A Claude Code transcript of commands. A leading "!" says that the user turned one down. */
function transcript(commands) {
  const record = (type, block) => ({ type, sessionId: "s", cwd: "/srv/app", message: { content: [block] } });
  return lines(
    commands.flatMap((step, index) => {
      const command = step.replace(/^!/, "");
      const result = command === step ? { content: "ok" } : { is_error: true, content: REJECTION };
      return [
        record("assistant", { type: "tool_use", id: `t${index}`, name: "Bash", input: { command } }),
        record("user", { type: "tool_result", tool_use_id: `t${index}`, ...result }),
      ];
    }),
  );
}

const REJECTION = "The user doesn't want to proceed with this tool use.";
const SETTINGS = pretty({ permissions: { allow: ["Bash(make)"], deny: ["Read(/.env)"] } });
const LOG = transcript([
  ...["npm run build", "npm run build", "npm run build", "go test ./api", "go test ./db", "make", "cat /srv/app/.env"],
  ...["python3 a.py", "python3 b.py", "git push origin a", "git push origin b", "!git push --force"],
]);

const AGENT = pretty({
  name: "triage",
  model: "claude-opus-4-5",
  tools: [{ type: "agent_toolset_20260401", default_config: { permission_policy: { type: "always_ask" } } }],
});
const SESSION = lines(
  ["read", "bash", "read", "bash"].flatMap((name, index) => [
    { type: "agent.tool_use", id: `u${index}`, name, input: {}, evaluated_permission: "ask" },
    { type: "user.tool_confirmation", id: `c${index}`, tool_use_id: `u${index}`, result: "allow" },
  ]),
);

async function openProposals(page, files) {
  const app = await openExplain(page);
  await app.openFiles(files);
  await app.chooseTool("Explain");
  await page.getByText("Fewer prompts.").click();
  return app;
}

const itemsOf = (page, name) => page.getByRole("list", { name }).getByRole("listitem");
const replayOf = (page) => page.getByRole("region", { name: "Replay of the log" });

test("chosen proposals are reviewed with a replay, and can be discarded or kept", async ({ page }) => {
  const app = await openProposals(page, { "settings.json": SETTINGS, "log.jsonl": LOG });
  await expect(itemsOf(page, "Proposed rules")).toHaveText([/Bash\(npm run build\)3 prompts/, /Bash\(go test \*\)/]);
  await expect(itemsOf(page, "Rules held back")).toHaveText([/git push \*.*publishes/, /python3 \*.*any code/]);
  await app.expectAccessible();

  await app.button("Review this change").click();
  await expect(app.headline).toContainText("Wider");
  await expect(replayOf(page)).toContainText("Of 12 logged calls, 5 would change: 5 prompts saved.");
  await app.expectAccessible();
  await app.button("Discard").click();
  await app.expectText(SETTINGS);
  await expect(app.documentNames).toHaveText(["settings.json", "log.jsonl"]);

  await page.getByText("Fewer prompts.").click();
  await page.getByRole("checkbox", { name: /go test/ }).uncheck();
  await expect(app.tool).toContainText("1 rule would have saved 3 of");
  await app.button("Review this change").click();
  await expect(replayOf(page)).toContainText("3 prompts saved");
  await app.button("Keep").click();
  await expect(app.button("Discard")).toHaveCount(0);
  await expect(app.editor).toContainText("Bash(npm run build)");
  await expect(app.editor).not.toContainText("go test");

  // The replay follows the edits, and puts first what a person had turned down.
  await app.type(
    pretty({ permissions: { allow: ["Bash(npm run build)", "Bash(git push *)"], deny: ["Read(/.env)"] } }),
  );
  await expect(replayOf(page)).toContainText("6 prompts saved and 1 prompt added");
  await expect(replayOf(page).getByRole("listitem").first()).toContainText("1 refused in the log");
});

test("an agent's proposal shows through the access diff, whose witness can be pinned", async ({ page }) => {
  const app = await openProposals(page, { "agent.json": AGENT, "session.jsonl": SESSION });
  await expect(itemsOf(page, "Proposed rules")).toHaveText([/read: always_allow/]);
  await expect(itemsOf(page, "Rules held back")).toHaveText([/bash.*any code/]);
  await app.button("Review this change").click();
  await expect(app.headline).toContainText("Wider");
  await expect(replayOf(page)).toContainText("2 prompts saved");

  const alert = page.getByRole("region", { name: "Pins that do not hold" });
  await app.button("Pin as ask").click();
  await expect(alert).toContainText("should get ask and gets allow");
  await app.button("Discard").click();
  await expect(alert).toHaveCount(0);
});

test("a logged call is pinned with the folder that its paths are in", async ({ page }) => {
  const app = await openProposals(page, { "settings.json": SETTINGS, "log.jsonl": LOG });
  await page.getByRole("option", { name: /\.env/ }).click();
  await app.button("Pin as deny").click();
  await page.getByRole("tab", { name: "Pins" }).click();
  await expect(itemsOf(page, "Pins")).toHaveText([/holds/]);
});

test("a review asks for a log, and gives its replay's answer above many witnesses", async ({ page }) => {
  const app = await openExplain(page);
  const allow = ["npm run build", "go test *", "git push *", "docker *", "terraform *"].map((rule) => `Bash(${rule})`);
  await app.openFiles({ "settings.before.json": SETTINGS, "settings.json": pretty({ permissions: { allow } }) });
  await app.button("A later version").click();
  await expect(app.tool).toContainText("Add a session’s log");

  await app.openFiles({ "log.jsonl": LOG });
  await expect(page.getByText(/^Of 12 logged calls/).first()).toBeInViewport();
  await expect(app.tool).not.toContainText("Add a session’s log");
  await expect(replayOf(page)).not.toBeInViewport();
  await app.button("See the replay").click();
  await expect(replayOf(page)).toBeInViewport();
  await expect(replayOf(page)).toBeFocused();
});
