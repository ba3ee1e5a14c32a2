// Past each limit of docs/files.md, the shipped engine refuses within a cap on memory, and goes on working.
// The cap on time is the test's own time-out.

import { openApp, openEmpty } from "./support/app.ts";
import { coldTest, expect, test } from "./support/index.ts";
import { fragmentOf } from "./support/link.ts";
import { breakWorker, operations, spyOnMemory, spyOnWorkers } from "./support/workers.ts";

const MEMORY_CAP = 256e6;

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const nested = (depth, open, inside, close) => open.repeat(depth) + inside + close.repeat(depth);
const settings = (permissions) => JSON.stringify({ permissions });
const rules = (count, pattern) => times(count, (i) => `Bash(${pattern.replace("N", i)})`);

const checking = (name, text) => ({ operation: "check", texts: { [name]: text } });
const validating = (schema, text) => ({
  operation: "check",
  texts: { "a.json": text, "schema.json": JSON.stringify(schema) },
  view: { schema: "schema.json" },
});
const trying = (call, permissions = { allow: ["Bash(echo *)"], deny: ["Bash(rm *)", "Read(.env)"] }) => ({
  operation: "explain",
  texts: { "settings.json": settings(permissions) },
  view: { call },
});
const comparing = (before, after) => ({
  operation: "compare",
  texts: { "a.json": settings(before), "b.json": settings(after) },
  params: { left: { document: "a.json" }, right: { document: "b.json" } },
});
const opening = (link) => ({ operation: "openLink", texts: {}, params: { link } });

const aliases = (item) => [`a0: &a0 ${item}`, ...times(30, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)].join("\n");
const doubling = Object.fromEntries(times(40, (i) => [i, { allOf: times(2, () => ({ $ref: `#/$defs/${i + 1}` })) }]));
const agent = (configs) =>
  JSON.stringify({ name: "a", model: "m", tools: [{ type: "agent_toolset_20260401", configs }] });
const stars = "*a".repeat(2000);

/** Each row has a request, and what the answer must say. */
const GROUPS = {
  reading: () => ({
    "a big value": [checking("a.json", `"${"a".repeat(26e6)}"`), /limit\/size.*limit of 25 MB/],
    "big YAML": [checking("a.yaml", "- a\n".repeat(13e5)), /limit\/size.*limit of 5 MB/],
    "deep JSON": [checking("a.json", "[".repeat(1e6)), /limit\/depth.*256/],
    "deep YAML in brackets": [checking("a.yaml", `a: ${"[".repeat(1e5)}`), /limit\/depth.*256/],
    "deep YAML in dashes": [checking("a.yaml", "- ".repeat(1e5)), /limit\/depth.*256/],
    "deep YAML in keys": [checking("a.yaml", "? ".repeat(1e5)), /limit\/depth.*256/],
    "deep YAML in indents": [checking("a.yaml", times(2000, (i) => `${" ".repeat(i)}a:`).join("\n")), /limit\/depth/],
    "many aliases": [checking("a.yaml", aliases("x")), /limit\/aliases/],
    "long aliases": [checking("a.yaml", aliases("x".repeat(1e5))), /limit\/aliases/],
    "an alias in itself": [checking("a.yaml", "a: &a [*a]"), /limit\//],
    "many broken lines": [checking("a.jsonl", '{"a":\n'.repeat(1e5)), /limit\//],
    "much indentation": [
      {
        ...checking("a.json", nested(250, "[", `${"1,".repeat(5e5)}1`, "]")),
        operation: "format",
        params: { document: "a.json" },
      },
      /limit\/size.*200 MB/,
    ],
  }),
  validation: () => ({
    "an explosive schema": [
      validating({ $ref: "#/$defs/0", $defs: { ...doubling, 40: {} } }, "1"),
      /limit\/schema-work/,
    ],
    "a deep schema": [validating(JSON.parse(nested(200, '{"not":', "{}", "}")), "1"), /limit\/schema-depth/],
    "a wide schema": [validating({ anyOf: times(6000, (i) => ({ const: i })) }, "1"), /limit\/schema-size/],
    "an explosive pattern": [validating({ pattern: "(a{30}){30}".repeat(100) }, '"a"'), /limit\/pattern/],
    "a deep pattern": [validating({ pattern: nested(900, "(", "a", ")") }, '"a"'), /limit\/pattern/],
    "a huge exponent": [validating({ multipleOf: 3 }, "1e999999999"), /limit\/number/],
    "many mistakes": [validating({ items: { type: "string" } }, `[${"1,".repeat(2e4)}1]`), /limit\/findings/],
  }),
  links: () => ({
    "one that inflates": [opening(fragmentOf(Buffer.alloc(300e6, "a"))), /cannot be opened.*10 MB/],
    "many documents": [
      opening(fragmentOf(`${times(1e5, (i) => `${i}\0\0\0\0`).join("")}{}`)),
      /cannot be opened.*1,000/,
    ],
    "a deep pin": [opening(fragmentOf(`{"expect":[{"tool":"a","input":${"[".repeat(1e6)}`)), /cannot be opened/],
  }),
  policies: () => ({
    "many stars in a command": [trying("a".repeat(9000), { allow: [`Bash(${stars}b)`] }), /"simulated":"ask"/],
    "many stars in a path": [trying(`Read(${"a".repeat(9000)})`, { deny: [`Read(${stars}b)`] }), /"simulated":"allow"/],
    "many stars for folders": [
      trying(`Read(${"a/".repeat(1000)}c)`, { deny: [`Read(${"**/a/".repeat(200)}b)`] }),
      /"simulated":"allow"/,
    ],
    "many rules": [
      trying("b 7 x", { allow: rules(2e4, "a * N"), deny: rules(2e4, "b N *") }),
      /"simulated":"deny".*limit\/lint/,
    ],
    "many tools": [checking("agent.json", agent(times(2e4, () => ({ name: "bash" })))), /limit\/entries/],
    "many changed rules": [
      comparing({ deny: rules(1e4, "a N *") }, { deny: rules(1e4, "b N *") }),
      /"summary":"mixed"/,
    ],
    "a long changed rule": [
      comparing({}, { allow: [`Bash(${"a ".repeat(5e4)}*)`] }),
      /"summary":"unknown".*over 10 kB/,
    ],
  }),
  commands: () => ({
    "a long one": [trying(`echo ${"a".repeat(2e6)}; rm a`), /"simulated":"depends".*over 250 kB/],
    "one too long for advice": [trying(`rm ${"a ".repeat(19e3)}`), /over 20 kB.*"simulated":"deny"/],
    "many words": [trying(`echo ${"a ".repeat(12e4)}; rm a`), /"simulated":"depends".*over 20,000 words/],
    "many substitutions": [trying(`echo ${"`".repeat(24e4)}; rm a`), /"simulated":"(depends|deny)"/],
    "many in a line": [trying(`${"echo;".repeat(4e4)}rm a`), /"simulated":"depends".*2,000 commands/],
    "many folders": [trying(`${"cd a;".repeat(1900)}rm a`), /"simulated":"deny"/],
    "deep substitutions": [trying(nested(3000, "$(", "rm a", ")")), /"simulated":"depends"/],
    "deep arithmetic": [trying(`echo $((${nested(4000, "(", "1", ")")}))`), /"simulated":"depends"/],
    "a long pipe": [trying(`${"a|".repeat(4000)}rm a`), /"simulated":"(depends|deny)"/],
    "many wrappers": [trying(`${"nice ".repeat(1900)}rm a`), /"simulated":"deny"/],
  }),
};

/** Runs in the worker. */
function askEngine({ operation, texts, view, params = {} }) {
  const bytes = (text) => new TextEncoder().encode(text);
  const ask = (request, text = "") =>
    new TextDecoder().decode(permlensHandle(bytes(JSON.stringify(request)), bytes(text))[0]);
  const documents = Object.keys(texts).map((name, i) => ({ name, ref: 1e6 + i }));
  for (const { name, ref } of documents) ask({ operation: "put", params: { ref } }, texts[name]);
  const answer = ask({ operation, case: { documents, view }, params });
  ask({ operation: "drop", params: { refs: documents.map(({ ref }) => ref) } });
  return { answer, memory: engineMemory.buffer.byteLength };
}

for (const [group, rows] of Object.entries(GROUPS)) {
  test(`past the limits of ${group}, the answer is clear and the next one right`, async ({ page }) => {
    test.slow();
    await spyOnWorkers(page);
    await spyOnMemory(page);
    const app = await openApp(page);
    const [worker] = page.workers();
    for (const [name, [request, expected]] of Object.entries(rows())) {
      await test.step(name, async () => {
        const { answer, memory } = await worker.evaluate(askEngine, request);
        expect.soft(expected.test(answer), answer.slice(0, 500)).toBe(true);
        expect.soft(memory, name).toBeLessThan(MEMORY_CAP);
        expect((await worker.evaluate(askEngine, trying("rm a"))).answer).toContain('"simulated":"deny"');
      });
    }
    await app.chooseExample("Which rule fired?");
    await expect(app.headline).toContainText("git push");
    expect(await page.evaluate(() => traffic.workers.length)).toBe(1);
  });
}

coldTest("nothing typed is lost when the worker is killed in the middle of a job", async ({ page }) => {
  await spyOnWorkers(page);
  await page.clock.install();
  const app = await openEmpty(page);
  await app.openFiles({ "settings.json": '{"permissions": {}}' });
  await expect(app.documentNames).toHaveText(["settings.json"]);
  await app.chooseTool("Explain");
  const call = page.getByRole("textbox", { name: "Try a call" });
  await call.fill("git push");
  await app.chooseTool("Format");
  await app.settled();

  await breakWorker(page, "dawdle");
  await app.type('{"permissions": {"deny": ["Bash(git push)"]}}');
  const [worker] = page.workers();
  await expect.poll(() => worker.evaluate(() => "resume" in self)).toBe(true);
  // As when the browser kills it, the page gets no sign.
  await page.evaluate(() => traffic.workers[0].terminate());
  await page.clock.fastForward("01:00");
  await expect(app.tool).toContainText("was stopped. Your documents are unchanged.");
  await app.expectText('{"permissions": {"deny": ["Bash(git push)"]}}');

  await app.button("Try again").click();
  await expect(app.tool).toContainText('"deny": [');
  await app.chooseTool("Explain");
  await expect(call).toHaveValue("git push");
  await expect(app.headline).toContainText("Bash(git push)");
  await app.editor.press("ControlOrMeta+z");
  await app.expectText('{"permissions": {}}');
});

test("typing on brings the answers back after the worker is killed", async ({ page }) => {
  await spyOnWorkers(page);
  const app = await openEmpty(page);
  await app.openFiles({ "a.json": "[1]" });
  await app.chooseTool("Format");
  await app.settled();
  await breakWorker(page, "hang");
  const earlier = (await operations(page)).length;
  await app.type("[1, 2]");
  await expect.poll(async () => (await operations(page)).slice(earlier)).toContain("format");
  await page.evaluate(() => traffic.workers[0].terminate());

  await app.type("[1, 2, 345]");
  await expect(app.tool).toContainText("345");
  await app.expectText("[1, 2, 345]");
  await page.reload();
  await app.expectText("[1, 2, 345]");
});
