// What `make dist` writes, and a clone, each used in a folder outside the checkout.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";
import { findOnPath } from "../scripts/browser.mjs";
import { App, openApp, openEmpty } from "./support/app.ts";
import { test as base, expect, pageFile } from "./support/index.ts";
import { runMainJob } from "./support/main-job.ts";
import { folderAt, serveFiles } from "./support/site.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const shipped = (suffix) =>
  join(
    root,
    "dist",
    readdirSync(join(root, "dist")).find((name) => name.endsWith(suffix)),
  );
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" });
const permlens = (...args) => run(root, "go", "run", "./cmd/permlens", ...args);

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "permlens-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
});
test.setTimeout(600_000);

test("the archive works under a sub-path, over plain http, with wrong types", async ({ page, freshPage, folder }) => {
  run(folder, "tar", "-xzf", shipped("-site.tar.gz"), "--strip-components=1");
  const sums = readFileSync(join(folder, "SHA256SUMS"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("  "));
  for (const [sum, name] of sums)
    expect(
      createHash("sha256")
        .update(readFileSync(join(folder, name)))
        .digest("hex"),
    ).toBe(sum);
  expect(sums.map(([, name]) => name)).toEqual(expect.arrayContaining(["permlens.js", "schemas/settings.schema.json"]));
  expect(readFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(
    /== @codemirror\/view.*== mvdan\.cc\/sh.*== zstddec/s,
  );

  // Only a wrong charset can reach the page, as it asks for no other file.
  const site = await serveFiles(folderAt("/team/tools/", folder), () => ({
    "content-type": "text/html; charset=iso-8859-1",
  }));
  const url = `${site.as("docs")}team/tools/`;
  await runMainJob({ page, freshPage }, url);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);

  const link = permlens("share", "--base", url, "web/examples/stuck-session/session.jsonl").trim();
  await expect(new App(await freshPage(link)).documentNames).toHaveText(["session.jsonl"]);
  site.close();
});

test("the page saves itself as it was before any data went in", async ({ page, freshPage, folder }) => {
  const app = await openEmpty(page);
  await app.paste('{"private": "not to be saved"}');
  await expect(page.getByRole("contentinfo")).toContainText(/Version \d+\.\d+\.\d+/);
  const download = page.waitForEvent("download");
  await app.button("Save for offline use").click();
  const saved = join(folder, (await download).suggestedFilename());
  await (await download).saveAs(saved);
  expect(readFileSync(saved).equals(readFileSync(pageFile))).toBe(true);
  await openApp(await freshPage(), pathToFileURL(saved).href);
});

test("the tarball runs the API in an empty project, and passes type checking", async ({ folder }) => {
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  run(folder, "npm", "install", "--offline", "--no-audit", shipped(".tgz"));
  cpSync(join(root, "web/tests/support/consumer.ts"), join(folder, "consumer.ts"));
  const options = "--strict --module nodenext --target es2022 --lib es2022 consumer.ts";
  run(folder, join(root, "web/node_modules/.bin/tsc"), ...options.split(" "));
  const print = 'console.log(JSON.stringify((await import("./consumer.js")).results))';
  expect(JSON.parse(run(folder, "node", "--input-type=module", "-e", print))).toEqual({
    formatted: '{"a":1,"b":9007199254740993}',
    refused: "no text",
    bytes: "error",
    schema: ["schema/type"],
    verdict: "deny",
    audited: "allow",
    inMode: "deny",
    witness: { tool: "Bash", input: { command: "cat .env" } },
    patch: true,
    leaks: false,
    exact: true,
    unlocked: "settings.json",
    locked: "This link is locked, and needs its passphrase.",
    parsed: expect.stringContaining("JSON.stringify"),
    indented: "   ",
    refusals: ["no option `password`", "not empty", "array of strings", "{ call,", "is empty", "newer Permlens"].map(
      (cause) => expect.stringContaining(cause),
    ),
  });
});

test("a clone serves the page, and installs the command", async ({ page, folder }) => {
  test.skip(!existsSync(join(root, ".git")), "needs a git repository");
  run(folder, "git", "clone", "--quiet", pathToFileURL(root).href, "clone");
  const clone = join(folder, "clone");
  execFileSync("go", ["install", "./cmd/permlens"], { cwd: clone, env: { ...process.env, GOBIN: folder } });
  const settings = join(clone, "web/examples/which-rule/settings.json");
  expect(JSON.parse(run(folder, "./permlens", "explain", "--json", "--call", "pwd", settings)).calls[0].simulated).toBe(
    "allow",
  );

  // A group of its own, so that the server ends with make.
  const make = spawn("make", ["serve", "PORT=0"], { cwd: clone, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  try {
    let url = "";
    for await (const line of createInterface(make.stdout)) {
      url = line.match(/http:\/\/127\.0\.0\.1:\d+\S*/)?.[0];
      if (url) break;
    }
    await openApp(page, url);
  } finally {
    if (make.exitCode === null) process.kill(-make.pid);
  }
});

for (const [theme, extensions] of [
  ["mkdocs", "[admonition]"],
  ["readthedocs", "[admonition, {codehilite: {linenums: true}}]"],
]) {
  test(`MkDocs' theme ${theme} shows the manual's example, as the command sees it`, async ({
    page,
    folder,
    requests,
    problems,
  }) => {
    test.skip(!findOnPath("mkdocs"), "needs MkDocs");
    const manual = readFileSync(join(root, "docs/embedding.md"), "utf8");
    const [, example] = manual.match(/^````markdown\n(.*?)^````$/ms);
    mkdirSync(join(folder, "docs/permlens"), { recursive: true });
    for (const name of ["index.html", "permlens.js"])
      cpSync(join(root, "dist", name), join(folder, "docs/permlens", name));
    const second = '!!! note\n    <perm-lens src="../policy.json" call="git push" expect="ask"></perm-lens>';
    for (const [name, text] of Object.entries({
      "docs/policy.json": '{"permissions": {"ask": ["Bash(git push *)"]}}',
      "docs/guide.md": `# Guide\n\n${example}\nBetween them.\n\n${second}\n`,
      "docs/next.md": "# Next\n",
      "mkdocs.yml": `site_name: Docs\ntheme: {name: ${theme}, highlightjs: false}\nplugins: []\nmarkdown_extensions: ${extensions}\n`,
    })) {
      writeFileSync(join(folder, name), text);
    }
    run(folder, "mkdocs", "build", "--quiet");
    const pages = ["docs/guide.md", "site/guide/index.html"].map((name) => join(folder, name));
    expect(permlens("test", ...pages)).toBe("8 of 8 expected verdicts hold.\n");

    const site = await serveFiles(folderAt("/", join(folder, "site")));
    await page.goto(`${site.url}guide/`);
    const [first, last] = await page.locator("perm-lens").all();
    await expect(first.locator(".embed-verdicts .badge")).toHaveText(["allow", "ask", "deny"]);
    await last.scrollIntoViewIfNeeded();
    await expect(last.locator(".decision-answer .badge")).toHaveText("ask");
    await expect(page.getByText("Between them.")).toBeVisible();
    await page.screenshot({ path: test.info().outputPath("site.png"), fullPage: true });

    // To MkDocs, `n` and `p` turn the page, and `s` opens the search.
    const field = last.getByRole("textbox", { name: "Try a call" });
    await field.clear();
    await field.pressSequentially("ls snap");
    await expect(last.locator(".decision-answer .badge")).toHaveText("allow");
    await expect(field).toHaveValue("ls snap");
    // Debian's readthedocs theme asks for scripts that it does not ship.
    expect(problems.splice(0).filter((problem) => !/404|js\/theme\.js/.test(problem))).toEqual([]);
    expect(requests.splice(0).filter((url) => !url.startsWith(site.url))).toEqual([]);
    site.close();
  });
}
