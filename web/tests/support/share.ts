import { readFileSync } from "node:fs";
import { openEmpty } from "./app.ts";
import { expect } from "./index.ts";

/** Opens files, or a case file that holds documents of the given names, and then the share dialog. */
export async function openShare(page, files, url = "/", names = Object.keys(files)) {
  const app = await openEmpty(page, url);
  await app.openFiles(files);
  await expect(app.documentNames).toHaveText(names);
  return shareFrom(app);
}

export async function shareFrom(app) {
  const { page } = app;
  await app.button("Share").click();
  const dialog = page.getByRole("dialog");
  await expect(app.button("Make link")).toBeEnabled({ timeout: 30_000 });
  const field = dialog.getByRole("textbox", { name: "Link", exact: true });
  return {
    app,
    dialog,
    field,
    headline: dialog.locator(".headline"),
    text: dialog.getByRole("tabpanel"),
    word: dialog.getByRole("textbox", { name: "Also mask" }),
    base: dialog.getByRole("textbox", { name: /^Address/ }),
    tick: (name) => dialog.getByRole("checkbox", { name }).check(),
    unfold: (title) => dialog.locator("summary", { hasText: title }).click(),
    async expectTidy() {
      await app.settled();
      await app.expectAccessible();
      expect(await dialog.locator(".dialog-body").evaluate((e) => e.scrollWidth - e.clientWidth)).toBe(0);
    },
    async makeLink() {
      await app.button("Make link").click();
      await expect(field).toHaveValue(/#pl1c/);
      return field.inputValue();
    },
    async save(button) {
      const saved = page.waitForEvent("download");
      await dialog.getByRole("button", { name: button, exact: true }).click();
      return readFileSync(await (await saved).path(), "utf8");
    },
  };
}
