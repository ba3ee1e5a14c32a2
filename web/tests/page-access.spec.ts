import { openApp } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 380],
]) {
  test(`every example is answered, accessible and fits: ${colorScheme}, ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const app = await openApp(page);
    await app.button("Examples").click();
    const examples = await page.getByRole("menuitem").all();
    expect(examples.length).toBeGreaterThan(4);
    await app.expectAccessible();
    await page.keyboard.press("Escape");

    for (const example of examples) {
      await app.button("Examples").click();
      await example.click();
      await app.settled();
      await expect(app.headline).not.toContainText("no answer");
      await expect(app.headline).toBeInViewport();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      await app.expectAccessible();
    }
    await app.button("Start empty").click();
    await app.expectAccessible();
  });
}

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

test("the keyboard alone opens an example, passes the editor and applies a fix", async ({ page }) => {
  const app = await openApp(page);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Enter", "End", "ArrowUp", "ArrowUp", "Enter");
  await expect(app.findings).toContainText("trailing comma");
  await expect(app.button("Examples")).toBeFocused();

  await app.editor.focus();
  await press("Tab", "ArrowRight");
  await expect(app.tool).toHaveAccessibleName("Format");
  await press("ArrowLeft");
  await expect(app.tool).toHaveAccessibleName("Check");
  await press("Tab", "Tab", "Tab", "Tab", "Enter");
  await expect(app.findings).toHaveCount(0);
  await expect(app.editor).toBeFocused();
});
