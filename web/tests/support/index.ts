// Specs take `test` and `expect` from here. `page.goto("/")` opens dist/index.html.

import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { serve } from "./site.ts";

export { expect };

/** The built page, as a file:// URL. */
export const pageFile = new URL("../../../dist/index.html", import.meta.url);

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve(readFileSync(pageFile));
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],

  baseURL: ({ site }, use) => use(site.url),

  /** Uncaught errors, console errors and CSP violations. A test that expects some takes them out. */
  problems: mustStayEmpty("errors in the browser"),

  /** The URL of every request other than for the page itself. */
  requests: mustStayEmpty("requests after the page loaded"),

  /**
   * A context with one tab that stays open. Later tabs share its process, and with it the compiled engine,
   * which is most of what a short test costs. The page keeps nothing outside its tab, so a new tab is a clean start.
   */
  warmContext: [
    async ({ browser, site }, use, { project }) => {
      const context = await browser.newContext({ baseURL: site.url, viewport: project.use.viewport });
      await reportViolations(context);
      context.clock.install = () => {
        throw new Error("A fake clock would outlast its test here. Use coldTest.");
      };
      const keeper = await context.newPage();
      await keeper.goto("/");
      await use(context);
      await context.close();
    },
    { scope: "worker" },
  ],

  context: async ({ warmContext, permissions, problems, requests }, use) => {
    if (permissions) await warmContext.grantPermissions(permissions);
    watch(warmContext, problems, requests);
    await use(warmContext);
    const [, ...tabs] = warmContext.pages();
    await Promise.all(tabs.map((tab) => tab.close()));
    await warmContext.clearPermissions();
    for (const event of ["weberror", "console", "request"]) warmContext.removeAllListeners(event);
  },

  /** Opens a page in a new browser context, which starts cold, shares nothing with `page`, and is watched like it. */
  freshPage: async ({ browser, baseURL, problems, requests }, use) => {
    const contexts = [];
    await use(async (url) => {
      const context = await browser.newContext({ baseURL });
      contexts.push(context);
      await reportViolations(context);
      watch(context, problems, requests);
      const page = await context.newPage();
      if (url) await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** For a test whose page needs a context of its own, as one with a fake clock does. */
export const coldTest = test.extend({ page: async ({ freshPage }, use) => use(await freshPage()) });

function mustStayEmpty(what) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  return async ({}, use) => {
    const seen = [];
    await use(seen);
    expect(seen, what).toEqual([]);
  };
}

function watch(context, problems, requests) {
  context.on("weberror", (event) => problems.push(event.error().stack ?? String(event.error())));
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on("request", (request) => {
    const url = request.url();
    const isPage = request.isNavigationRequest() && /^(file:|http:\/\/(127\.0\.0\.1|\w+\.test):)/.test(url);
    if (!isPage && !/^(blob|data):/.test(url)) requests.push(url);
  });
}

function reportViolations(context) {
  return context.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => {
      console.error(`Content Security Policy: ${event.effectiveDirective} blocked ${event.blockedURI}`);
    });
  });
}

/** The path of a file in ../shared, beside the checkout. Skips the test where that folder is absent. */
export function sharedPath(path) {
  const shared = new URL("../../../../shared/", import.meta.url);
  test.skip(!existsSync(shared), `needs ../shared/${path}, beside the checkout`);
  return fileURLToPath(new URL(path, shared));
}

/** The text of a file in ../shared. Skips the test where that folder is absent. */
export function sharedFile(path) {
  return readFileSync(sharedPath(path), "utf8");
}
