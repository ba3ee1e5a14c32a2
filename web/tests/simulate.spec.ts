import { readFileSync } from "node:fs";
import { App, openExplain } from "./support/app.ts";
import { expect, sharedFile, test } from "./support/index.ts";

const OWN = readFileSync(new URL("../examples/which-rule/settings.json", import.meta.url), "utf8");

const callBox = (page) => page.getByRole("textbox", { name: "Try a call" });
const verdict = (page) => page.locator(".call-answer .decision-answer .badge");
const mode = (page, name) => page.getByRole("list", { name: "In each mode" }).getByRole("button", { name });
const rule = (page, text) => page.locator(".rule-line").filter({ hasText: text });

async function openWith(page, settings, call) {
  const app = await openExplain(page);
  await app.paste(settings);
  await expect(page.getByText(/^Models Claude Code \d/)).toBeVisible();
  if (call) await callBox(page).fill(call);
  return app;
}

for (const [name, settings] of [
  ["the article's settings", () => sharedFile("articles/settings.json")],
  ["our own settings", () => OWN],
]) {
  test(`${name} go from paste to a located reason`, async ({ page }) => {
    const app = await openWith(page, settings(), "npm test && cat .env");
    await expect(verdict(page)).toHaveText("deny");
    await expect(page.locator(".parts .badge")).toHaveText(["allow", "deny"]);
    await page.locator('.parts .reason[data-role="decides"] .place').last().click();
    await expect.poll(() => app.selectedText()).toBe('"Read(./.env)"');
    await app.expectAccessible();
  });
}

test("every mode is shown, and a click judges the call in one", async ({ page }) => {
  await openWith(page, '{"permissions": {"disableBypassPermissionsMode": "disable"}}', "make");
  await expect(mode(page, "default")).toHaveText(/ask.*assumed/);
  await expect(mode(page, "auto")).toContainText("depends");
  await expect(mode(page, "bypassPermissions")).toContainText("disabled");
  await mode(page, "dontAsk").click();
  await expect(verdict(page)).toHaveText("deny");
  await expect(mode(page, "dontAsk")).toHaveAttribute("aria-pressed", "true");
});

test("advice is applied to the file, and changes the verdict", async ({ page }) => {
  const app = await openWith(page, '{"permissions": {"allow": ["Bash(npm test *)"]}}', "npm test && make docs");
  await expect(verdict(page)).toHaveText("ask");
  await page.getByRole("button", { name: "Apply: Add Bash(make docs) to allow" }).click();
  await app.expectText('{"permissions": {"allow": ["Bash(npm test *)", "Bash(make docs)"]}}');
  await expect(verdict(page)).toHaveText("allow");
});

test("calls worth trying come from the rules, and a long list can be searched", async ({ page }) => {
  const allow = Array.from({ length: 1100 }, (_, n) => `Bash(task${n} *)`);
  await openWith(page, JSON.stringify({ permissions: { allow } }));
  await page.getByRole("button", { name: "DEBUG=1 task0" }).click();
  await expect(verdict(page)).toHaveText("ask");
  await page.getByRole("searchbox", { name: "Find a rule" }).fill("task1099");
  await expect(page.locator(".rule-line code")).toHaveText(["Bash(task1099 *)"]);
});

test("a log fills the timeline, and gives each rule its hits", async ({ page }) => {
  const app = await openExplain(page);
  await app.chooseExample("Which rules did this run use?");
  await expect(app.headline).toContainText("Of 6 calls, the log shows 1 denied and 1 held.");
  await expect(page.getByRole("option").filter({ hasText: "git push" })).toContainText("allowed by the host");
  await expect(page.getByRole("option").filter({ hasText: "Read" })).toContainText("thread Find the rounding");
  await expect(page.getByRole("region", { name: "Selected call" })).toContainText("Bash(npm publish *)");
  await page.getByRole("tab", { name: "Policy" }).click();
  for (const text of ["npm run lint", "npm test", "./src/**"]) await expect(rule(page, text)).toContainText("1 hit");
  await page.getByRole("checkbox", { name: "Only those with no hit" }).check();
  await expect(rule(page, "git commit")).toContainText("no hit");
  await expect(rule(page, "npm test")).toHaveCount(0);
});

test("a link reopens the call and its context", async ({ page, freshPage }) => {
  const app = await openWith(page, OWN, "Write /srv/shop/lib/a.ts");
  await page.getByText("Context", { exact: true }).click();
  await page.getByRole("combobox", { name: "Mode" }).selectOption("dontAsk");
  await page.getByRole("textbox", { name: "Working directory" }).fill("/srv/shop");
  await expect(verdict(page)).toHaveText("deny");
  await page.getByRole("textbox", { name: "--allowedTools" }).fill("Edit(lib/**)");
  await expect(verdict(page)).toHaveText("allow");

  const other = await freshPage(await app.shareLink());
  await new App(other).settled();
  await expect(callBox(other)).toHaveValue("Write /srv/shop/lib/a.ts");
  await expect(other.locator(".session-context summary")).toContainText("dontAsk · /srv/shop · --allowedTools");
  await expect(verdict(other)).toHaveText("allow");
});

test("the headline answers the call, and the call box stays where it is", async ({ page }) => {
  const app = await openWith(page, '{"permissions": {"ask": [], "deny": ["Bash(git push *)"]}}');
  await expect(app.headline).toHaveText("1 deny rule is in force, in the mode default.");
  const before = await callBox(page).boundingBox();
  await callBox(page).fill("git push origin main");
  await expect(app.headline).toHaveText("It is denied: the deny rule Bash(git push *) covers git push origin main.");
  expect(await callBox(page).boundingBox()).toEqual(before);
  await callBox(page).fill("");
  await expect(app.headline).toContainText("1 deny rule");
});

test("a call is tried in the folder of the log", async ({ page }) => {
  const app = await openExplain(page);
  await app.chooseExample("Which rules did this run use?");
  await page.getByRole("tab", { name: "Policy" }).click();
  await expect(page.locator(".session-context summary")).toContainText("/home/dev/shop (from the log)");
  await callBox(page).fill("Edit /home/dev/shop/src/cart.ts");
  await expect(verdict(page)).toHaveText("allow");
});

test("one click mends a file full of comments", async ({ page }) => {
  const app = await openWith(page, '{"permissions": {\n// a\n// b\n// c\n"deny": ["Bash(make)"]}}', "make");
  await expect(app.headline).toContainText("does not load");
  await app.button("Fix all 3").click();
  await expect(app.headline).toHaveText(/^It is denied/);
});

test("a finding about a flag names it, in Explain and in Check", async ({ page }) => {
  const app = await openWith(page, '{"permissions": {}}');
  await page.getByText("Context", { exact: true }).click();
  await page.getByRole("textbox", { name: "--allowedTools" }).fill("Write(src/**)");
  await expect(page.locator(".fault")).toHaveText(/allows nothing.* --allowedTools$/);
  await app.chooseTool("Check");
  await expect(app.findings).toHaveText([/--allowedTools.*allows nothing/]);
  await app.expectAccessible();
});

test("the deciding reason stands once under the headline, with its place", async ({ page }) => {
  const app = await openWith(page, OWN, "npm publish");
  await expect(app.headline).toContainText("the deny rule Bash(npm publish *) covers");
  const answer = await page.locator(".call-answer .decision").textContent();
  expect(answer.match(/deny rule Bash\(npm publish/g)).toHaveLength(1);
  await page.locator(".decision-answer .place").click();
  await expect.poll(() => app.selectedText()).toBe('"Bash(npm publish *)"');
});
