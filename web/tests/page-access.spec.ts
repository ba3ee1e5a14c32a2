// A tour of every view and dialog. With PERMLENS_SCREENSHOTS set to a folder, it leaves a picture of each there.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { App, LOOKS, openApp, openEmpty, openExplain } from "./support/app.ts";
import { expect, pageFile, test } from "./support/index.ts";
import { shareFrom } from "./support/share.ts";
import { serveFiles } from "./support/site.ts";

test.describe.configure({ mode: "parallel", timeout: 400_000 });

const TOKEN = ["ghp", "Zx9k".repeat(9)].join("_");
const example = (path) => readFileSync(new URL(`../examples/${path}`, import.meta.url), "utf8");

/** Expects what is on show to be accessible and to fit, in each look. */
async function inspect(app, view) {
  const { page } = app;
  const folder = process.env.PERMLENS_SCREENSHOTS;
  for (const [colorScheme, width] of LOOKS) {
    await test.step(`${view}: ${colorScheme}, ${width} px`, async () => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
      const name = `${view.replace(/\W+/g, "-")}.${colorScheme}.${width}.png`;
      if (folder) await page.screenshot({ path: join(folder, name), fullPage: true });
      expect.soft(await app.violations(), name).toEqual([]);
      const overflows = await page
        .locator("html, .tool, .dialog-body")
        .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className));
      expect.soft(overflows, `${name} scrolls sideways`).toEqual([]);
    });
  }
}

test("every example", async ({ page }) => {
  const app = await openApp(page);
  await app.button("Examples").click();
  const questions = await page.getByRole("menuitem").evaluateAll((items) => items.map((item) => item.firstChild.data));
  expect(questions.length).toBeGreaterThan(4);
  await inspect(app, "examples menu");
  await page.keyboard.press("Escape");

  for (const question of questions) {
    await page.setViewportSize({ width: 380, height: 800 });
    await app.chooseExample(question);
    await expect(app.headline).not.toContainText("no answer");
    await expect(app.headline).toBeInViewport();
    await inspect(app, question);
  }
  await app.button("Start empty").click();
  await inspect(app, "empty");
});

test("a session in every tool", async ({ page }) => {
  const app = await openApp(page);
  await app.button("Deny").first().click();
  await app.button("Allow").last().click();
  await expect(app.button("Copy")).toBeEnabled();
  await inspect(app, "reply");

  await app.chooseExample("Why was this call denied?");
  await app.button("Back to the call").click();
  await app.button("Counts").click();
  await inspect(app, "story and counts");
  await page.getByRole("tab", { name: "Policy" }).click();
  await page.getByRole("textbox", { name: "Try a call" }).fill("rm -rf build");
  await expect(app.tool).toContainText("Read as");
  await inspect(app, "typed call");

  for (const tool of ["Check", "Format", "Schema", "Diff"]) {
    await app.chooseTool(tool);
    await app.settled();
    await inspect(app, tool);
  }
  await page.getByRole("button", { name: /^First record/ }).click();
  await inspect(app, "record dialog");
  await page.keyboard.press("Escape");
  await app.chooseTool("Schema");
  await page.getByTitle("Read this built-in schema").first().click();
  await inspect(app, "schema dialog");
});

test("proposals, their replay, pins and their export", async ({ page }) => {
  const app = await openApp(page);
  const log = ["read", "bash", "read", "bash"].flatMap((name, index) => [
    { type: "agent.tool_use", id: `u${index}`, name, input: {}, evaluated_permission: "ask" },
    { type: "user.tool_confirmation", id: `c${index}`, tool_use_id: `u${index}`, result: "allow" },
  ]);
  const tools = [{ type: "agent_toolset_20260401", default_config: { permission_policy: { type: "always_ask" } } }];
  await app.openFiles({
    "agent.json": JSON.stringify({ name: "triage", model: "claude-opus-4-5", tools }, null, 2),
    "session.jsonl": log.map((event) => JSON.stringify(event)).join("\n"),
  });
  await page.getByText("Fewer prompts.").click();
  await inspect(app, "proposals");
  await app.button("Review this change").click();
  await app.button("Pin as ask").click();
  await expect(page.getByRole("region", { name: "Replay of the log" })).toBeVisible();
  await expect(app.button("See the pins")).toBeVisible();
  await inspect(app, "replay and broken pin");
  await app.button("Review comment").click();
  await app.button("Make comment").click();
  await inspect(app, "review comment");
  await page.keyboard.press("Escape");
  await app.button("See the pins").click();
  await inspect(app, "pins");
  await app.button("Export as a test…").click();
  await inspect(app, "export dialog");
});

test("the editor's panels, the context, and a big document", async ({ page }) => {
  const app = await openExplain(page);
  await app.paste(example("which-rule/settings.json"));
  await page.getByText("Context", { exact: true }).click();
  await app.editor.press("ControlOrMeta+f");
  await inspect(app, "search, context and samples");
  await app.chooseTool("Diff");
  await app.button("Remove document").click();
  await app.button("Undo").click();
  await inspect(app, "nothing to compare");

  await app.chooseExample("Why does my settings file not load?");
  await app.editor.press("F8");
  await expect(page.locator(".cm-diagnostic")).toBeVisible();
  await inspect(app, "finding in the editor");
  await app.editor.press("ControlOrMeta+Home");
  await app.editor.press("ArrowRight");
  await page.keyboard.type('"e');
  await expect(page.getByRole("listbox", { name: "Completions" })).toBeVisible();
  await inspect(app, "completions");

  await app.chooseExample("Which rule fired?");
  await app.openFiles({ "big.jsonl": `${`{"padding": "${"x".repeat(200)}"}\n`.repeat(10_000)}{"last": 1,}` });
  await app.findings.click();
  await expect(page.locator(".big-line mark")).toBeVisible();
  await inspect(app, "big document");
});

test("sharing, with every option, and unlocking", async ({ page }) => {
  const app = await openEmpty(page);
  await app.openFiles({
    "session.jsonl": example("stuck-session/session.jsonl").replace("make test", `make test GITHUB_TOKEN=${TOKEN}`),
    "agent.json": example("stuck-session/agent.json"),
  });
  await expect(app.documentNames).toHaveCount(2);
  const share = await shareFrom(app);
  await inspect(app, "share preview");
  await share.tick("Share only the selected calls");
  await share.unfold("Select more calls");
  await share.unfold("Mask hosts and paths");
  await share.word.fill("checkout");
  await share.word.press("Enter");
  await inspect(app, "share options");

  await share.makeLink();
  await inspect(app, "share link");
  await share.unfold("Embed it in docs");
  await expect(page.getByRole("region", { name: "Preview" }).locator(".headline")).toBeVisible();
  await inspect(app, "share embed");
  await share.unfold("Lock with a passphrase");
  await share.dialog.getByLabel("Passphrase", { exact: true }).fill("plum orbit tack");
  await app.button("Lock").click();
  await expect(share.field).toHaveValue(/#pl1e/, { timeout: 60_000 });
  await inspect(app, "share locked");

  const link = await share.field.inputValue();
  await page.keyboard.press("Escape");
  await app.paste(link);
  await page.getByLabel("Passphrase", { exact: true }).fill("plum");
  await app.button("Unlock").click();
  await expect(page.getByRole("alert")).toBeVisible({ timeout: 60_000 });
  await inspect(app, "unlock");
});

test("the element and the frame", async ({ page, requests }) => {
  const app = await openEmpty(page);
  await app.chooseExample("Which rule fired?");
  const link = new URL(await app.shareLink());
  await page.goto(`/?embed${link.hash}`);
  await expect(page.locator(".decision")).toBeVisible();
  await inspect(app, "frame");

  const files = {
    "/index.html": `<!doctype html><html lang="en"><title>Docs</title><script type="module" src="permlens.js"></script>
      <main><h1>Docs</h1><perm-lens><pre>${example("which-rule/settings.json")}</pre><pre>deny cat .env\nask make</pre></perm-lens></main>`,
    "/permlens.js": readFileSync(new URL("permlens.js", pageFile)),
  };
  const site = await serveFiles((path) => files[path]);
  await page.goto(site.url);
  await expect(page.getByRole("list", { name: "Verdicts" })).toBeVisible();
  site.close();
  await inspect(new App(page), "element");
  expect(requests.splice(0)).toEqual([`${site.url}permlens.js`]);
});

test("the theme follows the system until one is chosen", async ({ page }) => {
  const background = () => page.locator(".app").evaluate((element) => getComputedStyle(element).backgroundColor);
  const app = await openApp(page);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  await app.chooseFromMenu("Theme", "Light");
  await page.reload();
  expect(await background()).toBe(light);
});
