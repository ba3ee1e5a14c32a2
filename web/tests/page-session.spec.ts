import { readFileSync } from "node:fs";
import { App, openApp, openEmpty } from "./support/app.ts";
import { expect, pageFile, test } from "./support/index.ts";
import { serve } from "./support/site.ts";

test("a reload keeps the text, the address stays, and nothing outlives the tab", async ({ page, context, baseURL }) => {
  const app = await openEmpty(page);
  await app.paste("[1]", "mine.json");
  await app.type("[1, 2]");
  expect(page.url()).toBe(baseURL);
  await page.reload();
  await app.expectText("[1, 2]");

  expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
  const other = await openApp(await context.newPage());
  await expect(other.documentNames).toHaveText(["session.jsonl", "agent.json"]);
});

test("storage that refuses is reported, and the page works on", async ({ page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  const app = await openApp(page);
  await app.paste("[1,]");
  await expect(app.findings).toHaveCount(1);
  await expect(page.getByRole("contentinfo")).toContainText("a reload would lose your changes");
});

test("earlier work is set aside, several levels deep and over a reload", async ({ page }) => {
  const app = await openEmpty(page);
  await app.paste("[1]", "first.json");
  await app.button("Start empty").click();
  await app.paste("[2]", "second.json");
  await app.chooseExample("Does this fit my schema?");
  await app.button("Go back").click();
  await app.expectText("[2]");

  await app.chooseExample("Is this event well formed?");
  await page.reload();
  await app.chooseFromMenu("Earlier work (2)", "first.json");
  await app.expectText("[1]");
  await app.chooseFromMenu("Earlier work (1)", "second.json");
  await app.expectText("[2]");
  await expect(app.button("Earlier work (1)")).toBeVisible();
});

test("the editor works without the engine, whose failure is shown", async ({ page }) => {
  const html = readFileSync(pageFile, "utf8");
  const site = await serve(html.slice(0, html.lastIndexOf('<script id="permlens-engine"')));
  const app = new App(page);
  await page.goto(site.url);
  site.close();
  await app.paste("[1]");
  await app.type("[1, 2]");
  await expect(app.tool).toContainText("The engine could not start");
  await app.expectText("[1, 2]");
});
