// Markup, shell syntax and hidden characters in every string of a case: each view shows them as text.

import { readFileSync } from "node:fs";
import { openApp } from "./support/app.ts";
import { expect, test } from "./support/index.ts";

const HIDDEN = "\u202e\u200b\u009b\u001b";
const MARKUP = "\"'><img src=x onerror=alert(1)></script>`$(id)`";
/** With these changed, a document is no longer of its kind. */
const STRUCTURAL =
  /^(type|role|subtype|behavior|result|decision|evaluated_permission|permission_?mode|defaultMode|url)$/i;
/** The user chooses the keys of these. */
const FREE_KEYS = /^(input|mcpServers|headers|properties)$/;

function hostile(value, addition, key = "") {
  if (typeof value === "string") return STRUCTURAL.test(key) ? value : value.replace(/\)?$/, (end) => addition + end);
  if (Array.isArray(value)) return value.map((item) => hostile(item, addition, key));
  if (typeof value !== "object" || !value) return value;
  const members = Object.entries(value).map(([name, member]) => [name, hostile(member, addition, name)]);
  const added = FREE_KEYS.test(key) ? members.slice(0, 1).map(([name, member]) => [name + addition, member]) : [];
  return Object.fromEntries([...members, ...added]);
}

function documentOf(example, addition = HIDDEN + MARKUP) {
  const text = readFileSync(new URL(`../examples/${example}`, import.meta.url), "utf8");
  const values = example.endsWith(".jsonl") ? text.trim().split("\n") : [text];
  return {
    name: `${HIDDEN}<img src=x>${example}`,
    text: values.map((value) => JSON.stringify(hostile(JSON.parse(value), addition))).join("\n"),
  };
}

const command = `git push && rm ${HIDDEN}${MARKUP}`;
const settings = documentOf("which-rule/settings.json");
const earlier = documentOf("idle-deny/settings.json");
const schema = documentOf("schema/schema.json");
const CASES = {
  "a session": { documents: [documentOf("stuck-session/session.jsonl"), documentOf("stuck-session/agent.json")] },
  "an agent's tools": {
    documents: [documentOf("three-layers/agent.json"), documentOf("three-layers/billing-tools.json")],
    view: { call: JSON.stringify({ tool: `issue_refund${HIDDEN}${MARKUP}`, input: { [HIDDEN]: MARKUP } }) },
  },
  "changed settings and a run": {
    documents: [settings, earlier, documentOf("headless-run/run.jsonl")],
    context: { baseline: earlier.name, cwd: `/a${HIDDEN}${MARKUP}`, allowedTools: `Read(${HIDDEN})` },
    expect: [{ tool: "Bash", input: { command }, verdict: "allow" }],
    view: { call: command },
  },
  "MCP servers and a workflow": {
    documents: [
      documentOf("mcp-servers/mcp.json"),
      documentOf("mcp-servers/settings.json"),
      documentOf("resume/workflow.json", `\u202e\u200b${MARKUP}`),
    ],
  },
  "a schema": { documents: [documentOf("schema/refund.json"), schema], view: { schema: schema.name } },
};

/** Runs in the page. Lists the elements that a text has made, and those that show a hidden character as it is. */
function faultsOnShow(hidden) {
  const faults = [];
  for (const element of document.querySelectorAll("body :not(script)")) {
    const texts = [...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : []));
    const labels = ["title", "aria-label", "placeholder", "label"].map((name) => element.getAttribute(name) ?? "");
    if (element.matches("img[src]") || [...hidden].some((character) => [texts, labels].join().includes(character))) {
      faults.push(`.${element.parentElement.className} > ${element.outerHTML.slice(0, 160)}`);
    }
  }
  return faults;
}

for (const [name, subject] of Object.entries(CASES)) {
  test(`stays text in every view of ${name}`, async ({ page }) => {
    test.slow();
    const app = await openApp(page);
    const faults = new Set();
    const idle = () => expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
    const look = async () => {
      await idle();
      await page.locator("details").evaluateAll((all) => all.map((details) => details.toggleAttribute("open", true)));
      await idle();
      for (const fault of await page.evaluate(faultsOnShow, HIDDEN)) faults.add(fault);
    };
    const visitEach = async (controls, visit = look) => {
      for (let i = 0; i < (await controls.count()); i++) {
        await controls.nth(i).click();
        await visit();
      }
    };

    await app.openFiles({ "case.json": JSON.stringify({ version: 1, ...subject }) });
    await expect(app.documentNames.first()).toContainText("\\u202e\\u200b\\u009b\\u001b<img src=x>");
    await visitEach(page.getByRole("tablist", { name: "Tools" }).getByRole("tab"), async () => {
      await look();
      await visitEach(app.tool.first().getByRole("tablist").first().getByRole("tab"), async () => {
        await look();
        await visitEach(app.tool.getByRole("listbox").getByRole("option"));
      });
    });
    await visitEach(app.documentTabs);
    await app.button("Share").click();
    await expect(app.button("Make link")).toBeEnabled();
    await look();
    await app.button("Make link").click();
    await expect(app.button("Copy link")).toBeEnabled();
    await look();
    expect([...faults]).toEqual([]);
  });
}

test("a page's address adds no markup to the snippets that embed it", async ({ page }) => {
  const app = await openApp(page);
  await app.button("Share").click();
  await app.button("Make link").click();
  await page.getByRole("textbox", { name: /^Address of the page/ }).fill(`https://a.test/'"><b>?"><i>&lt;`);
  await page.getByText("Embed it in docs").click();
  for (const [name, elements] of Object.entries({ Element: ["script", "perm-lens"], Frame: ["iframe"] })) {
    const snippet = page.getByRole("textbox", { name, exact: true });
    await expect(snippet).toHaveValue(/a\.test/);
    const made = await snippet.evaluate(({ value }) => {
      const { body } = new DOMParser().parseFromString(`<body>${value}`, "text/html");
      return {
        elements: [...body.querySelectorAll("*")].map(({ localName }) => localName),
        text: body.textContent.trim(),
      };
    });
    expect(made).toEqual({ elements, text: "" });
  }
});
