// Turns the Go and TypeScript sources into the pieces of the page, and the pieces into one file.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { gatherNotices } from "./notices.mjs";
import { pack } from "./pack.mjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const web = join(root, "web");

function go(...args) {
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  return execFileSync("go", args, { cwd: root, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

export function version() {
  return go("doc", "./core", "Version").match(/Version = "(.+)"/)[1];
}

/** Inlining makes the engine a sixth larger, so only what runs for each record of a log keeps it. */
const hotPackages = [
  ...["runtime", "internal/...", "bytes", "cmp", "math/bits", "strings", "sync/...", "time", "unicode/utf8"],
  ...["doc", "diff", "format", "schema"].map((name) => `./core/${name}`),
  ...["scan", "delta", "diffview", "platforms/managed", "platforms/managed/session", "timeline"].map(
    (name) => `./core/internal/${name}`,
  ),
];

function optimize(wasm) {
  return execFileSync("go", ["run", "./cmd/internal/optimize"], { cwd: root, input: wasm, maxBuffer: 1e9 });
}

function buildEngine(quick) {
  const wasm = join(root, ".cache/permlens.wasm");
  const inlining = ["all=-l", ...hotPackages.map((name) => `${name}=`)].map((flags) => `-gcflags=${flags}`);
  go("build", "-trimpath", "-ldflags=-s -w", ...inlining, "-o", wasm, "./wasm");
  return pack(optimize(readFileSync(wasm)), { quick, cacheFile: join(root, ".cache/packed-engine.json") });
}

export async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: web,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    outdir: "out",
    write: false,
    metafile: true,
    loader: { ".html": "text" },
    ...options,
  });
  const output = (extension) => outputFiles.find((file) => file.path.endsWith(extension))?.text ?? "";
  return { script: output(".js"), style: output(".css"), inputs: Object.keys(metafile.inputs) };
}

export async function bundleWorker() {
  // Go's support script has to come from the very toolchain that compiled the engine.
  const alias = { "go:wasm_exec": join(go("env", "GOROOT"), "lib/wasm/wasm_exec.js") };
  return bundle("src/engine/worker.ts", { alias, inject: ["src/engine/base64.ts"] });
}

/** The two deliverables, which share one engine. A quick build works the same, but is larger. */
export async function buildAll({ quick }) {
  const worker = await bundleWorker();
  const options = optionsWith(worker);
  const page = await bundle("src/main.tsx", options);
  const library = await bundle("src/library/index.ts", { ...options, format: "esm" });
  const engine = await buildEngine(quick);
  const notices = gatherNotices({ go, web, inputs: [worker, page, library].flatMap(({ inputs }) => inputs) });
  return { page: pageOf(page, engine, notices), script: scriptOf(library, engine, notices), notices };
}

/** A page with another script, around an engine that is packed already. */
export async function buildPage(entry, engine) {
  return pageOf(await bundle(entry, optionsWith(await bundleWorker())), engine, "");
}

function optionsWith(worker) {
  return { define: { WORKER_SCRIPT: JSON.stringify(worker.script) }, plugins: [examplesAsText] };
}

function pageOf(bundled, engine, notices) {
  // esbuild escapes "</script", but "<!--" too can move the place where HTML ends a script.
  const script = bundled.script.replaceAll("<!--", "\\x3C!--");
  const parts = {
    script,
    scriptHash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
    style: bundled.style,
    engine,
    notices: notices.replace(/<(?=[!/])/g, "< "),
  };
  return readFileSync(join(web, "index.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
}

function scriptOf({ script, style }, engine, notices) {
  return [
    `/*! Permlens ${version()}, under the MIT licence. The notices of its parts are at the end. */`,
    `const PERMLENS_STYLE=${JSON.stringify(style)},PERMLENS_ENGINE="${engine}";`,
    script,
    `/*!\n${notices.replaceAll("*/", "* /")}*/\n`,
  ].join("\n");
}

const examplesAsText = {
  name: "examples-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]examples[\\/].*\.(json|jsonl|yaml|md|txt)$/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: "text",
    }));
  },
};
