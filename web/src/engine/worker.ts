// The worker's script. All that is slow happens here: unpacking, compiling, reading files, and the engine's work.

import type { Content, FromWorker, Program, Progress, ToWorker } from "./messages.ts";
import { compile, type Handler, instantiate } from "./runtime.ts";

const encoder = new TextEncoder();
let handle: Handler;

function send(message: FromWorker, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

/** A message wakes the page, and no one reads a bar faster than this. */
const reportMilliseconds = 100;
let reported = 0;

function report(progress: Progress): void {
  if (performance.now() - reported < reportMilliseconds) return;
  reported = performance.now();
  send({ type: "progress", progress });
}

async function start(program: Program): Promise<void> {
  if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is turned off");
  const module = typeof program === "string" ? await compile(program) : program;
  handle = await instantiate(module, report);
  send({ type: "started", module });
}

async function answer(request: string, content: Content): Promise<void> {
  const input =
    typeof content === "string" ? encoder.encode(content).buffer : await content.arrayBuffer().catch(() => undefined);
  if (!input) return send({ type: "unreadable" });
  const [response, payload] = handle(encoder.encode(request), new Uint8Array(input));
  send({ type: "response", response, payload }, [response.buffer, payload.buffer]);
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  try {
    await (data.type === "start" ? start(data.program) : answer(data.request, data.payload));
  } catch (error) {
    send({ type: "crashed", cause: error instanceof Error ? error.message : String(error) });
  }
};
