// Takes the README's screenshot from dist/index.html: the audit of an example project.

import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { findBrowser } from "./browser.mjs";

const browser = await chromium.launch({ executablePath: findBrowser() });
const page = await browser.newPage({ viewport: { width: 1360, height: 800 } });
await page.goto(new URL("../../dist/index.html", import.meta.url).href);
await page.getByRole("button", { name: "Examples" }).click();
await page.getByText("What can the agent do in this project, unasked?").click();
await page.getByRole("button", { name: /^main, send data out/ }).click();
await page.getByText("To close it").waitFor();
await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
await page.locator(".long-work").waitFor({ state: "detached" });
await page.screenshot({ path: fileURLToPath(new URL("../../docs/screenshot.png", import.meta.url)) });
await browser.close();
