// Packs the engine for the page: Zstandard, in base64. src/engine/runtime.ts unpacks it.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { compress, init } from "@bokuweb/zstd-wasm";

// Higher levels take longer and gain nothing on the engine.
const smallest = 19;
const fastest = 3;

/** Packing takes seconds unless it is `quick`, so the last result is kept in `cacheFile`. */
export async function pack(wasm, { quick, cacheFile }) {
  // This script is part of the key, so that a change of the settings above takes effect.
  const script = readFileSync(new URL(import.meta.url));
  const key = createHash("sha256").update(script).update(wasm).digest("hex");
  const cached = existsSync(cacheFile) ? JSON.parse(readFileSync(cacheFile, "utf8")) : {};
  if (cached.key === key && (quick || !cached.quick)) return cached.packed;

  await init();
  const packed = Buffer.from(compress(wasm, quick ? fastest : smallest)).toString("base64");
  // Test workers build pages side by side, and none may read half a file.
  const draft = `${cacheFile}.${process.pid}`;
  writeFileSync(draft, JSON.stringify({ key, quick, packed }));
  renameSync(draft, cacheFile);
  return packed;
}
