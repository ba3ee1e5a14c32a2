import { App, openApp } from "./support/app.ts";
import { expect, pageFile, test } from "./support/index.ts";

const pretty = (value) => JSON.stringify(value, null, 2);
const TOKEN = ["ghp", "a1B2".repeat(9)].join("_");

function agent(bash, url = "https://mcp.example.com/tracker") {
  return pretty({
    name: "Triage",
    model: "claude-sonnet-4-5",
    mcp_servers: [{ type: "url", name: "tracker", url }],
    tools: [
      { type: "agent_toolset_20260401", configs: [{ name: "bash", permission_policy: { type: bash } }] },
      { type: "mcp_toolset", mcp_server_name: "tracker" },
    ],
  });
}

// The later version comes first, so that only the names can tell the order.
const AGENTS = { "new.json": agent("always_allow"), "old.json": agent("always_ask") };

class Review extends App {
  witnesses = this.page.getByRole("region", { name: "Calls that are decided differently" }).getByRole("listitem");
  before = this.page.getByRole("combobox", { name: "Before document" });
  after = this.page.getByRole("combobox", { name: "After document" });
  isBaseline = this.page.getByRole("checkbox", { name: "Before is the baseline" });
  baselineName = this.documentTabs.filter({ hasText: "baseline" }).locator(".user-text");
  comment = this.page.getByRole("textbox", { name: "Comment, in Markdown" });

  async makeComment() {
    await this.button("Review comment").click();
    await this.button("Make comment").click();
    await expect(this.button("Copy comment")).toBeEnabled();
    return this.comment.inputValue();
  }
}

async function open(page, files, tool = "Diff", url = "/") {
  await openApp(page, url);
  const app = new Review(page);
  await app.button("Start empty").click();
  await app.openFiles(files);
  await expect(app.documentTabs).toHaveCount(Object.keys(files).length);
  await app.chooseTool(tool);
  await app.settled();
  return app;
}

test("two versions are ordered by their names, and a witness leads to its rules", async ({ page }) => {
  const app = await open(page, AGENTS);
  await expect(app.headline).toHaveText("Wider: rm -rf build now runs unasked.");
  await expect(app.before).toHaveValue("old.json");
  await expect(app.witnesses.locator(".badge")).toHaveText(["ask", "allow"]);
  await expect(page.locator(".diff-rows")).toContainText("always_allow");
  await app.expectAccessible();

  await app.witnesses.getByRole("button", { name: /^old\.json:/ }).click();
  await expect.poll(() => app.selectedText()).toContain("always_ask");
  await app.button("Swap sides").click();
  await expect(app.headline).toHaveText(/^Narrower: /);
});

test("a change without a witness is listed, and leaves the answer unknown", async ({ page }) => {
  const app = await open(page, { ...AGENTS, "new.json": agent("always_ask", "https://other.example.com/") });
  await expect(app.headline).toHaveText(/^Unknown: /);
  await expect(page.getByRole("region", { name: "Changed, with no call to show it" })).toContainText("another address");
});

test("Explain points out two versions, and a witness opens there with the earlier one out of force", async ({
  page,
}) => {
  const app = await open(page, { "a.json": AGENTS["old.json"], "b.json": AGENTS["new.json"] }, "Explain");
  await expect(app.tool).toContainText("a.json and b.json define the same agent");
  await app.button("A later version").click();
  await app.witnesses.getByRole("button", { name: "Explain" }).click();
  await expect(page.getByRole("textbox", { name: "Try a call" })).toHaveValue("rm -rf build");
  await expect(page.locator(".decision-answer .badge")).toHaveText("allow");
  await expect(app.baselineName).toHaveText("a.json");
  await expect(app.tool).not.toContainText("the same agent");

  await app.notice.getByRole("button", { name: "Undo" }).click();
  await expect(app.tool).toContainText("the same agent");
  await app.button("A later version").click();
  await app.chooseDocument("a.json");
  await app.button("Put in force").click();
  await expect(app.baselineName).toHaveCount(0);
});

test("a review from one policy follows the edits, and its baseline a rename, a reload and a removal", async ({
  page,
}) => {
  const app = await open(page, { "agent.json": AGENTS["old.json"] });
  await app.tool.getByRole("button", { name: "Review a change" }).click();
  await expect(app.headline).toHaveText(/^Same: /);
  await expect(app.baselineName).toHaveText("agent.before.json");
  await app.type(AGENTS["new.json"]);
  await expect(app.headline).toHaveText(/^Wider: /);

  await app.chooseDocument("agent.before.json");
  await app.rename("main.json");
  await page.reload();
  await expect(app.baselineName).toHaveText("main.json");
  await expect(app.isBaseline).toBeChecked();

  await app.button("Remove document").click();
  await app.paste("{}", "main.json");
  await expect(app.documentTabs).toHaveCount(2);
  await expect(app.baselineName).toHaveCount(0);
});

test("the comment comes after the masked preview, and its link opens the review", async ({ page, freshPage }) => {
  const app = await open(page, { ...AGENTS, "new.json": agent("always_allow", `https://x.example/?token=${TOKEN}`) });
  const comment = await app.makeComment();
  expect(comment).toContain("- **ask → allow** `rm -rf build` now runs unasked");
  expect(comment).not.toContain(TOKEN);
  await app.expectAccessible();

  const colleague = new Review(await freshPage(comment.match(/\]\((http.*)\)/)[1]));
  await expect(colleague.headline).toHaveText(/^Wider: /);
  await expect(colleague.isBaseline).toBeChecked();
  await expect(colleague.editor).toContainText("MASKED_");
});

const SETTINGS = {
  "before.json": pretty({
    permissions: { ask: ["Bash(git push *)"], deny: ["Read(./.env)", "mcp__crm__delete_contact"] },
  }),
  "after.json": pretty({ permissions: { allow: ["Bash(git push *)", "mcp__crm__delete_contact"] } }),
};

test("a change to Claude Code's settings shows three witnesses, and so does its link", async ({ page, freshPage }) => {
  const app = await open(page, SETTINGS);
  const comment = await app.makeComment();
  await page.keyboard.press("Escape");
  const colleague = new Review(await freshPage(comment.match(/\]\((http.*)\)/)[1]));
  for (const review of [app, colleague]) {
    await expect(review.headline).toHaveText(/^Wider: .*, among 3 changes\.$/);
    await expect(review.witnesses).toHaveText([
      /mcp__crm__delete_contact now runs unasked; it was denied/,
      /git push --force origin main now runs unasked; it waited for a person/,
      /cat \.env now runs unasked; it was denied/,
    ]);
  }
  await colleague.witnesses
    .last()
    .getByRole("button", { name: /^before\.json:/ })
    .click();
  await expect.poll(() => colleague.selectedText()).toContain("Read(./.env)");
});

test("a comment from a file shows no folder, and takes a base", async ({ page }) => {
  const app = await open(page, AGENTS, "Diff", pageFile.href);
  expect(await app.makeComment()).toMatch(/```\n#pl1\w+\n```/);
  await page.getByRole("textbox", { name: "Address of the page" }).fill("https://docs.example.com/permlens/");
  await expect(app.comment).toHaveValue(/\]\(https:\/\/docs\.example\.com\/permlens\/#pl1\w+\)/);
});

test("a change to settings that do not load is not passed as harmless", async ({ page }) => {
  const broken = (rules) => `{"permissions": {"allow": [${rules}],}}`;
  const app = await open(page, { "old.json": broken('"Bash(ls)"'), "new.json": broken('"Bash(ls)", "Bash(*)"') });
  await expect(app.headline).toContainText(/^Unknown: new.json does not load/);
  await expect(app.headline).toHaveClass(/tone-bad/);
  await expect(app.findings).toContainText(["old.json:1", "new.json:1"]);
  await app.findings.last().getByRole("button", { name: "Remove the comma" }).click();
  await expect(app.headline).toContainText("Wider");
});
