import { createHash } from "node:crypto";
import { App, openApp, openEmpty } from "./support/app.ts";
import { coldTest, expect, pageFile, test } from "./support/index.ts";
import { openShare } from "./support/share.ts";

const TOKEN = ["ghp", "aB3d".repeat(9)].join("_");
const FILES = {
  "settings.json": JSON.stringify({ env: { GH_TOKEN: TOKEN }, permissions: { allow: ["Bash(bluebird *)"] } }, null, 2),
  "call.json": JSON.stringify({ command: `echo ${TOKEN} > /home/marisol/out`, note: "<b>é\u202e</b>" }, null, 2),
};

/** A log that hardly compresses. */
function noise(lines) {
  const line = (_, n) => JSON.stringify({ n, sum: createHash("sha256").update(`${n}`).digest("hex") });
  return Array.from({ length: lines }, line).join("\n");
}

const openDialog = (page, files = FILES, url = "/") => openShare(page, files, url);

test("the preview comes first, and the link opens the masked case elsewhere", async ({ page, freshPage, site }) => {
  const share = await openDialog(page, FILES, "/?ticket=private");
  await expect(share.headline).toHaveText("Masked 2 secrets in 3 places.");
  await expect(share.dialog.getByRole("listitem").first()).toContainText("2 times · settings.json:3 · call.json:2");
  await expect(share.text.locator("mark")).toHaveText(["MASKED_TOKEN_1", "maskeduser1"]);
  await expect(share.text).toContainText("<b>é\\u202e</b>");
  await expect(share.field).toHaveCount(0);

  const link = await share.makeLink();
  expect(link.split("#")[0]).toBe(new URL(site.url).href);
  await expect(share.headline).toHaveText(`The link has ${link.length} characters.`);
  expect(new URL(page.url()).hash).toBe("");

  const colleague = new App(await freshPage(link));
  await expect(colleague.documentNames).toHaveText(Object.keys(FILES));
  await expect(colleague.editor).toContainText("echo MASKED_TOKEN_1 > /home/maskeduser1/out");
});

test("undo, redo and one's own words change the text, its copy and its download", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const share = await openDialog(page);
  await share.dialog.getByRole("tab", { name: "settings.json" }).click();
  await share.dialog.getByRole("button", { name: /^Undo.*GitHub/ }).click();
  await expect(share.headline).toHaveText("Masked 1 secret, and left 1 in.");
  await expect(share.text).toContainText(TOKEN);
  await share.dialog.getByRole("button", { name: /^Redo/ }).click();

  await share.word.fill("absent");
  await share.word.press("Enter");
  await expect(share.dialog.getByText("no match")).toBeVisible();
  await share.app.button("Remove absent").click();
  await share.word.fill("bluebird");
  await share.app.button("Make link").click();
  await expect(share.text, "a word left in the field is masked first").toContainText("Bash(maskedword1 *)");

  const masked = FILES["settings.json"].replace(TOKEN, "MASKED_TOKEN_1").replace("bluebird", "maskedword1");
  expect(await share.save("Download")).toBe(masked);
  await share.app.button("Copy text").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(masked);
  const link = await share.makeLink();
  await share.app.button("Copy link").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);

  await page.keyboard.press("Escape");
  await share.app.button("Share").click();
  await expect(share.app.button("Remove bluebird")).toBeVisible();
});

coldTest("nothing is offered from a preview or a link that is out of date", async ({ page }) => {
  await page.clock.install();
  const share = await openDialog(page);
  const first = await share.makeLink();
  await share.app.button("Back").click();
  // With the clock stopped, the page never gets round to asking the engine.
  await page.clock.pauseAt(Date.now() + 5000);
  await share.word.fill("bluebird");
  await share.word.press("Enter");
  for (const name of ["Make link", "Copy text", "Download"]) {
    await expect(share.dialog.getByRole("button", { name, exact: true })).toBeDisabled();
  }
  await page.clock.runFor(100);
  await share.app.button("Make link").click();
  await expect(share.app.button("Copy link")).toBeDisabled();
  await expect(share.field).toHaveValue("");
  await page.clock.resume();
  await expect(share.field).toHaveValue(/#pl1c/);
  expect(await share.field.inputValue()).not.toBe(first);

  await share.app.drop({ "late.json": "{}" });
  await expect(share.dialog.getByRole("tab", { name: "late.json" })).toBeVisible();
  await expect(share.field).toHaveCount(0);
});

test("a page opened from a file keeps its path out of the link", async ({ page }) => {
  const share = await openDialog(page, FILES, pageFile.href);
  expect(await share.makeLink()).toMatch(/^#pl1c[0-9A-Za-z]+$/);
  await share.base.fill("docs.example.com");
  await expect(share.dialog).toContainText("whole address");
  await expect(share.app.button("Copy link")).toBeDisabled();
  await share.base.fill(`https://me:${"pw"}@docs.example.com/lens/#old`);
  await expect(share.field).toHaveValue(/^https:\/\/docs\.example\.com\/lens\/#pl1c/);
});

test("a long link gets a warning, and a cut one says so", async ({ page, freshPage }) => {
  const share = await openDialog(page, { "log.jsonl": noise(100) });
  const link = await share.makeLink();
  await expect(share.dialog).toContainText("some chat tools may cut or refuse it");
  await expect(new App(await freshPage(link.slice(0, 2000))).notice).toContainText("This link is cut off");
});

test("a case too big for a link travels as a case file", async ({ page, freshPage, site }) => {
  test.slow();
  const share = await openDialog(page, { "log.jsonl": `${noise(30_000)}\n{"token":"${TOKEN}"}` });
  await expect(share.dialog).toContainText(/Part 1 of \d+, 2.5 MB/);
  await share.app.button("Next").click();
  await expect(share.text).not.toContainText('{"n":0,');
  await expect(share.text).toContainText('{"n":1000,');
  await share.app.button("Make link").click();
  await expect(share.dialog).toContainText("Share this as a case file", { timeout: 30_000 });
  const file = await share.save("Case file");
  expect(JSON.parse(file).documents[0].text.endsWith('{"token":"MASKED_TOKEN_1"}')).toBe(true);

  const colleague = await openApp(await freshPage(), site.url);
  await colleague.openFiles({ "permlens-case.json": file });
  await expect(colleague.documentNames).toHaveText(["log.jsonl"], { timeout: 30_000 });
});

test("the preview shows a case's context, masked too", async ({ page }) => {
  const app = await openEmpty(page);
  const context = { cwd: "/home/marisol/app" };
  await app.paste(JSON.stringify({ version: 1, documents: [{ name: "a.json", text: "{}" }], context }));
  await expect(app.documentNames).toHaveText(["a.json"]);
  await app.button("Share").click();
  await page.getByRole("tab", { name: "Context" }).click();
  await expect(page.getByRole("dialog").getByRole("tabpanel")).toHaveText("Working directory: /home/maskeduser1/app");
});

test("the keyboard alone undoes a replacement and reaches the link", async ({ page }) => {
  const share = await openDialog(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(share.headline).toContainText("left 1 in");
  await expect(share.dialog.getByRole("button", { name: /^Redo/ })).toBeFocused();
  await share.app.button("Make link").press("Enter");
  await expect(share.field).toHaveValue(/#pl1c/);
  await page.keyboard.press("Tab");
  await expect(share.base).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(share.app.button("Share")).toBeFocused();
});

test("a preview with a word of one's own and an undone replacement is accessible and fits", async ({ page }) => {
  await page.setViewportSize({ width: 380, height: 800 });
  const share = await openDialog(page);
  await share.word.fill("bluebird");
  await share.word.press("Enter");
  await share.dialog.getByRole("button", { name: /^Undo/ }).nth(1).click();
  await share.expectTidy();
});
