// Packs the engine for the page: xz, in base64. src/engine/runtime.ts unpacks it.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import lzma from "lzma-native";

// Higher presets take as long and gain nothing on the engine.
const smallest = { preset: 6 };
const fastest = { mode: lzma.MODE_FAST, mf: lzma.MF_HC3, dictSize: 1 << 16, niceLen: 16, depth: 1 };

function compress(bytes, options) {
  const filters = [{ id: lzma.FILTER_LZMA2, options }];
  // A checksum would add an eighth to the time of unpacking. A cut or garbled stream fails without one.
  return buffer(lzma.createStream("streamEncoder", { filters, check: lzma.CHECK_NONE }).end(bytes));
}

/** Packing takes seconds unless it is `quick`, so the last result is kept in `cacheFile`. */
export async function pack(wasm, { quick, cacheFile }) {
  // This script is part of the key, so that a change of the settings above takes effect.
  const script = readFileSync(new URL(import.meta.url));
  const key = createHash("sha256").update(script).update(wasm).digest("hex");
  const cached = existsSync(cacheFile) ? JSON.parse(readFileSync(cacheFile, "utf8")) : {};
  if (cached.key === key && (quick || !cached.quick)) return cached.packed;

  const packed = (await compress(wasm, quick ? fastest : smallest)).toString("base64");
  // Test workers build pages side by side, and none may read half a file.
  const draft = `${cacheFile}.${process.pid}`;
  writeFileSync(draft, JSON.stringify({ key, quick, packed }));
  renameSync(draft, cacheFile);
  return packed;
}
