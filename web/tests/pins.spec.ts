import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openApp, openExplain } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

const settings = (permissions) => JSON.stringify({ permissions }, null, 2);
const GUARDED = settings({ allow: ["Bash(npm test *)"], deny: ["Read(./.env)"] });
const LOOSE = settings({ allow: ["Bash(npm test *)", "Bash(git push *)"] });
const BIG = "9007199254740993";

async function openSettings(page) {
  const app = await openExplain(page);
  await app.openFiles({ "settings.json": GUARDED });
  await app.chooseTool("Explain");
  return app;
}

async function pin(app, call, verdict) {
  await app.page.getByRole("textbox", { name: "Try a call" }).fill(call);
  await app.button(`Pin as ${verdict}`).click();
  await expect(app.button(`Pinned as ${verdict}`)).toBeVisible();
}

const pinsOf = (app) => app.page.getByRole("list", { name: "Pins" }).getByRole("listitem");
const showPins = (app) => app.page.getByRole("tab", { name: "Pins" }).click();

test("a pasted hook input is pinned with its verdict, and leaves the next one its own folder", async ({ page }) => {
  const hookInput = (cwd, more) =>
    JSON.stringify({ cwd, tool_name: "Read", tool_input: { file_path: `${cwd}/.env` }, ...more });
  const app = await openSettings(page);
  await pin(app, hookInput("/srv/shop"), "deny");
  const box = page.getByRole("textbox", { name: "Try a call" });
  await box.fill(hookInput("/opt/blog", { tool_input: { file_path: "/opt/blog/a.txt" } }));
  await expect(app.button("Pin as allow")).toBeVisible();
  await box.fill(
    hookInput("/opt/blog", { tool_name: "Write", permission_mode: "dontAsk", tool_input: { file_path: "a" } }),
  );
  await expect(page.getByText("To pin this verdict, set the mode")).toBeVisible();
  await page.screenshot({ path: "/tmp/logs-pin.png" }); // TMP
  await showPins(app);
  await expect(pinsOf(app)).toHaveText([/\.\/\.env/]);
});

test("an edit that breaks a pin shows in every tool, with its rule", async ({ page }) => {
  const app = await openSettings(page);
  await pin(app, "git push origin main", "ask");
  await pin(app, "npm test", "allow");
  const alert = page.getByRole("region", { name: "Pins that do not hold" });
  await expect(alert).toHaveCount(0);

  await app.type(LOOSE);
  for (const tool of ["Check", "Format", "Schema", "Diff", "Explain"]) {
    await app.chooseTool(tool);
    await expect(alert).toContainText("1 pin is broken and 1 holds.");
  }
  await expect(alert).toContainText("git push origin main should get ask and gets allow");
  await alert.getByRole("button", { name: /settings\.json:\d+/ }).click();
  await expect.poll(() => app.selectedText()).toBe('"Bash(git push *)"');
  await app.expectAccessible();

  await app.button("See the pins").click();
  const pins = pinsOf(app);
  await expect(pins).toContainText(["broken", "holds"]);
  await expect(app.headline).toHaveText("1 pin is broken and 1 holds.");
  await app.expectAccessible();
  await pins.first().getByRole("combobox", { name: "Expect" }).selectOption("allow");
  await expect(app.headline).toHaveText("2 pins hold.");
  await pins.first().getByRole("button", { name: "Remove pin" }).click();
  await expect(pins).toHaveText([/npm test/]);
  await app.button("Undo").click();
  await expect(pins).toHaveText([/git push/, /npm test/]);
});

test("pins travel in the link, digit for digit", async ({ page, freshPage }) => {
  const app = await openSettings(page);
  await pin(app, `{"tool": "mcp__db__get", "input": {"id": ${BIG}}}`, "ask");
  await showPins(app);
  const link = await app.shareLink();
  const colleague = await openApp(await freshPage(), link);
  await expect(pinsOf(colleague)).toHaveText([new RegExp(`holds.*${BIG}`)]);
});

test("a call of a Managed Agents session is pinned from its story", async ({ page }) => {
  const example = (name) => readFileSync(new URL(`../examples/stuck-session/${name}`, import.meta.url), "utf8");
  const app = await openExplain(page);
  await app.openFiles({ "agent.json": example("agent.json"), "session.jsonl": example("session.jsonl") });
  await app.chooseTool("Explain");
  await page.getByRole("listbox").getByRole("option").last().click();
  await page.getByRole("button", { name: /^Pin as / }).click();
  await showPins(app);
  await expect(pinsOf(app)).toHaveText([/holds/]);
});

test("a pin that cannot be read hides no other", async ({ page }) => {
  const app = await openExplain(page);
  const expected = [
    { tool: "Read", input: ".env", verdict: "deny" },
    { tool: "Read", input: { file_path: ".env" }, verdict: "deny" },
  ];
  await app.paste(
    JSON.stringify({ version: 1, documents: [{ name: "settings.json", text: GUARDED }], expect: expected }),
  );
  await app.button("See the pins").click();
  await expect(pinsOf(app)).toHaveText([/unchecked.*must be an object/, /holds/]);
});

test("the exported file names the folder that a log gave the pins", async ({ page }) => {
  const call = { type: "tool_use", id: "t", name: "Bash", input: { command: "ls" } };
  const app = await openExplain(page);
  await app.openFiles({
    "settings.before.json": settings({}),
    "settings.json": settings({ allow: ["Edit(./src/**)"] }),
    "log.jsonl": JSON.stringify({ type: "assistant", sessionId: "s", cwd: "/srv/shop", message: { content: [call] } }),
  });
  await app.button("A later version").click();
  await app.button("Pin as ask").click();
  await app.button("See the pins").click();
  await app.button("Export as a test…").click();
  const file = page.getByRole("region", { name: "Case file" });
  await expect(file).toContainText('"file_path": "/srv/shop/src/');
  await expect(file).toContainText('"cwd": "/srv/shop"');
  await expect(page.getByRole("dialog")).toContainText("will fail on 1 pin");
});

test("the exported file passes in a repository, and fails once the policy is broken", async ({ page }, testInfo) => {
  test.setTimeout(300_000); // It builds the command.
  const app = await openSettings(page);
  await pin(app, "cat .env", "deny");
  await pin(app, "git push origin main", "ask");
  await showPins(app);
  await app.button("Export as a test…").click();
  const path = page.getByRole("textbox", { name: "Path of settings.json" });
  await expect(path).toHaveValue(".claude/settings.json");
  await path.fill("app/.claude/settings.json");
  await expect(page.getByRole("region", { name: "Case file" })).toContainText("app/.claude");
  await app.expectAccessible();
  const saved = page.waitForEvent("download");
  await app.button("Save case file").click();

  const repository = testInfo.outputPath("repository");
  mkdirSync(join(repository, "app/.claude"), { recursive: true });
  await (await saved).saveAs(join(repository, "permlens.case.json"));
  const command = testInfo.outputPath("permlens");
  const root = fileURLToPath(new URL("../..", import.meta.url));
  expect(spawnSync("go", ["build", "-o", command, "./cmd/permlens"], { cwd: root }).status).toBe(0);
  const runOn = (policy) => {
    writeFileSync(join(repository, "app/.claude/settings.json"), policy);
    return spawnSync(command, ["test", "permlens.case.json"], { cwd: repository, encoding: "utf8" });
  };
  expect(runOn(GUARDED)).toMatchObject({ status: 0, stdout: "2 of 2 expected verdicts hold.\n" });
  const { status, stdout } = runOn(LOOSE);
  expect(status).toBe(1);
  expect(stdout).toContain("expected deny, got allow");
  expect(stdout).toMatch(/app\/\.claude\/settings\.json:\d+/);
});
