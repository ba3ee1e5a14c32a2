// The jobs, done with no pointer and no scripted focus. The timeline, the diff's rows and the editor's help have their own such tests.

import { readFileSync } from "node:fs";
import { openApp } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
test.describe.configure({ timeout: 240_000 });

const MOST_STOPS = 60;

/** The key that leads from the focus towards an element, or none once it has the focus. */
function keyTowards(element) {
  const focused = document.activeElement;
  if (focused === element) return undefined;
  const isAhead = Boolean(focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
  const group = element.closest('[role="tablist"], [role="menu"]');
  if (!group?.contains(focused)) return isAhead ? "Tab" : "Shift+Tab";
  if (group.role === "menu") return "ArrowDown";
  return isAhead ? "ArrowRight" : "ArrowLeft";
}

async function openByKeys(page) {
  const app = await openApp(page);
  const { keyboard } = page;
  const reach = async (target) => {
    await expect(target).toBeEnabled();
    for (let stops = 0; stops < MOST_STOPS; stops++) {
      const key = await target.evaluate(keyTowards);
      if (!key) break;
      await keyboard.press(key);
    }
    await expect(target).toBeFocused();
    await expect(target).toBeInViewport();
  };
  const press = async (target, key = "Enter") => {
    const control = typeof target === "string" ? app.button(target).first() : target;
    await reach(control);
    await expect(control, "the focus shows").toHaveCSS("outline-style", "solid");
    await keyboard.press(key);
  };
  return {
    app,
    reach,
    press,
    tab: (name) => reach(page.getByRole("tab", { name, exact: true })),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    async example(name) {
      await press("Examples");
      await press(page.getByRole("menuitem", { name }));
      await app.settled();
    },
  };
}

test("a stuck session is answered and shared, and a tool's policy is changed", async ({ page }) => {
  const { app, reach, press, tab, clipboard } = await openByKeys(page);
  await press("Deny");
  await reach(page.getByRole("textbox", { name: /^Tell the agent why/ }));
  await page.keyboard.type("Not yet");
  await press(app.button("Allow").last(), "Space");
  await expect(app.tool).toContainText("This answers every waiting call.");
  await tab("curl");
  await press("Copy");
  await expect.poll(clipboard).toMatch(/^curl .*Not yet/s);

  await tab("Policy");
  await press(page.getByRole("combobox", { name: "Policy of read" }), "ArrowDown");
  await expect(app.editor).toContainText('"read"');

  await press("Share");
  await press("Make link");
  await press("Copy link");
  await expect.poll(clipboard).toContain("#pl1c");
  await page.keyboard.press("Escape");
  await expect(app.button("Share")).toBeFocused();
});

test("a file is opened, mended, formatted, renamed, removed and brought back", async ({ page }) => {
  const { app, press, tab } = await openByKeys(page);
  const chooser = page.waitForEvent("filechooser");
  await press("Open files");
  await (await chooser).setFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from('{"b": 1, "a": 2,}') });
  await press("line 1:16");
  await expect.poll(() => app.selectedText()).toBe(",");
  await press("Remove the comma");

  await tab("Format");
  await press(page.getByRole("checkbox", { name: "Sort keys" }), "Space");
  await app.settled();
  await press("Apply");
  await app.expectText('{\n  "a": 2,\n  "b": 1\n}\n');

  await press("Rename document");
  await page.keyboard.type("b.json\n");
  await press("Remove document");
  await press(app.notice.getByRole("button", { name: "Undo" }));
  await expect(app.documentNames).toHaveText(["b.json"]);

  await tab("Schema");
  await press("Paste a schema");
  await expect(app.editor).toBeFocused();
  await page.keyboard.insertText('{"required": ["c"]}');
  await expect(app.headline).toHaveText("b.json has 1 error.");
});

test("a call is tried and pinned, a change is reviewed, and the pins are exported", async ({ page }) => {
  const { app, reach, press, tab, example, clipboard } = await openByKeys(page);
  const verdict = page.locator(".decision-answer .badge");
  await example("Which rule fired?");
  await reach(page.getByRole("textbox", { name: "Try a call" }));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("make");
  await expect(app.headline).toContainText("make");
  await press(page.getByRole("button", { name: /^dontAsk/ }));
  await expect(verdict).toHaveText("deny");
  await press("Use this mode for the case");
  await app.settled();
  await press("Pin as deny");

  await press("Review a change");
  await expect(app.documentNames).toHaveCount(2);
  await tab("Explain");
  await press(page.getByRole("button", { name: /^Apply: .*allow/ }));
  await expect(verdict).toHaveText("allow");
  await tab("Diff");
  await expect(app.headline).toContainText("Wider");
  await press("Copy patch");
  await expect.poll(clipboard).toContain("Bash(make)");

  await press("See the pins");
  await press("Export as a test…");
  const saved = page.waitForEvent("download");
  await press("Save case file");
  expect(JSON.parse(readFileSync(await (await saved).path(), "utf8")).expect).toMatchObject([{ verdict: "deny" }]);
  await page.keyboard.press("Escape");

  await example("How do I resume this session?");
  await press("Copy command");
  await expect.poll(clipboard).toContain("claude --resume");
});
