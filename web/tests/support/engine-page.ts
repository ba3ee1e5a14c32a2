// The script of a page that has the engine client and nothing else, for tests to call directly.

import { startEngine } from "../../src/engine/client.ts";

const engine = startEngine();

/** Formats a text or Blob on one line. Resolves to the output, or to the name and message of the failure. */
async function compact(content, signal) {
  const document = { name: "a.json", [typeof content === "string" ? "text" : "blob"]: content };
  try {
    const { payload } = await engine.call(
      "format",
      { documents: [document] },
      { document: "a.json", compact: true },
      signal,
    );
    return new TextDecoder().decode(payload).trim();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

Object.assign(window, { engine, compact });
