// `make test-webkit`: the main job in WebKitGTK, which is Safari's engine. Playwright cannot drive it, so this speaks WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const TOKEN = ["ghp", "Zx9k".repeat(9)].join("_");
const html = readFileSync(new URL("../../dist/index.html", import.meta.url));

async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  return server;
}

/** Tries again for a minute, as long as an attempt throws. */
async function eventually(attempt, triesLeft = 240) {
  try {
    return await attempt();
  } catch (error) {
    if (triesLeft === 0) throw error;
    await sleep(250);
    return eventually(attempt, triesLeft - 1);
  }
}

const site = await listen((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));
const spare = await listen();
const { port } = spare.address();
await once(spare.close(), "close");
const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });

async function send(method, path, body) {
  const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  assert(response.ok, value?.message);
  return value;
}

/** Runs some steps in a browser of their own, which shares no storage with another. */
async function inBrowser(url, steps) {
  const { sessionId } = await eventually(() => send("POST", "/session", { capabilities: {} }));
  const post = (path, body) => send("POST", `/session/${sessionId}${path}`, body);
  const run = (action, ...args) => post("/execute/sync", { script: `return (${action})(...arguments)`, args });
  const read = (selector) =>
    run((found) => document.querySelector(found).value ?? document.querySelector(found).textContent, selector);
  try {
    await post("/window/rect", { width: 1280, height: 900 });
    await post("/url", { url });
    return await steps({
      read,
      shows: (selector, pattern) => eventually(async () => assert.match(await read(selector), pattern)),
      paste: (text) => run(paste, text),
      press: (label) => eventually(() => run(press, label)),
    });
  } finally {
    const picture = process.env.PERMLENS_SCREENSHOTS && (await send("GET", `/session/${sessionId}/screenshot`));
    if (picture) writeFileSync(`${process.env.PERMLENS_SCREENSHOTS}/webkit-${url.length}.png`, picture, "base64");
    await send("DELETE", `/session/${sessionId}`);
  }
}

function paste(text) {
  const data = new DataTransfer();
  data.setData("text/plain", text);
  const event = new Event("paste", { bubbles: true, cancelable: true });
  document.body.dispatchEvent(Object.assign(event, { clipboardData: data }));
}

function press(label) {
  const buttons = [...document.querySelectorAll("button:enabled")];
  buttons.find((button) => button.textContent.trim().startsWith(label)).click();
}

try {
  const link = await inBrowser(`http://127.0.0.1:${site.address().port}/`, async (page) => {
    await page.shows(".headline", /waiting|waits/);
    await page.paste(JSON.stringify({ permissions: { allow: ["Bash(curl *)"] }, env: { GH_TOKEN: TOKEN } }));
    await page.shows(".headline", /can read secrets, send data out/);
    await page.press("Format");
    await page.press("Apply");
    await page.shows(".cm-content", /^\{ {2}"permissions"/);
    await page.press("Check");
    await page.shows(".headline", /settings\.json/);
    await page.press("Review a change");
    await page.press("Audit");
    await page.press("Apply");
    await page.press("Diff");
    await page.shows(".headline", /^Narrower/);
    await page.press("Audit");
    await page.press("Share");
    await page.press("Make link");
    await page.shows(".share textarea", /#pl1c/);
    return page.read(".share textarea");
  });
  await inBrowser(link, async (page) => {
    await page.shows(".headline", /can read secrets, as it can by default/);
    await page.shows(".cm-content", /MASKED/);
    assert(!(await page.read("#app")).includes(TOKEN));
  });
  console.log("The main job works in WebKit.");
} finally {
  driver.kill();
  site.close();
  site.closeAllConnections();
}
