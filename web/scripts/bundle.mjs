// Turns the Go and TypeScript sources into the pieces of the page, and the pieces into one file.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { pack } from "./pack.mjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const web = join(root, "web");

function go(...args) {
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  return execFileSync("go", args, { cwd: root, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

function buildEngine(quick) {
  const wasm = join(root, ".cache/permlens.wasm");
  go("build", "-trimpath", "-ldflags=-s -w", "-o", wasm, "./wasm");
  return pack(readFileSync(wasm), { quick, cacheFile: join(root, ".cache/packed-engine.json") });
}

async function bundle(entry, options) {
  const { outputFiles } = await build({
    absWorkingDir: web,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    outdir: "out",
    write: false,
    ...options,
  });
  const output = (extension) => outputFiles.find((file) => file.path.endsWith(extension))?.text ?? "";
  return { script: output(".js"), style: output(".css") };
}

async function bundleWorker() {
  // Go's support script has to come from the very toolchain that compiled the engine.
  const alias = { "go:wasm_exec": join(go("env", "GOROOT"), "lib/wasm/wasm_exec.js") };
  return (await bundle("src/engine/worker.ts", { alias })).script;
}

/**
 * The whole page as one HTML text. `entry` is the script that it runs, relative to web/.
 * A quick page works the same, but is larger.
 */
export async function buildPage(entry, { quick = true } = {}) {
  const bundled = await bundle(entry, {
    define: { WORKER_SCRIPT: JSON.stringify(await bundleWorker()) },
    plugins: [examplesAsText],
  });
  // esbuild escapes "</script", but "<!--" too can move the place where HTML ends a script.
  const script = bundled.script.replaceAll("<!--", "\\x3C!--");
  const parts = {
    script,
    scriptHash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
    style: bundled.style,
    engine: await buildEngine(quick),
  };
  return readFileSync(join(web, "index.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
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
