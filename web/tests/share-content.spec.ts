import { App, openEmpty } from "./support/app.ts";
import { expect, test } from "./support/index.ts";
import { openShare, shareFrom } from "./support/share.ts";

const SETTINGS = JSON.stringify({ permissions: { allow: ["Bash(printenv *)"], deny: ["Bash(git push *)"] } });

/** Its results are plain words, which no pattern could take for secrets. */
function transcript() {
  const line = (type, content) => JSON.stringify({ type, sessionId: "s", message: { role: type, content } });
  const steps = [
    ["printenv DB_PASSWORD", "orchid"],
    ["make report", "tulip"],
    ["git push", "Permission to use Bash has been denied. peony", true],
  ];
  const lines = steps.flatMap(([command, content, is_error], n) => [
    line("assistant", [{ type: "tool_use", id: `toolu_${n}`, name: "Bash", input: { command } }]),
    line("user", [{ type: "tool_result", tool_use_id: `toolu_${n}`, content, is_error }]),
  ]);
  return [line("user", "Log in with lilac"), ...lines].join("\n");
}

test("a pasted transcript becomes a link with the same verdicts, and without its results", async ({
  page,
  freshPage,
}) => {
  const app = await openEmpty(page);
  await app.paste(SETTINGS);
  await expect(app.documentNames).toHaveText(["settings.json"]);
  await app.paste(transcript());
  const rows = (of) => of.getByRole("listbox").getByRole("option");
  await expect(rows(page)).toHaveCount(3);
  const verdicts = await rows(page).allTextContents();

  const share = await shareFrom(app);
  await expect(share.headline).toHaveText("Left out results, error texts and prompts. Found no secret to mask.");
  await share.unfold("Put back what is left out");
  await share.tick("prompts (1)");
  await expect(share.text).toContainText("lilac");
  await share.dialog.getByRole("checkbox", { name: "prompts (1)" }).uncheck();
  await share.unfold("Put back one call");
  await share.tick("make report");
  await expect(share.text).toContainText("tulip");
  await expect(share.text).not.toContainText("orchid");
  await share.expectTidy();
  await share.dialog.getByRole("checkbox", { name: "make report" }).uncheck();
  await expect(share.text).not.toContainText("tulip");

  const colleague = new App(await freshPage(await share.makeLink()));
  await expect(rows(colleague.page)).toHaveText(verdicts);
  await expect(colleague.editor).toContainText("[left out: result]");
  await expect(colleague.page.locator("body")).not.toContainText(/orchid|tulip|peony|lilac/);
});

test("what is put back reaches the link, and nothing else does", async ({ page, freshPage }) => {
  const share = await openShare(page, { "log.jsonl": transcript() });
  await share.unfold("Put back what is left out");
  await share.tick("Everything: share the full text");
  await expect(share.text).toContainText(/lilac.*orchid.*tulip.*peony/s);
  await share.dialog.getByRole("checkbox", { name: "Everything" }).uncheck();
  await share.tick("prompts (1)");
  await expect(share.text).not.toContainText("orchid");
  const colleague = new App(await freshPage(await share.makeLink()));
  await expect(colleague.editor).toContainText("lilac");
  await expect(colleague.editor).not.toContainText(/orchid|tulip|peony/);
});

test("the preview shows a long text whole, and many secrets of one kind as one row", async ({ page }) => {
  const tokens = [..."abcde"].map((letter) => ["ghp", `${letter}B3d`.repeat(9)].join("_"));
  const text = JSON.stringify({ tokens, lines: Array(1500).fill("plain words ".repeat(4)), end: "zinnia" }, null, 1);
  const share = await openShare(page, { "long.json": text });
  const rows = share.dialog.getByRole("list", { name: "Replacements" }).getByRole("listitem");
  await expect(rows).toHaveText([/5 different ones/]);
  await rows.getByRole("button", { name: /^Show/ }).click();
  await expect(rows).toHaveCount(6);

  let seen = await share.text.textContent();
  while (await share.app.button("Next").isEnabled()) {
    const part = await share.text.textContent();
    await share.app.button("Next").click();
    await expect.poll(() => share.text.textContent()).not.toBe(part);
    seen += await share.text.textContent();
  }
  expect(seen).toContain("zinnia");
  expect(seen).toBe(await share.save("Download"));
});

test("an empty tab is not shared", async ({ page, freshPage }) => {
  const app = await openEmpty(page);
  await app.paste(SETTINGS);
  await expect(app.documentNames).toHaveText(["settings.json"]);
  await app.button("New document").click();
  await expect(app.documentNames).toHaveCount(2);
  const colleague = new App(await freshPage(await app.shareLink()));
  await expect(colleague.documentNames).toHaveText(["settings.json"]);
  await expect(colleague.editor).toContainText("printenv");

  await app.button("Start empty").click();
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText(/nothing to share/i);
  await expect(app.button("Make link")).toBeDisabled();
});
