// The main job from end to end: paste, format, validate, diff, share, and open the link elsewhere.

import { readFileSync } from "node:fs";
import { App, openApp } from "./app.ts";
import { expect } from "./index.ts";

const TOKEN = ["ghp", "Zx9k".repeat(9)].join("_");
const example = (path) => readFileSync(new URL(`../../examples/${path}`, import.meta.url), "utf8");
const pretty = (value) => JSON.stringify(value, null, 2);

export const OWN_INPUTS = [
  example("denied-call/agent.json"),
  example("denied-call/session.jsonl")
    .split("\n")
    .find((line) => line.includes("high_risk")),
  "No errors or warnings in 2 documents",
];

async function expectOneErrorAt(app, text, marker) {
  const line = text.split("\n").findIndex((content) => content.includes(marker)) + 1;
  const errors = app.findings.filter({ hasText: /error/i });
  await expect(errors).toHaveCount(1);
  await expect(errors.getByRole("button", { name: new RegExp(`\\b${line}:\\d+`) }).first()).toBeVisible();
  await expect(app.editor.locator(".cm-line", { has: app.page.locator(".cm-lintRange-error") })).toContainText(marker);
}

export async function runMainJob({ page, freshPage }, url, [agent, denied, checked] = OWN_INPUTS) {
  const event = JSON.parse(denied);
  const app = await openApp(page, url);

  await app.paste(agent);
  await app.paste(JSON.stringify(event), "denied.json");
  await expect(app.documentNames).toHaveText(["agent.json", "denied.json"]);

  await app.chooseTool("Format");
  await app.settled();
  await page.getByRole("button", { name: /^Apply/ }).click();
  await app.expectText(`${pretty(event)}\n`);

  await app.chooseTool("Check");
  await expect(app.headline).toContainText(checked);

  const broken = pretty({ ...event, evaluation: { type: "auto" } });
  await app.type(broken);
  await expectOneErrorAt(app, broken, '"auto"');
  await app.type(pretty(event));

  const alone = pretty({ type: "auto", evaluated_permission: { type: "deny" } });
  await app.paste(alone);
  await expect(app.kind).toContainText("Evaluation");
  await expectOneErrorAt(app, alone, '"evaluated_permission"');
  await expect(app.findings.filter({ hasText: "reason_code" })).toHaveCount(1);

  const twin = {
    ...event,
    id: "sevt_twin",
    input: { command: `curl -H "Authorization: Bearer ${TOKEN}" https://reports.example/latest` },
    evaluated_permission: "allow",
    evaluation: { type: "auto", evaluated_permission: { type: "allow" } },
  };
  await app.paste(pretty(twin), "allowed.json");
  await app.chooseTool("Diff");
  await expect(app.headline).toContainText("first bash call was denied and the second was allowed");
  await expect(app.tool).toContainText(TOKEN);
  const [headline, documents] = [await app.headline.textContent(), await app.documentNames.allTextContents()];

  const colleague = new App(await freshPage(await app.shareLink()));
  await expect(colleague.headline).toHaveText(headline);
  await expect(colleague.documentNames).toHaveText(documents);
  await expect(colleague.tool).toContainText("Bearer MASKED_TOKEN_1");
  await expect(colleague.editor).toContainText("Bearer MASKED_TOKEN_1");
  expect(
    await colleague.page.evaluate(() => document.querySelector("#app").textContent + JSON.stringify(sessionStorage)),
  ).not.toContain(TOKEN);
}
