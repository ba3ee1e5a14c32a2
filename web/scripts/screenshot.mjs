// Takes the README's screenshot from dist/index.html: the page as it opens.

import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { findBrowser } from "./browser.mjs";

const browser = await chromium.launch({ executablePath: findBrowser() });
const page = await browser.newPage({ viewport: { width: 1360, height: 880 } });
await page.goto(new URL("../../dist/index.html", import.meta.url).href);
await page.getByRole("listbox", { name: "Calls" }).getByRole("option").first().waitFor();
await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
await page.screenshot({ path: fileURLToPath(new URL("../../docs/screenshot.png", import.meta.url)) });
await browser.close();
