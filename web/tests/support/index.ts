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

  context: async ({ context, problems, requests }, use) => {
    await watch(context, problems, requests);
    await use(context);
  },

  /** Opens a page in a new browser context, which shares no storage with `page` and is watched like it. */
  freshPage: async ({ browser, problems, requests }, use) => {
    const contexts = [];
    await use(async (url, options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      await watch(context, problems, requests);
      const page = await context.newPage();
      if (url) await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

function mustStayEmpty(what) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  return async ({}, use) => {
    const seen = [];
    await use(seen);
    expect(seen, what).toEqual([]);
  };
}

async function watch(context, problems, requests) {
  context.on("weberror", (event) => problems.push(event.error().stack ?? String(event.error())));
  context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  context.on("request", (request) => {
    const url = request.url();
    const isPage = request.isNavigationRequest() && /^(file:|http:\/\/(127\.0\.0\.1|\w+\.test):)/.test(url);
    if (!isPage && !/^(blob|data):/.test(url)) requests.push(url);
  });
  await context.addInitScript(() => {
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
