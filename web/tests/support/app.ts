// The page as a user drives it: `const app = await openApp(page)`.

import { writeFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./index.ts";

/** Colours do not vary with the width, nor layout with the theme, so two looks cover both. */
export const LOOKS = [
  ["dark", 380],
  ["light", 1280],
];

/** Opens the page and waits until the engine has answered. */
export async function openApp(page, url = "/") {
  await page.goto(url);
  const app = new App(page);
  await app.settled();
  return app;
}

/** Opens the page as after "Start empty" and a reload. That spares the engine the example, which most tests replace at once. */
export async function openEmpty(page, url = "/", view = {}) {
  await page.addInitScript((view) => {
    const work = { documents: [{ name: "untitled", text: "", autoNamed: true }], view, isOwn: true, lost: [] };
    if (window === top) sessionStorage["permlens.work"] ??= JSON.stringify(work);
  }, view);
  return openApp(page, url);
}

/** Opens the page on Explain. A policy that is then added stays there, where it would otherwise open on its audit. */
export function openExplain(page) {
  return openEmpty(page, "/", { tool: "explain" });
}

export class App {
  constructor(page) {
    this.page = page;
    this.documentTabs = page.getByRole("tablist", { name: "Documents" }).getByRole("tab");
    this.documentNames = this.documentTabs.locator(".user-text");
    this.editor = page.getByRole("textbox", { name: /^Text of / });
    this.kind = page.getByRole("combobox", { name: "Kind" });
    this.tool = page.getByRole("region", { name: "Tools" }).getByRole("tabpanel");
    this.headline = this.tool.locator(".headline").first();
    this.findings = this.tool.locator(".finding");
    this.notice = page.locator(".notice");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Waits until the tool on show has an answer about the text as it is. */
  async settled() {
    await expect(this.headline).toBeVisible();
    await expect(this.page.locator('[aria-busy="true"]')).toHaveCount(0);
  }

  /** Pastes with the focus outside the editor, which adds a document. Given a name, renames it. */
  async paste(text, name) {
    await paste(this.page.locator("body"), text);
    if (name) await this.rename(name);
  }

  /** Pastes at the editor's cursor. */
  async pasteInEditor(text) {
    await this.editor.focus();
    await paste(this.editor, text);
  }

  /** Replaces the text in the editor, as typing would. */
  async type(text) {
    await this.editor.press("ControlOrMeta+a");
    // In Firefox, Playwright inserts text by editing the DOM from a script, which adds a line.
    if (this.page.context().browser().browserType().name() === "chromium") await this.page.keyboard.insertText(text);
    else await this.pasteInEditor(text);
  }

  /** Opens files through the picker. `files` maps names to texts or bytes. */
  async openFiles(files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Open files").click();
    const all = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    }));
    // A buffer travels to the browser as base64, which takes seconds for a big one.
    const hasBigFile = all.some(({ buffer }) => buffer.length > 1e6);
    await (await chooser).setFiles(hasBigFile ? all.map(saveToDisk) : all);
  }

  /** Drops files on the editor. `files` maps names to texts. */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle((entries) => {
      const data = new DataTransfer();
      for (const [name, text] of entries) data.items.add(new File([text], name));
      return data;
    }, Object.entries(files));
    await this.editor.dispatchEvent("drop", { dataTransfer });
  }

  /** Drops a real folder on the page, as a file manager would. Only Chromium can be told to. */
  async dropFolder(path, notice = "Nothing was uploaded") {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
    }
    await expect(this.notice).toContainText(notice);
    await this.settled();
  }

  async pickFolder(button, path) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(path);
  }

  async rename(name) {
    await this.button("Rename document").click();
    const field = this.page.getByRole("textbox", { name: "Name", exact: true });
    await field.fill(name);
    await field.press("Enter");
  }

  async chooseDocument(name) {
    await this.documentTabs.filter({ has: this.page.getByText(name, { exact: true }) }).click();
  }

  async chooseTool(label) {
    await this.page.getByRole("tablist", { name: "Tools" }).getByRole("tab", { name: label }).click();
  }

  async chooseFromMenu(menu, item) {
    await this.page.getByRole("button", { name: menu }).click();
    await this.page.getByRole("menu").getByText(item).click();
  }

  async chooseExample(question) {
    await this.chooseFromMenu("Examples", question);
    await this.settled();
  }

  /** Goes through the share dialog as it stands, and returns the link. */
  async shareLink() {
    await this.button("Share").click();
    await this.button("Make link").click();
    await expect(this.button("Copy link")).toBeEnabled();
    const link = await this.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }

  /** Expects the editor to hold this text. It has to be short, as only the lines in view are drawn. */
  async expectText(text) {
    const lines = () => this.editor.locator(".cm-line").allTextContents();
    await expect.poll(async () => (await lines()).join("\n")).toBe(text);
  }

  selectedText() {
    return this.page.evaluate(() => getSelection().toString());
  }

  /** What axe-core finds in what is on show. */
  async violations() {
    // Loading axe takes as long as running it, so it is loaded once for a page without frames.
    const isLoaded = await this.page.evaluate(() => "axe" in window && window.frames.length === 0);
    const builder = new AxeBuilder({ page: this.page, axeSource: isLoaded ? ";" : undefined });
    const axe = builder.setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await axe.analyze();
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }

  async expectAccessible() {
    expect(await this.violations()).toEqual([]);
  }
}

function saveToDisk({ name, buffer }) {
  const path = test.info().outputPath(name);
  writeFileSync(path, buffer);
  return path;
}

function paste(target, text) {
  return target.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true });
    // Firefox takes no data in the constructor.
    element.dispatchEvent(Object.defineProperty(event, "clipboardData", { value: clipboardData }));
  }, text);
}
