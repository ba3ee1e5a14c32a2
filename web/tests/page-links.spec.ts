import { readFileSync } from "node:fs";
import { App, openApp, openEmpty, openExplain } from "./support/app.ts";
import { expect, test } from "./support/index.ts";
import { operations, spyOnWorkers } from "./support/workers.ts";

/** A link to one document, `theirs.json`, on the Format tool. */
async function makeLink(page) {
  const app = await openEmpty(page);
  await app.paste("[7]", "theirs.json");
  await app.chooseTool("Format");
  return app.shareLink();
}

test("a link opens with its view, and a reload keeps the edits", async ({ page, freshPage, baseURL }) => {
  const link = await makeLink(await freshPage());
  const app = await openApp(page, link);
  await app.expectText("[7]");
  await expect(app.tool).toHaveAccessibleName("Format");
  expect(page.url()).toBe(baseURL);
  await app.type("[8]");
  await page.reload();
  await app.expectText("[8]");
});

test("a link in the address bar or pasted sets the work aside", async ({ page, freshPage }) => {
  const link = await makeLink(await freshPage());
  const app = await openEmpty(page);
  await app.paste("[1]", "mine.json");
  for (const open of [() => page.goto(link), () => app.pasteInEditor(link), () => app.paste(`[see](${link})`)]) {
    await open();
    await expect(app.documentNames).toHaveText(["theirs.json"]);
    await app.button("Go back").click();
    await app.expectText("[1]");
  }

  await page.goto(link.slice(0, -10));
  await expect(app.notice).toContainText("cut off");
  await app.expectText("[1]");
});

test("a link opens however chat or mail has dressed it, and one inside a document stays text", async ({ page }) => {
  const link = await makeLink(page);
  const app = new App(page);
  const dressed = [
    `> ${link.replace(/.{50}/g, "$&\n> ")}`,
    `have a look: ${link} thanks`,
    `see [the case](${link}).`,
    `\`${link}\``,
    `\`\`\`\n${link}\n\`\`\``,
    `"${link}"`,
    link.replace("#", "%23"),
    `[10:32] ana: why is this denied?\n[10:33] ana: ${link}\n[10:35] bo: looking`,
    `### Wider\n\n- **ask → allow** \`make\`\n\n[Open this review in Permlens](${link})\n`,
  ];
  for (const text of dressed) {
    await app.button("Start empty").click();
    await app.pasteInEditor(text);
    await expect(app.documentNames, text).toHaveText(["theirs.json"]);
  }

  await app.paste(link.slice(0, link.indexOf("#") + 7));
  await expect(app.notice).toContainText("cut off");
  for (const text of [`{"see": "${link}"}`, `see: ${link}\nname: notes`]) {
    await app.paste(text);
    await app.expectText(text);
  }

  await app.type("[1]");
  let typed = "[1]";
  for (const text of ["pl2a9f3c1d", "#pl2a9f3c1d", `see ${link}`]) {
    await app.pasteInEditor(text);
    typed += text;
    await app.expectText(typed);
  }
  await app.button("Open the link").click();
  await expect(app.documentNames).toHaveText(["theirs.json"]);
});

test("a case file opens as a case, and one from a newer release loses nothing", async ({ page }) => {
  const caseFile = (version) => JSON.stringify({ version, documents: [{ name: "theirs.json", text: "[7]" }] });
  const app = await openEmpty(page);
  await app.paste("[1]", "mine.json");
  await app.drop({ "case.json": caseFile(1) });
  await expect(app.documentNames).toHaveText(["theirs.json"]);
  await app.button("Go back").click();

  await app.drop({ "newer.json": caseFile(99) });
  await expect(app.notice).toContainText("newer");
  await expect(app.documentNames).toHaveText(["mine.json", "newer.json"]);

  await app.drop({ "index.json": '{"version": 1, "documents": [{"name": "Terms"}]}' });
  await expect(app.documentNames).toHaveText(["mine.json", "newer.json", "index.json"]);
  await app.drop({ "alike.json": caseFile(1) });
  await app.button("Open as plain JSON").click();
  await expect(app.documentNames).toHaveText(["mine.json", "newer.json", "index.json", "alike.json"]);
});

test("an expected call keeps its numbers through a link, a reload and a case file", async ({ page, freshPage }) => {
  const numbers = ["9007199254740993", "1.10", "1e400"];
  const call = `{"tool": "refund", "input": {"amounts": [${numbers}]}, "verdict": "ask"}`;
  const sender = await openApp(page);
  await sender.drop({
    "case.json": `{"version": 1, "documents": [{"name": "a.json", "text": "[7]"}], "expect": [${call}, {"tool": "bare"}]}`,
  });
  await expect(sender.documentNames).toHaveText(["a.json"]);

  const app = new App(await freshPage(await sender.shareLink()));
  await app.expectText("[7]");
  await app.page.reload();
  await app.button("Share").click();
  await app.button("Make link").click();
  const download = app.page.waitForEvent("download");
  await app.button("Case file").click();
  const saved = readFileSync(await (await download).path(), "utf8");
  expect(saved.replace(/\s/g, "")).toContain(`"expect":[${call.replace(/\s/g, "")},{"tool":"bare"}]`);
});

const SETTINGS = JSON.stringify({ permissions: { deny: ["Bash(make *)"] } });
const AGENT = JSON.stringify({ name: "a", model: "claude-opus-4-5", tools: [{ type: "agent_toolset_20260401" }] });

/** A link to a call that is tried under the files. */
async function linkToCall(page, files, platform) {
  const app = await openExplain(page);
  await app.openFiles(files);
  if (platform) await page.getByRole("combobox", { name: "Platform" }).selectOption({ label: platform });
  await page.getByRole("textbox", { name: "Try a call" }).fill("make all");
  await expect(app.headline).toContainText("Bash(make *)");
  return app.shareLink();
}

test("a link's call is answered before its documents are checked", async ({ page, freshPage }) => {
  const link = await linkToCall(await freshPage(), { "settings.json": SETTINGS });
  await spyOnWorkers(page);
  const app = await openApp(page, link);
  await expect(app.headline).toContainText("Bash(make *)");
  await expect
    .poll(async () => (await operations(page)).slice(0, 6))
    .toEqual(["catalog", "openLink", "put", "subjects", "decide", "check"]);
});

test("a link with two platforms never shows an error, or the other's answer", async ({ page, freshPage }) => {
  const files = { "agent.json": AGENT, "settings.json": SETTINGS };
  const link = await linkToCall(await freshPage(), files, "Claude Code");
  await page.addInitScript(() => {
    window.shown = new Set();
    // The pin's button has a note of its own about the two platforms.
    const pinNote = () => document.querySelector(".call-read")?.textContent ?? "";
    const note = () => shown.add(document.querySelector(".tool")?.textContent.replace(pinNote(), ""));
    new MutationObserver(note).observe(document, { childList: true, characterData: true, subtree: true });
  });
  const app = await openApp(page, link);
  await expect(app.headline).toContainText("Bash(make *)");
  expect(await page.evaluate(() => [...shown].join())).not.toMatch(/two platforms|always_allow/);
});
