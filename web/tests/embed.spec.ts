import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { App, openApp } from "./support/app.ts";
import { test as base, expect } from "./support/index.ts";
import { folderAt, serveFiles } from "./support/site.ts";

const dist = folderAt("/permlens/", fileURLToPath(new URL("../../dist", import.meta.url)));
/** What docs/embedding.md asks of a host, and no more. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; img-src data:; connect-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'";
const TOKEN = ["ghp", "q7Lm".repeat(9)].join("_");
const SETTINGS = JSON.stringify({ permissions: { allow: ["Bash(make *)"], deny: ["Read(.env)"] } }, null, 2);

const block = (text) => `<pre><code>${text}</code></pre>`;
const example = (attributes = "", blocks = [SETTINGS, "deny  cat .env\nallow make test"]) =>
  `<perm-lens ${attributes}>${blocks.map(block).join("")}</perm-lens>`;

const test = base.extend({
  /** Opens a docs page with this body, on a site that also has `files`. */
  docs: async ({ page, requests }, use) => {
    let site = null;
    await use(async (body, files = {}, target = page) => {
      const html = `<!doctype html><html lang="en"><title>Docs</title><link rel="stylesheet" href="/site.css">
        <link rel="icon" href="data:,"><script type="module" src="/permlens/permlens.js"></script><main><h1>Docs</h1>${body}</main>`;
      const all = { "/index.html": html, "/site.css": "", ...files };
      site = await serveFiles(
        (path) => all[path] ?? dist(path),
        (path) => (path === "/index.html" ? { "content-security-policy": POLICY } : {}),
      );
      await target.goto(site.url);
      return site;
    });
    site?.close();
    requests.splice(0, requests.length, ...requests.filter((url) => !url.startsWith(site.url)));
  },
});

const verdicts = (scope) => scope.getByRole("list", { name: "Verdicts" }).locator(".badge");

test("an example follows edits, resets, and opens in the full tool", async ({ page, docs }) => {
  await docs(example('names=".claude/settings.json"'));
  const app = new App(page);
  await expect(verdicts(page)).toHaveText(["deny", "allow"]);
  await expect(app.documentNames).toHaveText([".claude/settings.json"]);
  await expect(page.locator("perm-lens > pre").first()).toBeHidden();
  await app.expectAccessible();

  await app.type(`{"permissions": {}, "env": {"KEY": "${TOKEN}"}}`);
  await expect(verdicts(page)).toHaveText(["allow", "ask"]);
  await expect(page.locator("perm-lens")).toContainText("The example expects deny.");

  const popup = page.waitForEvent("popup");
  await app.button("Open in the full tool").click();
  await expect(new App(await popup).editor).toContainText('"KEY": "MASKED_');

  await app.button("Reset").click();
  await expect(verdicts(page)).toHaveText(["deny", "allow"]);
  await app.expectText(SETTINGS);
});

test("without JavaScript the blocks are there to read", async ({ docs, browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await docs(example(), {}, page);
  await expect(page.locator("perm-lens > pre").first()).toHaveText(SETTINGS);
  await expect(page.locator("perm-lens > pre").last()).toBeVisible();
  await page.close();
});

test("twenty examples start one engine, and only once one is in view", async ({ page, docs }) => {
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  await docs(`<div class="long"></div>${example().repeat(20)}`, { "/site.css": ".long { height: 3000px }" });
  await page.evaluate(async () => {
    await customElements.whenDefined("perm-lens");
    // An element hears that it is in view after a frame, and then loads its code.
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });
  expect(workers).toHaveLength(0);
  for (const element of await page.locator("perm-lens").all()) {
    await element.scrollIntoViewIfNeeded();
    await expect(verdicts(element)).toHaveText(["deny", "allow"]);
  }
  expect(workers).toHaveLength(1);
});

test("styles cross in neither direction, and the theme follows the host's", async ({ page, docs }) => {
  const css = `* { letter-spacing: 3px; font-style: italic; text-transform: uppercase }
    .badge, li, button { display: none !important } .night { color: oklch(0.9 0.02 250); background: #111 }`;
  await docs(`<p class="card row">Ours</p>${example()}${example('theme="light"')}`, { "/site.css": css });
  const badge = verdicts(page).first();
  await expect(badge).toBeVisible();
  await expect(badge).toHaveCSS("letter-spacing", "normal");
  await expect(page.locator(".embed .cm-line").first()).toHaveCSS("text-transform", "none");
  await expect(page.getByText("Ours")).toHaveCSS("display", "block");
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);

  await expect(page.locator(".embed").first()).toHaveCSS("color-scheme", "light");
  await page.evaluate(() => document.body.classList.add("night"));
  await expect(page.locator(".embed").first()).toHaveCSS("color-scheme", "dark");
  await expect(page.locator(".embed").last()).toHaveCSS("color-scheme", "light");
});

test("line numbers, buttons and indentation are no part of a block", async ({ page, docs }) => {
  await docs(readFileSync(new URL("../../cmd/permlens/testdata/highlighted.html", import.meta.url), "utf8"));
  await expect(page.locator("perm-lens")).toHaveCount(4);
  for (const element of await page.locator("perm-lens").all()) {
    await element.scrollIntoViewIfNeeded();
    await expect(verdicts(element)).toHaveText(["deny", "allow"]);
    expect(await element.locator(".cm-line").allTextContents()).toEqual(['{"permissions": {"deny": ["Read(.env)"]}}']);
  }
});

test("an example follows a script that adds, reveals, moves, changes and removes it", async ({ page, docs }) => {
  await docs('<aside class="night"></aside>', { "/site.css": ".night { color: #eee; background: #111 }" });
  const [app, element] = [new App(page), page.locator("perm-lens")];
  const folded = `<details><summary>More</summary>${example()}</details>`;
  await page.locator("main").evaluate((main, html) => main.insertAdjacentHTML("beforeend", html), folded);
  await page.getByText("More").click();
  await expect(verdicts(page)).toHaveText(["deny", "allow"]);
  await app.type('{"permissions": {}}');
  await expect(verdicts(page)).toHaveText(["allow", "ask"]);

  await element.evaluate((example) => document.querySelector("aside").append(example));
  await expect(page.locator(".embed")).toHaveCSS("color-scheme", "dark");
  await element.evaluate((example) => example.setAttribute("theme", "light"));
  await expect(page.locator(".embed")).toHaveCSS("color-scheme", "light");
  await app.expectText('{"permissions": {}}');

  await element.evaluate((example) => example.lastChild.replaceChildren("ask git push"));
  await expect(verdicts(page)).toHaveText(["ask"]);
  await element.evaluate((example) => example.setAttribute("mode", "dontAsk"));
  await expect(verdicts(page)).toHaveText(["deny"]);

  const removed = await element.elementHandle();
  await removed.evaluate((example) => example.remove());
  expect(await removed.evaluate((example) => example.shadowRoot.innerHTML)).toBe("<slot></slot>");
  await removed.evaluate((example) => document.querySelector("main").append(example));
  await expect(verdicts(page)).toHaveText(["deny"]);
});

test("a read-only example takes calls and no edits", async ({ page, docs }) => {
  await docs(example('readonly call="make"', [SETTINGS]));
  const app = new App(page);
  await expect(page.locator(".decision-answer .badge")).toHaveText("allow");
  await app.type("{}");
  await page.getByRole("textbox", { name: "Try a call" }).fill("cat .env");
  await expect(page.locator(".decision-answer .badge")).toHaveText("deny");
  await app.expectText(SETTINGS);
});

test("documents come from the same site, and a failure names its cause", async ({ page, docs, problems }) => {
  const site = await docs(
    example('view="diff" src="old/settings.json new/settings.json"', []) +
      example('src="https://other.example/settings.json"', ["kept"]) +
      example('src="gone.json"', []) +
      example('view="dif"'),
    { "/old/settings.json": SETTINGS, "/new/settings.json": Buffer.from('\ufeff{"permissions": {}}', "utf16le") },
  );
  const [review, foreign, gone, typo] = await page.locator("perm-lens").all();
  await expect(review.locator(".headline")).toHaveText(/^Mixed: cat \.env now runs unasked/);
  for (const [element, cause] of [
    [foreign, "must be on this site"],
    [gone, "the site answers 404"],
    [typo, "dif is not a view"],
  ]) {
    await element.scrollIntoViewIfNeeded();
    await expect(element.getByRole("alert")).toContainText(cause);
  }
  await expect(foreign.getByText("kept")).toBeVisible();
  expect(site.hits).toContain("/gone.json");
  expect(problems.splice(0).filter((problem) => !problem.includes("404"))).toEqual([]);
});

test("the share dialog's two snippets work, the frame on another origin", async ({ page, docs, freshPage }) => {
  const site = await docs("");
  const app = await openApp(page, `${site.url}permlens/`);
  await app.paste(SETTINGS);
  await app.chooseTool("Explain");
  await page.getByRole("textbox", { name: "Try a call" }).fill("cat .env");
  await app.button("Share").click();
  await app.button("Make link").click();
  await page.getByText("Embed it in docs").click();
  await expect(page.getByRole("region", { name: "Preview" }).locator(".decision-answer .badge")).toHaveText("deny");
  await app.expectAccessible();
  const snippet = (name) => page.getByRole("textbox", { name, exact: true }).inputValue();
  const [element, frame] = [await snippet("Element"), await snippet("Frame")];

  const listen = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>";
  const wiki = await serveFiles(() => `<!doctype html>${listen}${frame}`);
  const host = await freshPage(wiki.as("wiki"));
  const inside = host.frameLocator('iframe[sandbox="allow-scripts"]');
  await expect(inside.locator(".decision-answer .badge")).toHaveText("deny");
  await expect(inside.locator(".embed")).toBeInViewport({ ratio: 1 });
  await inside.getByRole("textbox", { name: "Try a call" }).fill("make && make test");
  await expect(inside.locator(".decision-answer .badge")).toHaveText("allow");
  const { height } = await inside.locator("#app").boundingBox();
  await expect
    .poll(() => host.evaluate(() => heard.at(-1)))
    .toEqual({ type: "permlens:height", height: Math.ceil(height) });
  expect(new Set(await host.evaluate(() => heard.map((message) => Object.keys(message).join())))).toEqual(
    new Set(["type,height"]),
  );
  wiki.close();

  await page.goto(site.url);
  await page.locator("main").evaluate((main, html) => main.insertAdjacentHTML("beforeend", html), element);
  await expect(page.locator(".decision-answer .badge")).toHaveText("deny");
});

test("a frame that may open no tab offers the link", async ({ page, site, problems, browserName }) => {
  const link = await (await openApp(page)).shareLink();
  const wiki = await serveFiles(
    () => `<iframe sandbox="allow-scripts" width="900" height="700" src="${link.replace("#", "?embed#")}"></iframe>`,
  );
  await page.goto(wiki.as("wiki"));
  const inside = page.frameLocator("iframe");
  const open = inside.getByRole("button", { name: "Open in the full tool" });
  // Through BiDi, the pointer does not reach a frame of another origin.
  await (browserName === "firefox" ? open.dispatchEvent("click") : open.click());
  await expect(inside.getByRole("textbox", { name: "Link" })).toHaveValue(new RegExp(`^${site.url}#pl1`));
  expect(problems.splice(0).filter((problem) => !problem.includes("allow-popups"))).toEqual([]);
  wiki.close();
});

test("the API works in a browser", async ({ page, docs }) => {
  await docs("");
  const verdict = await page.evaluate(async (settings) => {
    const { decode, encode, explain } = await import("/permlens/permlens.js");
    return (await explain(await decode(await encode(settings)), { call: "cat .env" })).calls[0].simulated;
  }, SETTINGS);
  expect(verdict).toBe("deny");
});

test("an example has the editor's help, and a read-only one only its descriptions", async ({ page, docs }) => {
  const settings = ['{"permissions": {"deny": ["Bash"\n]}}'];
  await docs(example("readonly", settings) + example("", settings));
  for (const index of [0, 1]) {
    const element = page.locator("perm-lens").nth(index);
    await element.scrollIntoViewIfNeeded();
    await element
      .getByRole("textbox", { name: /^Text of / })
      .getByText('"deny"')
      .click();
    await page.keyboard.press("F1");
    await expect(element.locator(".editor-help").filter({ hasText: "Calls that are refused" })).toBeInViewport();
    await page.keyboard.press("End");
    await page.keyboard.type(', "Web');
    await page.keyboard.press("Control+Space");
    await expect(element.getByRole("listbox", { name: "Completions" })).toHaveCount(index);
  }
});
